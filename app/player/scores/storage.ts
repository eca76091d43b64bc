import type { Replay } from "../../../engine/replay/replay.ts";
import type { Settings } from "../settings.ts";
import type { Note, Score, ScoreList, Store } from "../store.ts";

/** A saved game, as any storage holds it. */
export interface StoredGame extends Omit<Score, "rank" | "replayFile"> {
  /** What ranks it: more is better. Null where it is not ranked. */
  readonly merit: number | null;
  /** The name of its replay on the shelf. */
  readonly replay: string | null;
  /** The seed of its pieces, by which a later save is known to be of the same game. */
  readonly seed: number | null;
}

/** What it takes to rank a game. */
export interface Rankable {
  readonly id: number;
  readonly merit: number;
}

/** The games, the last name, the solved puzzles and the notes, within one transaction. */
export interface Ledger {
  /** The lists that hold a game with a merit, in any order. */
  lists(): ScoreList[];
  /** The games of a list that have a merit, in any order. */
  standings(list: ScoreList): Rankable[];
  game(id: number): StoredGame | undefined;
  /** The games that were put last, newest first. `count` may be `Infinity`. */
  latest(count: number, among?: "unfinished"): StoredGame[];
  /** Adds a game under a higher id than any before, or replaces the one with `id`. Gives its id. */
  put(game: Omit<StoredGame, "id">, id?: number): number;
  rename(id: number, name: string): void;
  lastName(): string;
  setLastName(name: string): void;
  solved(pack: string): string[];
  addSolved(pack: string, puzzle: string): void;
  notes(book: string): Note[];
  /** Null removes the note. */
  setNote(book: string, key: string, text: string | null): void;
}

export interface ShelvedReplay {
  readonly name: string;
  readonly bytes: number;
  /** The date that `add` was given. */
  readonly date: Date;
}

/** Where replays lie, each under a name. */
export interface Shelf {
  /** How much it may hold beside the replays that must stay. */
  readonly mostBytes: number;
  /** Gives the replay's name. */
  add(replay: Replay, date: Date): string;
  /** Where a replay is, or null if it is no longer there. */
  locate(name: string): string | null;
  /** The verified replay at a place that `locate` gave. */
  read(place: string): Promise<Replay>;
  /** All that it holds, oldest first. */
  contents(): ShelvedReplay[];
  /** Never fails: what cannot be removed stays. */
  remove(name: string): void;
}

/** How long to wait for another program that has locked the ledger. The default is "long". */
export type Wait = "brief" | "long";

/** What differs between a store on disk and one in a browser. Failures are `StoreError`s. */
export interface Storage extends Pick<Store, "settings"> {
  readonly replays: Shelf;
  now(): Date;
  /** Gives undefined where nothing has been stored yet. */
  read<T>(query: (ledger: Ledger) => T, wait?: Wait): T | undefined;
  /** Makes a change whole or not at all. `what` names it in an error. */
  write<T>(what: string, change: (ledger: Ledger) => T, wait?: Wait): T;
  /** Stores the settings that `change` gives. Nobody else's change comes in between. */
  changeSettings(change: (stored: Settings) => Partial<Settings>): Promise<void>;
}
