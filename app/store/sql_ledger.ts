import type { DatabaseSync, SQLInputValue } from "node:sqlite";
import type { Ledger, Rankable, StoredGame } from "../player/scores/storage.ts";
import type { ScoreList } from "../player/store.ts";

type ListRow = Omit<ScoreList, "aided"> & { readonly aided: number };

/** One saved game, as the table holds it. `sequence` grows with each save, whatever the clock says. */
type GameRow =
  & Omit<StoredGame, "list" | "unfinished" | "over">
  & ListRow
  & { readonly unfinished: number; readonly over: number; readonly sequence: number };

/** The tables of an open database. */
export function sqlLedger(db: DatabaseSync): Ledger {
  const all = <Row>(sql: string, ...values: SQLInputValue[]): Row[] =>
    db.prepare(sql).all(...values) as Row[];
  const run = (sql: string, ...values: SQLInputValue[]): void =>
    void db.prepare(sql).run(...values);
  const games = (clauses: string, value: number): StoredGame[] =>
    all<GameRow>(`SELECT * FROM games ${clauses}`, value).map(gameOf);
  return {
    lists: () =>
      all<ListRow>("SELECT DISTINCT rules, mode, changes, aided FROM games WHERE merit IS NOT NULL")
        .map(listOf),
    standings({ rules, mode, changes, aided }) {
      const sql = `SELECT id, merit FROM games
        WHERE rules = ? AND mode = ? AND changes = ? AND aided = ? AND merit IS NOT NULL`;
      return all<Rankable>(sql, rules, mode, changes, Number(aided));
    },
    game: (id) => games("WHERE id = ?", id).at(0),
    latest: (count, among) =>
      games(
        `${among ? "WHERE unfinished = 1" : ""} ORDER BY sequence DESC LIMIT ?`,
        Math.min(count, Number.MAX_SAFE_INTEGER),
      ),
    put({ list, unfinished, over, ...rest }, id) {
      const flags = {
        aided: Number(list.aided),
        unfinished: Number(unfinished),
        over: Number(over),
      };
      const row = { id: id ?? null, ...list, ...rest, ...flags };
      const columns = Object.keys(row);
      const sql = `INSERT OR REPLACE INTO games (sequence, ${columns}) VALUES (
        (SELECT 1 + coalesce(max(sequence), 0) FROM games), ${columns.map((name) => `:${name}`)})`;
      return Number(db.prepare(sql).run(row).lastInsertRowid);
    },
    rename: (id, name) => run("UPDATE games SET name = ? WHERE id = ?", name, id),
    lastName: () =>
      all<{ value: string }>("SELECT value FROM notes WHERE key = 'name'")[0]?.value ?? "",
    setLastName: (name) => run("INSERT OR REPLACE INTO notes VALUES ('name', ?)", name),
    solved: (pack) =>
      all<{ puzzle: string }>("SELECT puzzle FROM solved WHERE pack = ?", pack).map((row) =>
        row.puzzle
      ),
    addSolved: (pack, puzzle) => run("INSERT OR IGNORE INTO solved VALUES (?, ?)", pack, puzzle),
    // A note's key in the table is its book, a slash and its own key. "0" is the character after "/".
    notes: (book) =>
      all<{ key: string; value: string }>(
        "SELECT key, value FROM notes WHERE key >= ? AND key < ?",
        `${book}/`,
        `${book}0`,
      ).map(({ key, value }) => [key.slice(book.length + 1), value]),
    setNote(book, key, text) {
      if (text === null) run("DELETE FROM notes WHERE key = ?", `${book}/${key}`);
      else run("INSERT OR REPLACE INTO notes VALUES (?, ?)", `${book}/${key}`, text);
    },
  };
}

function listOf({ rules, mode, changes, aided }: ListRow): ScoreList {
  return { rules, mode, changes, aided: aided === 1 };
}

function gameOf(row: GameRow): StoredGame {
  const { id, name, score, lines, level, startLevel, frames, seconds, merit, date, replay } = row;
  const result = { score, lines, level, startLevel, frames, seconds, merit, winner: row.winner };
  const flags = { unfinished: row.unfinished === 1, over: row.over === 1 };
  return { id, list: listOf(row), name, ...result, date, replay, seed: row.seed, ...flags };
}
