import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { migrate, migrateInMemory, STORE_VERSION } from "./migrations.ts";
import type { Paths } from "./paths.ts";

/** Marks the file as ours: "Stkw". */
const APPLICATION_ID = 0x53746b77;
/** SQLite's smallest page. It would take a shorter file for an empty one, and write over it. */
const SMALLEST_FILE = 512;

const DAMAGED =
  "it is damaged, and is left as it is; move it away, and a new one is made from the replays";

/** SQLite's complaints in a player's words. Deno gives only some of them their result code. */
const REASONS: readonly (readonly [RegExp, string])[] = [
  [/malformed|not a database/, DAMAGED],
  [/is locked/, "another program keeps it locked"],
  [/readonly/, "it is read-only"],
  [/disk is full/, "the disk is full"],
  [/disk I\/O/, "the disk failed or is full"],
  [/unable to open/, "it cannot be opened; the disk may be read-only, or the file not yours"],
];

/** Runs queries on the store. Gives undefined, and creates nothing, if there is no store. */
export function reading<T>(
  { database: path, replays }: Paths,
  query: (db: DatabaseSync) => T,
  waitMs: number,
): T | undefined {
  if (sizeOf(path) === 0) return undefined;
  return inTransaction(path, "DEFERRED", waitMs, (db, version) => {
    if (version === 0) return undefined;
    if (version < STORE_VERSION) migrateInMemory(db, version, replays);
    return query(db);
  });
}

/** Makes a change to the store, whole or not at all, and never to a damaged store. */
export function writing<T>(
  { database: path, replays }: Paths,
  change: (db: DatabaseSync) => T,
  waitMs: number,
): T {
  Deno.mkdirSync(dirname(path), { recursive: true });
  return inTransaction(path, "IMMEDIATE", waitMs, (db, version) => {
    if (pragma(db, "quick_check(1)") !== "ok") throw new Error(DAMAGED);
    if (version < STORE_VERSION) {
      migrate(db, version, replays);
      db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${STORE_VERSION}`);
    }
    return change(db);
  });
}

function inTransaction<T>(
  path: string,
  mode: "DEFERRED" | "IMMEDIATE",
  waitMs: number,
  body: (db: DatabaseSync, version: number) => T,
): T {
  const size = sizeOf(path);
  if (size > 0 && size < SMALLEST_FILE) throw new Error(DAMAGED);
  try {
    // Readers open it for writing too: only so can they roll back the write of a killed process.
    using db = new DatabaseSync(path);
    db.exec(`PRAGMA busy_timeout = ${waitMs}; PRAGMA temp_store = MEMORY; BEGIN ${mode}`);
    const result = body(db, versionOf(db));
    db.exec("COMMIT");
    return result;
  } catch (error) {
    const [, reason] = REASONS.find(([words]) => words.test(String(error))) ?? [];
    throw reason === undefined ? error : new Error(reason, { cause: error });
  }
}

function versionOf(db: DatabaseSync): number {
  const version = Number(pragma(db, "user_version"));
  if (version === 0 && db.prepare("SELECT 1 FROM sqlite_schema").get() === undefined) return 0;
  if (pragma(db, "application_id") !== APPLICATION_ID || version < 1) {
    throw new Error("it is another program's database, and is left as it is");
  }
  if (version > STORE_VERSION) {
    throw new Error(`it is from a newer Stackwell (version ${version}), and is left as it is`);
  }
  return version;
}

function pragma(db: DatabaseSync, name: string): unknown {
  return Object.values(db.prepare(`PRAGMA ${name}`).get()!)[0];
}

function sizeOf(path: string): number {
  try {
    return Deno.statSync(path).size;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return 0;
    throw error;
  }
}
