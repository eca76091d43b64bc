import * as v from "valibot";
import { orUndefined } from "../../../engine/errors.ts";
import { recoveredEntry } from "../../player/scores/entry.ts";
import { isSameList } from "../../player/scores/ranking.ts";
import type { Ledger, StoredGame } from "../../player/scores/storage.ts";

const VERSION = 2;

const orNull = v.nullable(v.number());
const GAME = v.object({
  id: v.number(),
  list: v.object({ rules: v.string(), mode: v.string(), changes: v.string(), aided: v.boolean() }),
  ...{ name: v.string(), score: v.number(), lines: v.number(), level: v.number() },
  ...{ startLevel: orNull, frames: orNull, seconds: orNull, merit: orNull },
  ...{ seed: orNull, over: v.boolean(), winner: v.nullable(v.string()) },
  ...{ date: v.string(), unfinished: v.boolean(), replay: v.nullable(v.string()) },
}) satisfies v.GenericSchema<StoredGame>;
const DATA = v.object({
  version: v.literal(VERSION),
  /** In the order in which they were last saved. */
  games: v.array(GAME),
  lastName: v.string(),
  solved: v.array(v.tuple([v.string(), v.string()])),
  /** By their book, a slash and their key. */
  notes: v.optional(v.record(v.string(), v.string()), () => ({})),
  settings: v.record(v.string(), v.unknown()),
});

/** All that a browser keeps but the replays. */
export type StoredData = v.InferOutput<typeof DATA>;

/** Reads what a browser holds, which may be nothing. An error says why it cannot be used. */
export function parseData(
  text: string | null,
  replayText: (name: string) => string | null,
): StoredData {
  if (text === null) {
    return { version: VERSION, games: [], lastName: "", solved: [], notes: {}, settings: {} };
  }
  const data = orUndefined(() => JSON.parse(text));
  const { success, output } = v.safeParse(
    DATA,
    data?.version === 1 ? fromVersion1(data, replayText) : data,
  );
  if (success) return output;
  const fault = data?.version > VERSION ? "from a newer Stackwell" : "damaged";
  throw new Error(`its data is ${fault}, and is left as it is`);
}

/** Version 1 lacks each game's seed and ending. Its replay has them, if that is still kept. */
function fromVersion1(
  data: { games: { replay: string }[] },
  replayText: (name: string) => string | null,
): unknown {
  const games = orUndefined(() =>
    data.games.map((game) => {
      const { seed = null, over = false, winner = null } =
        recoveredEntry(replayText(game.replay)) ?? {};
      return { ...game, seed, over, winner };
    })
  );
  return { ...data, version: VERSION, games };
}

/** A ledger that reads and changes `data`. */
export function ledgerOf(data: StoredData): Ledger {
  const ranked = (): StoredGame[] => data.games.filter(({ merit }) => merit !== null);
  const solved = (pack: string): string[] =>
    data.solved.filter(([other]) => other === pack).map(([, puzzle]) => puzzle);
  return {
    lists: () => [...new Map(ranked().map(({ list }) => [JSON.stringify(list), list])).values()],
    standings: (list) =>
      ranked().filter((game) => isSameList(game.list, list))
        .map(({ id, merit }) => ({ id, merit: merit! })),
    game: (id) => data.games.find((game) => game.id === id),
    latest: (count, among) =>
      data.games.filter(({ unfinished }) => unfinished || !among).slice(-count).reverse(),
    put(game, id = data.games.reduce((most, { id }) => Math.max(most, id), 0) + 1) {
      data.games = [...data.games.filter((other) => other.id !== id), { id, ...game }];
      return id;
    },
    rename(id, name) {
      data.games = data.games.map((game) => game.id === id ? { ...game, name } : game);
    },
    lastName: () => data.lastName,
    setLastName: (name) => void (data.lastName = name),
    solved,
    addSolved(pack, puzzle) {
      if (!solved(pack).includes(puzzle)) data.solved.push([pack, puzzle]);
    },
    notes: (book) =>
      Object.entries(data.notes).filter(([key]) => key.startsWith(`${book}/`))
        .map(([key, text]) => [key.slice(book.length + 1), text]),
    setNote(book, key, text) {
      if (text === null) delete data.notes[`${book}/${key}`];
      else data.notes[`${book}/${key}`] = text;
    },
  };
}
