// deno-lint-ignore-file require-await -- The browser answers at once, but failures must be rejections.
import { InputError, orUndefined } from "../../../engine/errors.ts";
import { MAX_REPLAY_FRAMES } from "../../../engine/replay/recording.ts";
import { NOT_DOWNLOADED } from "../../player/errors.ts";
import { GameStore } from "../../player/scores/game_store.ts";
import type { Shelf } from "../../player/scores/storage.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../player/settings.ts";
import { StoreError } from "../../player/store.ts";
import { type BrowserStorage, keysIn } from "./browser_storage.ts";
import { ledgerOf, parseData, type StoredData } from "./stored_data.ts";

const DATA_KEY = "stackwell.store";
const REPLAY_PREFIX = "stackwell.replay.";

type SettingsReader = (stored: StoredData["settings"]) => Settings;

/**
 * The store in a browser. Unlike IndexedDB, `localStorage` writes at once, so a closing page can
 * still save its game. Each call reads it anew, since another tab may have written.
 */
export function browserStore(
  storage: BrowserStorage,
  now: () => Date = () => new Date(),
): GameStore {
  const load = (): StoredData =>
    parseData(storage.getItem(DATA_KEY), (key) => storage.getItem(key));
  const read = (): StoredData => trying("could not read the store", load);
  const write = <T>(what: string, change: (data: StoredData) => T): T =>
    trying(`could not save ${what}`, () => {
      const data = load();
      const result = change(data);
      storage.setItem(DATA_KEY, JSON.stringify(data));
      return result;
    });
  // On a first visit there are no stored settings to check, so their schema is not downloaded.
  let settingsFrom: SettingsReader = (stored) => ({ ...DEFAULT_SETTINGS, ...stored });
  return new GameStore({
    replays: browserShelf(storage),
    now,
    read: (query) => query(ledgerOf(read())),
    write: (what, change) => write(what, (data) => change(ledgerOf(data))),
    async settings() {
      if (Object.keys(read().settings).length > 0) settingsFrom = await settingsReader();
      return settingsFrom(read().settings);
    },
    changeSettings: async (change) =>
      write(
        "the settings",
        ({ settings }) => void Object.assign(settings, change(settingsFrom(settings))),
      ),
  });
}

/** Nobody can mend a setting here by hand, so one that this page cannot use keeps its default. */
async function settingsReader(): Promise<SettingsReader> {
  const { checkSettings } = await import("../../formats/settings_schema.ts")
    .catch(() => Promise.reject(new StoreError(NOT_DOWNLOADED)));
  return (stored) => {
    const sound = Object.entries(stored)
      .map(([name, value]) => orUndefined(() => checkSettings({ [name]: value })));
    return Object.assign({ ...DEFAULT_SETTINGS }, ...sound);
  };
}

/** A replay's name is its key, which sorts by date. */
function browserShelf(storage: BrowserStorage): Shelf {
  return {
    // Browsers give a site about 5 MB in all.
    mostBytes: 2 ** 20,
    add: (replay, date) =>
      trying("could not save the replay", () => {
        if (replay.result.frames > MAX_REPLAY_FRAMES) throw new Error("it is over a day's play");
        const [unique] = crypto.getRandomValues(new Uint32Array(1));
        const key = `${REPLAY_PREFIX}${date.toISOString()}.${unique}`;
        storage.setItem(key, JSON.stringify(replay));
        return key;
      }),
    locate: (key) => storage.getItem(key) === null ? null : key,
    async read(key) {
      const { checkReplay } = await import("../../formats/replay_schema.ts");
      const data = orUndefined(() => JSON.parse(storage.getItem(key)!));
      if (data === undefined) throw new InputError("the replay in this browser is damaged");
      return checkReplay(data);
    },
    contents: () =>
      keysIn(storage, REPLAY_PREFIX).sort().flatMap((name) => {
        const date = new Date(name.slice(REPLAY_PREFIX.length, name.lastIndexOf(".")));
        if (Number.isNaN(date.getTime())) return [];
        return { name, date, bytes: storage.getItem(name)?.length ?? 0 };
      }),
    remove: (key) => storage.removeItem(key),
  };
}

function trying<T>(what: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { name, message } = error as Error;
    const reason = name === "QuotaExceededError" ? "its storage is full" : message;
    throw new StoreError(`${what} in this browser: ${reason}`, { cause: error });
  }
}
