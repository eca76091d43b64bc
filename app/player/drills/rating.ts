import * as v from "valibot";
import { COUNT, Notebook } from "../notebook.ts";

export const FIRST_RATING = 800;
const LOWEST_RATING = 100;
/** The most that one answer moves a rating: much at first, so that it soon finds its level. */
const STEP = { first: 96, settled: 32, answersToSettle: 16 };
/** The ratings that are remembered, for a plot. */
const MOST_REMEMBERED = 200;

/** For each rule set: the tactics rating after each of the latest answers, oldest first. */
export const RATINGS = new Notebook("ratings", v.array(COUNT));

export function currentRating(ratings: readonly number[] = []): number {
  return ratings.at(-1) ?? FIRST_RATING;
}

/** The ratings after one more answer, by Elo's rule, as if the tactic were an opponent. */
export function ratingsAfter(
  ratings: readonly number[],
  tactic: number,
  isRight: boolean,
): number[] {
  const rating = currentRating(ratings);
  const expected = 1 / (1 + 10 ** ((tactic - rating) / 400));
  const unsettled = Math.max(1 - ratings.length / STEP.answersToSettle, 0);
  const step = STEP.settled + unsettled * (STEP.first - STEP.settled);
  const next = Math.max(Math.round(rating + step * (Number(isRight) - expected)), LOWEST_RATING);
  return [...ratings, next].slice(-MOST_REMEMBERED);
}
