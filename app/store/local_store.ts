import { dirname } from "node:path";
import { Failure, InputError, printable } from "../../engine/errors.ts";
import { reasonOf } from "../formats/read.ts";
import { GameStore } from "../player/scores/game_store.ts";
import type { Shelf, Storage } from "../player/scores/storage.ts";
import type { Settings } from "../player/settings.ts";
import { StoreError } from "../player/store.ts";
import { reading, writing } from "./database.ts";
import { loadSettings, settingsText } from "./load_settings.ts";
import { type Paths, userPaths } from "./paths.ts";
import { addReplay, removeReplay, replayPath, replaysIn } from "./replay_folder.ts";
import { sqlLedger } from "./sql_ledger.ts";

/** How long to wait for another program that holds a lock. */
const LOCK_WAIT_MS = { brief: 100, long: 10_000 };
const LOCK_RETRY_MS = 20;

/**
 * The store on this computer's disk. It holds nothing open. The parsers of files are loaded only
 * when there is a file to read.
 */
export class LocalStore extends GameStore {
  constructor(paths: Paths = userPaths(), now: () => Date = () => new Date()) {
    super(diskStorage(paths, now));
  }
}

function diskStorage(paths: Paths, now: () => Date): Storage {
  const { database } = paths;
  let lastSaving: Promise<void> = Promise.resolve();
  return {
    replays: diskShelf(paths.replays),
    now,
    read: (query, wait = "long") =>
      trying(
        "could not read",
        database,
        () => reading(paths, (db) => query(sqlLedger(db)), LOCK_WAIT_MS[wait]),
      ),
    write: (what, change, wait = "long") =>
      trying(
        `could not save ${what} in`,
        database,
        () => writing(paths, (db) => change(sqlLedger(db)), LOCK_WAIT_MS[wait]),
      ),
    settings: () => loadSettings(paths),
    changeSettings(change) {
      // One after another, so that of two changes to one setting the later holds.
      const saving = lastSaving.then(() => changeSettings(paths, change));
      lastSaving = saving.catch(() => {});
      return saving;
    },
  };
}

function diskShelf(folder: string): Shelf {
  return {
    mostBytes: 64 * 2 ** 20,
    add: (replay, date) =>
      trying("could not save the replay in", folder, () => addReplay(folder, replay, date)),
    locate: (name) => replayPath(folder, name),
    read: async (path) => (await import("./replay_file.ts")).readReplayFile(path),
    contents: () => replaysIn(folder),
    remove: (name) => removeReplay(folder, name),
  };
}

async function changeSettings(
  paths: Paths,
  change: (stored: Settings) => Partial<Settings>,
): Promise<void> {
  try {
    const { writeSettings } = await import("./settings_file.ts");
    using _lock = await lockSettings(paths);
    writeSettings(paths.settings, await settingsText(paths), change(await loadSettings(paths)));
    await loadSettings(paths); // Spares the next start the parsing.
  } catch (error) {
    throw error instanceof InputError
      ? new StoreError(`could not save the settings: ${error.message}`)
      : failure("could not save the settings in", paths.settings, error);
  }
}

/** The lock is a file of its own, since each save replaces the settings file. Closing it unlocks. */
async function lockSettings({ settingsLock }: Paths): Promise<Deno.FsFile> {
  Deno.mkdirSync(dirname(settingsLock), { recursive: true });
  const file = Deno.openSync(settingsLock, { write: true, create: true });
  for (let waited = 0; waited < LOCK_WAIT_MS.long; waited += LOCK_RETRY_MS) {
    if (file.tryLockSync(true)) return file;
    await new Promise((resolve) => setTimeout(resolve, LOCK_RETRY_MS));
  }
  file.close();
  throw new Error("another program keeps it locked");
}

function trying<T>(what: string, path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw failure(what, path, error);
  }
}

function failure(what: string, path: string, error: unknown): StoreError {
  const cause = error instanceof Failure ? error.cause : error;
  return new StoreError(printable(`${what} ${path}: ${reasonOf(cause)}`), { cause });
}
