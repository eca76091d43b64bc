import type { DatabaseSync } from "node:sqlite";
import { orUndefined } from "../../engine/errors.ts";
import { recoveredEntry } from "../player/scores/entry.ts";
import { replayPath } from "./replay_folder.ts";

interface Migration {
  /** Changes the columns and rows of `games`, and nothing else. */
  readonly games?: string;
  /** Any other change, made after that. */
  readonly rest?: string;
}

/** Entry n takes a store from version n to the next. */
const MIGRATIONS: readonly Migration[] = [
  {
    rest: `
      CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        rules TEXT NOT NULL,
        changes TEXT NOT NULL,
        aided INTEGER NOT NULL,
        name TEXT NOT NULL,
        score INTEGER NOT NULL,
        lines INTEGER NOT NULL,
        level INTEGER NOT NULL,
        date TEXT NOT NULL,
        unfinished INTEGER NOT NULL,
        replay TEXT
      ) STRICT;
      CREATE INDEX ranking ON games (rules, changes, aided, score DESC, id);
      CREATE TABLE notes (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
      CREATE TABLE solved (pack TEXT, puzzle TEXT, PRIMARY KEY (pack, puzzle)) STRICT;`,
  },
  {
    games: `
      ALTER TABLE games ADD COLUMN mode TEXT NOT NULL DEFAULT 'endless';
      ALTER TABLE games ADD COLUMN startLevel INTEGER;
      ALTER TABLE games ADD COLUMN frames INTEGER;
      ALTER TABLE games ADD COLUMN seconds REAL;
      ALTER TABLE games ADD COLUMN merit INTEGER;
      ALTER TABLE games ADD COLUMN sequence INTEGER NOT NULL DEFAULT 0;
      UPDATE games SET merit = score, sequence = id;`,
    rest: `
      DELETE FROM notes WHERE key = 'unfinished';
      DROP INDEX ranking;
      CREATE INDEX ranking ON games (rules, mode, changes, aided, merit DESC, id);
      CREATE INDEX latest ON games (sequence);`,
  },
  {
    games: `
      ALTER TABLE games ADD COLUMN seed INTEGER;
      ALTER TABLE games ADD COLUMN over INTEGER NOT NULL DEFAULT 0;
      ALTER TABLE games ADD COLUMN winner TEXT;`,
  },
];

/** The version of the stores that this release writes. */
export const STORE_VERSION = MIGRATIONS.length;

/** Brings a store up to date. `replays` is the folder of its replays. */
export function migrate(db: DatabaseSync, from: number, replays: string): void {
  for (const { games = "", rest = "" } of MIGRATIONS.slice(from)) db.exec(games + rest);
  completeRows(db, replays);
}

/**
 * Shows a store as up to date without writing to it, since it may be read-only: the table `games`
 * is hidden behind a migrated copy, which lasts as long as the connection.
 */
export function migrateInMemory(db: DatabaseSync, from: number, replays: string): void {
  db.exec("CREATE TEMP TABLE games AS SELECT * FROM main.games");
  for (const { games = "" } of MIGRATIONS.slice(from)) db.exec(games);
  completeRows(db, replays);
}

/** Fills the added columns from each game's replay, where that is still kept. */
function completeRows(db: DatabaseSync, replays: string): void {
  const update = db.prepare(`UPDATE games
    SET (startLevel, frames, seconds, seed, over, winner) = (?, ?, ?, ?, ?, ?) WHERE id = ?`);
  for (const { id, replay } of db.prepare("SELECT id, replay FROM games").all()) {
    const path = replayPath(replays, String(replay));
    const entry = path && recoveredEntry(orUndefined(() => Deno.readTextFileSync(path)));
    if (!entry) continue;
    const { startLevel, frames, seconds, seed, over, winner } = entry;
    update.run(startLevel, frames, seconds, seed, Number(over), winner, id);
  }
}
