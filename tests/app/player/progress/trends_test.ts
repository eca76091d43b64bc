import assert from "node:assert/strict";
import {
  averaged,
  awaitsReview,
  periodFor,
  progressOf,
} from "../../../../app/player/progress/trends.ts";
import type { PastGame } from "../../../../app/player/store.ts";

const SPRINT = { rules: "modern", mode: "sprint:40", changes: "", aided: false };
const NES = { ...SPRINT, rules: "nes", mode: "endless" };

/** A sprint on this day of January 2026, whose fifth is a Monday. */
function game(day: number, changes: Partial<PastGame> = {}): PastGame {
  return {
    ...{ id: day, list: SPRINT, score: 0, seconds: 100 - day, frames: 60 * (100 - day) },
    ...{ isFinished: true, isRanked: true, hasReplay: true, seat: 0 },
    date: new Date(2026, 0, day, 12).toISOString(),
    figures: { pieces: 100, pps: day, finesseFaults: 50, apm: 3 },
    ...changes,
  };
}

const table = (history: PastGame[], reviews = new Map()) =>
  progressOf(history, reviews).map(({ trends }) =>
    trends.map((
      { measure, best, recent, change },
    ) => [measure.label, best.value, recent.mean, change])
  );

Deno.test("a trend has the best, the latest games' mean and its change", () => {
  const reviews = new Map([
    ["2", { frames: game(2).frames, accuracy: 0.8 }],
    ["3", { frames: 1, accuracy: 0.9 }],
  ]);
  const gaveUp = game(5, { isRanked: false, seconds: 3 });
  assert.deepEqual(table([game(1), game(2), game(3), game(4), gaveUp], reviews), [[
    ["Time", 96, 96.5, -2],
    ["PPS", 4, 3.5, 2],
    ["Finesse", 0.5, 0.5, 0],
    ["Accuracy", 0.8, 0.8, undefined],
  ]]);
  const games = [game(1), game(2), game(3), game(4, { hasReplay: false })];
  assert.deepEqual(games.map((game) => awaitsReview(game, reviews)), [true, false, true, false]);
});

Deno.test("each kind of game stands apart, the latest first, and a short game has only its score", () => {
  const short = game(2, { list: NES, score: 40, figures: { pieces: 12, tetrisRate: 1 } });
  const long = game(3, { list: NES, score: 20, figures: { pieces: 90, tetrisRate: 0.5 } });
  const [nes, sprint] = table([game(1), short, long]);
  assert.deepEqual(nes, [["Score", 40, 20, -20], ["Tetris rate", 0.5, 0.5, undefined]]);
  assert.equal(sprint[0][0], "Time");
  assert.deepEqual(table([game(1, { isFinished: false })]), []);
});

Deno.test("a plot goes by the longest period that has four columns, and weeks begin on Monday", () => {
  const on = (...days: number[]) => days.map((day) => game(day));
  const periods = [on(1, 1, 2, 3), on(1, 2, 3, 4), on(4, 5, 12, 19)].map(periodFor);
  assert.deepEqual(periods, ["game", "day", "week"]);
  const points = on(3, 4, 5, 11, 12).map((game) => ({ game, value: game.id }));
  assert.deepEqual(averaged(points, "week").map(({ value }) => value), [3.5, 8, 12]);
});

Deno.test("a race against an opponent has no rank, and still shows how it was played", () => {
  const race = { list: { ...SPRINT, changes: "race" }, isRanked: false };
  const lostAtOnce = game(9, { ...race, figures: { pieces: 3, pps: 9 } });
  assert.deepEqual(table([game(1, race), game(2, race), lostAtOnce]), [[
    ["PPS", 2, 2, 1],
    ["Finesse", 0.5, 0.5, 0],
  ]]);
});
