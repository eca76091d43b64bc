import * as v from "valibot";
import { type DailyResult, type DailyStanding, finishSeconds } from "./daily.ts";
import { Notebook } from "./notebook.ts";
import type { Store } from "./store.ts";

const MS_A_DAY = 86_400_000;

const SECONDS = v.pipe(v.number(), v.finite(), v.minValue(0));

/** By the UTC date. */
const DAYS = new Notebook<DailyResult>(
  "daily",
  v.object({
    id: v.number(),
    pieces: v.number(),
    splits: v.pipe(v.array(SECONDS), v.nonEmpty()),
    runs: v.number(),
  }),
);

/** Counts a finished run, and keeps it if it is the day's best. */
export async function recordDaily(
  store: Store,
  day: number,
  run: Omit<DailyResult, "runs">,
): Promise<DailyStanding> {
  await DAYS.update(store, dateOf(day), (stored) => ({
    ...stored && finishSeconds(stored) <= finishSeconds(run) ? stored : run,
    runs: (stored?.runs ?? 0) + 1,
  }));
  return await dailyStanding(store, day);
}

export async function dailyStanding(store: Store, day: number): Promise<DailyStanding> {
  const results = await DAYS.read(store);
  const days = [...results.keys()].map((date) => Date.parse(date) / MS_A_DAY)
    .filter(Number.isInteger).sort((a, b) => a - b);
  const streaks = new Map<number, number>();
  for (const played of days) streaks.set(played, (streaks.get(played - 1) ?? 0) + 1);
  return {
    date: dateOf(day),
    result: results.get(dateOf(day)),
    streak: streaks.get(day) ?? streaks.get(day - 1) ?? 0,
    longestStreak: Math.max(0, ...streaks.values()),
  };
}

function dateOf(day: number): string {
  return new Date(day * MS_A_DAY).toISOString().split("T")[0];
}
