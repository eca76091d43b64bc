import { counted } from "../../engine/counted.ts";
import { formatMode } from "../../engine/modes/registry.ts";
import { modern, uncapped } from "../../engine/rules/builtin.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { timeText } from "./clock_time.ts";

/**
 * The daily sprint is the game of this seed whose index is the day. No drawn seed is as large, so a
 * replay needs no mark of its own. Every release must deal the same pieces, so it must not change.
 */
const DAILY_SEED = 4_000_000_000_000_040;
const DAILY_MODE = { name: "sprint", amount: 40 };

/** How one day's sprint has gone. */
export interface DailyResult {
  /** The best run's id in the store, its pieces, and its seconds at each split. */
  readonly id: number;
  readonly pieces: number;
  readonly splits: readonly number[];
  /** The runs that were finished. */
  readonly runs: number;
}

/** How the daily sprint stands on one day. */
export interface DailyStanding {
  readonly date: string;
  /** Undefined until a run is finished. */
  readonly result: DailyResult | undefined;
  /** The days in a row with a finished run. It is not broken until a whole day has been missed. */
  readonly streak: number;
  readonly longestStreak: number;
}

/** The sprint of a UTC day, counted from 1970. */
export function dailySetup(day: number): Setup<FrameRules> {
  return { rules: uncapped(modern), mode: DAILY_MODE, seed: DAILY_SEED, game: day };
}

/** The day whose sprint this game is, if it is one. */
export function dayOf({ seed, game = 0, mode }: Setup): number | undefined {
  return seed === DAILY_SEED && formatMode(mode) === formatMode(DAILY_MODE) ? game : undefined;
}

/** The day's result as a few lines to send to a friend, or none until it has one. */
export function dailyText({ date, result, streak }: DailyStanding): string[] {
  if (result === undefined) return [];
  const seconds = finishSeconds(result);
  const run = result.runs === 1 ? "first finish" : `best of ${result.runs}`;
  return [
    `Stackwell daily sprint ${date}`,
    `${timeText(seconds, 2)} at ${(result.pieces / seconds).toFixed(2)} PPS, ${run}`,
    `Splits: ${result.splits.map((split) => timeText(split, 1)).join(" | ")}`,
    `Streak: ${counted(streak, "day")}`,
  ];
}

export function finishSeconds({ splits }: Pick<DailyResult, "splits">): number {
  return splits.at(-1)!;
}
