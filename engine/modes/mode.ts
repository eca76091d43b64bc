import type { LfsrDealer } from "../nes/lfsr.ts";
import type { Random } from "../random.ts";
import type { FrameRules, Rules } from "../rules/rules.ts";

/** How a game starts, what ends it and what ranks it. Plain data, and no part of the rules. */
export interface Mode {
  readonly name: string;
  /** The N of `sprint:N`. Default: the mode's own. */
  readonly amount?: number;
}

/** How far a game has come, as far as goals go. */
export interface ModeProgress {
  readonly rules: FrameRules;
  readonly lines: number;
  /** Frames played, less those that began paused. */
  readonly clock: number;
  readonly garbageCleared: number;
}

/** What a mode may use to make garbage rows. */
export interface GarbageSource {
  /** The garbage's own stream, so that it does not change the pieces. */
  readonly random: Random;
  /** The garbage rows in the well, and those cleared so far. */
  readonly inWell: number;
  readonly cleared: number;
  /** The column of the latest hole, if a mode keeps track of it. */
  hole?: number;
}

/** What a lock did, as far as garbage goes. */
export interface GarbageLock {
  readonly rules: Rules;
  /** The rows that it cleared, and how many of them were garbage. */
  readonly rows: number;
  readonly garbageRows: number;
  /** The opponent's rows that are due to rise. */
  readonly rising: number;
}

/** All that the engine and the commands know of one mode. Rows are bit masks, top first. */
export interface ModeRules {
  /** One line for a menu. */
  summary(amount: number): string;
  /** What its number counts, if it takes one. */
  readonly amount?: {
    readonly unit: string;
    readonly min: number;
    readonly max: number;
    readonly default: number;
  };
  /** The rule set that it means when none is named. */
  readonly defaultRules?: string;
  /** Only games that reach the goal are ranked by time. */
  readonly ranking: "score" | "time" | "none";
  readonly levelRises?: boolean;
  /** Whether a top-out empties the well in place of ending the game, and pieces can be undone. */
  readonly forgiving?: boolean;
  /** The goal is reached when none of its units remain. */
  readonly goal?: {
    readonly unit: "lines" | "frames" | "rows";
    remaining(amount: number, progress: ModeProgress): number;
    /** Points for reaching it. */
    bonus?(amount: number, level: number): number;
  };
  /** The garbage that the game starts with. `lfsr` is the cartridge's randomizer, if it deals. */
  firstRows?(amount: number, source: GarbageSource, lfsr?: LfsrDealer): number[];
  /** The garbage that rises after a lock, before the next piece appears. */
  risingRows?(amount: number, source: GarbageSource, lock: GarbageLock): number[];
}
