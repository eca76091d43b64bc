import type { Replay } from "../../engine/replay/replay.ts";
import type { Settings } from "./settings.ts";

/** The places on a score list. */
export const TOP_PLACES = 10;

/** The largest replay that a store keeps, as a file. */
export const MAX_REPLAY_BYTES = 4 * 2 ** 20;

/** Which games are ranked against each other. Plain data. */
export interface ScoreList {
  /** The rule set's name. */
  readonly rules: string;
  /** The mode, as `--mode` spells it: `endless`, `sprint:40`. */
  readonly mode: string;
  /** How its games differ from a person's under the built-in set of that name, if they do. */
  readonly changes: string;
  readonly aided: boolean;
}

/** A saved game. */
export interface Score {
  readonly id: number;
  readonly list: ScoreList;
  /** Its place on that list, from 1. Of equals the earlier stands higher. Null if unranked. */
  readonly rank: number | null;
  /** Empty until someone gives one. */
  readonly name: string;
  readonly score: number;
  readonly lines: number;
  readonly level: number;
  /** These three are null where they are not known. */
  readonly startLevel: number | null;
  readonly frames: number | null;
  readonly seconds: number | null;
  /** When it was saved, in ISO 8601. */
  readonly date: string;
  /** The path of its replay, or null where none is kept. */
  readonly replayFile: string | null;
  /** Whether it was left in mid-play, to be continued. */
  readonly unfinished: boolean;
  /** Whether it was played to its end. */
  readonly over: boolean;
  /** The name of a duel's winner. Null for a draw, and for any other game. */
  readonly winner: string | null;
}

/** A game to save, over or not. */
export interface PlayedGame {
  readonly replay: Replay;
  /** Default: the last name given. */
  readonly name?: string;
  /** The `id` under which this game was saved before. It keeps that one entry. */
  readonly continues?: number;
  /** Set while the game goes on, so that another save will follow. */
  readonly running?: boolean;
  /** Set for a game given up in mid-play, so that it is not offered to be continued. */
  readonly abandoned?: boolean;
  /** Set where an agent played alone. It ranks apart, and its `name` is not offered to the player. */
  readonly byAgent?: boolean;
  /** The seat that the player had in a game of two. Default: the first. */
  readonly seat?: 0 | 1;
  /**
   * Set by a sender that keeps the game and tries again until it is saved. Such a game is saved
   * whole or not at all, and a repeat is not saved twice if only the answer was lost.
   */
  readonly attempt?: "first" | "repeat";
}

/** What saving a game came to. */
export interface SavedScore extends Score {
  /** Why the replay is missing, or why an earlier save of the game stands in its place. */
  readonly warning?: string;
  /** Set where this is an earlier save of the game, which stands in its place. */
  readonly isEarlierSave?: boolean;
}

/** A game that was left in mid-play. */
export interface UnfinishedGame {
  readonly id: number;
  readonly replay: Replay;
}

/** How a game was played: its `pieces`, and some of the engine's `FIGURES` by their names. */
export type GameFigures = Readonly<Partial<Record<string, number>>>;

/** A game that a person played unaided. */
export interface PastGame
  extends Pick<Score, "id" | "list" | "score" | "seconds" | "frames" | "date"> {
  /** Whether it was played to its end, as far as is known. */
  readonly isFinished: boolean;
  /** False for a race that fell short of its goal, and in a mode that has no top ten. */
  readonly isRanked: boolean;
  readonly hasReplay: boolean;
  /** The player's own seat in its replay. */
  readonly seat: 0 | 1;
  /** Empty unless it is finished. */
  readonly figures: GameFigures;
}

/** A small record about the player, as JSON. `Notebook` gives notes their types. */
export type Note = [key: string, text: string];

/** A note to store or, with null, to remove. */
export type NoteChange = [key: string, text: string | null];

/** The settings that are tables, in which two windows may change different entries. */
export type SettingTables = Partial<Pick<Settings, "keys" | "levels">>;

/**
 * All that is kept between runs. Arguments and results are plain data, so a store may be remote.
 * Any method may reject with a `StoreError`; the game shows its message and goes on.
 */
export interface Store {
  /** The lists that hold a score, the unaided and unchanged ones first. */
  scoreLists(): Promise<ScoreList[]>;
  /** The top ten of one list, best first. */
  topScores(list: ScoreList): Promise<Score[]>;
  /** The latest hundred games, newest first. Agents' games that were left early are left out. */
  recentGames(): Promise<Score[]>;
  /** Every game that a person played unaided, oldest first. */
  history(): Promise<PastGame[]>;
  /** Call this as soon as a game ends, before asking for a name, so that nothing can lose it. */
  saveGame(game: PlayedGame): Promise<SavedScore>;
  /** Names any saved game. The name of a person's latest game becomes the last name. */
  nameScore(id: number, name: string): Promise<void>;
  /** The name given most recently, or the empty string. */
  lastName(): Promise<string>;
  /** The verified replay of a saved game. */
  replayOf(id: number): Promise<Replay>;
  /** The verified replay of the latest game. */
  lastReplay(): Promise<Replay | null>;
  /** Of the games that can be continued, the one with this id, or else the one saved last. */
  unfinishedGame(id?: number): Promise<UnfinishedGame | null>;
  /** Rejects with an `InputError` that names the file, line and key of a wrong setting. */
  settings(): Promise<Settings>;
  /**
   * Changes these settings and leaves the others as they are. Given the caller's tables from `before`
   * the change, it also leaves those entries of a table that the caller has not changed.
   */
  saveSettings(changes: Partial<Settings>, before?: SettingTables): Promise<void>;
  /** The ids of a pack's solved puzzles. */
  solvedPuzzles(pack: string): Promise<string[]>;
  markSolved(pack: string, puzzle: string): Promise<void>;
  /** The notes of one notebook, in any order. */
  notes(book: string): Promise<Note[]>;
  /** Makes these changes to a notebook, all or none. */
  keepNotes(book: string, changes: NoteChange[]): Promise<void>;
}

/**
 * Something could not be read or kept. The message is one line that says what, where and why, or is
 * empty where the player has been told in another way.
 */
export class StoreError extends Error {
  override name = "StoreError";
}
