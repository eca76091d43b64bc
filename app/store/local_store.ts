import { InputError, printable } from "../../engine/errors.ts";
import { Failure } from "../cli/exit.ts";
import { reasonOf } from "../formats/read.ts";
import { GameStore } from "../player/scores/game_store.ts";
import type { Shelf, Storage } from "../player/scores/storage.ts";
import type { Settings } from "../player/settings.ts";
import { StoreError } from "../player/store.ts";
import { reading, writing } from "./database.ts";
import { loadSettings, settingsText } from "./load_settings.ts";
import { type Paths, userPaths } from "./paths.ts";
import { addReplay, removeReplay, replayPath, replaysIn, startAndLength } from "./replay_folder.ts";
import { sqlLedger } from "./sql_ledger.ts";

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
    read: (query) =>
      trying("could not read", database, () => reading(database, (db) => query(sqlLedger(db)))),
    write: (what, change) =>
      trying(
        `could not save ${what} in`,
        database,
        () => writing(database, (db) => change(sqlLedger(db))),
      ),
    startAndLength,
    settings: () => loadSettings(paths),
    saveSettings(changes) {
      // One after another, since each starts from what the one before has written.
      const saving = lastSaving.then(() => saveSettings(paths, changes));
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

async function saveSettings(paths: Paths, changes: Partial<Settings>): Promise<void> {
  try {
    const { writeSettings } = await import("./settings_file.ts");
    writeSettings(paths.settings, await settingsText(paths), changes);
    await loadSettings(paths); // Spares the next start the parsing.
  } catch (error) {
    throw error instanceof InputError
      ? new StoreError(`could not save the settings: ${error.message}`)
      : failure("could not save the settings in", paths.settings, error);
  }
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
