import jStat from "jstat";
import { sum } from "../../../engine/sum.ts";
import { NORMAL_975 } from "./gamma.ts";
import type { Estimate } from "./intervals.ts";

/** Duels between the players `a` and `b` that may depend on each other, as those of a seed do. */
export interface DuelGroup {
  readonly duels: number;
  /** What `a` made of them: 1 for a win, ½ for a draw. */
  readonly points: number;
}

/** All that two players, by their numbers, have played. */
export interface Pairing {
  readonly a: number;
  readonly b: number;
  readonly meetings: readonly DuelGroup[];
}

/** Elo ratings, which average 0. */
export interface Ratings {
  of(player: number): Estimate;
  /** The rating of `a` less that of `b`. */
  lead(a: number, b: number): Estimate;
}

type Matrix = number[][];

/** A lead of 400 is odds of ten to one. */
const ELO = 400 / Math.LN10;
const MOST_STEPS = 100;
const PRECISION = 1e-9;

/**
 * Fits the Bradley–Terry model to two or more players, by Newton's method. Each is supposed to have
 * played one duel more, spread over all others, and to have won half of it: so a player who never
 * loses has a finite rating. The intervals come from the spread of the meetings (Huber's sandwich).
 */
export function fitRatings(players: number, played: readonly Pairing[]): Ratings {
  const supposed = 1 / (players - 1);
  const duels = matrixOf(players, (a, b) => a === b ? 0 : supposed);
  const points = matrixOf(players, (a, b) => duels[a][b] / 2);
  for (const { a, b, meetings } of played) {
    for (const meeting of meetings) {
      duels[b][a] = duels[a][b] += meeting.duels;
      points[a][b] += meeting.points;
      points[b][a] += meeting.duels - meeting.points;
    }
  }

  let strengths: number[] = Array(players).fill(0);
  const chance = (a: number, b: number): number => 1 / (1 + Math.exp(strengths[b] - strengths[a]));
  let inverse: Matrix = [];
  for (let step = 0, change = Infinity; step < MOST_STEPS && change > PRECISION; step++) {
    const information = laplacian(players, (a, b) => duels[a][b] * chance(a, b) * chance(b, a));
    // Only differences count. Adding a constant fixes the mean, and makes the matrix regular.
    inverse = jStat.inv(information.map((row) => row.map((value) => value + 1)));
    const surplus = points.map((row, a) =>
      sum(row.map((own, b) => own - duels[a][b] * chance(a, b)))
    );
    const move = inverse.map((row) => sum(row.map((value, b) => value * surplus[b])));
    change = Math.max(...move.map(Math.abs));
    strengths = strengths.map((strength, a) => strength + move[a] / Math.max(change, 1));
  }

  const spread = matrixOf(
    players,
    (a, b) => supposed * (chance(a, b) ** 2 + chance(b, a) ** 2) / 2,
  );
  for (const { a, b, meetings } of played) {
    const misses = meetings.map(({ duels, points }) => (points - duels * chance(a, b)) ** 2);
    // The fit has drawn the chances towards the results, the more so the fewer they are.
    const count = meetings.length * players / 2;
    spread[b][a] = spread[a][b] += sum(misses) * count / Math.max(count - 1, 0.5);
  }
  const meat = laplacian(players, (a, b) => spread[a][b]);
  const covariance: Matrix = jStat.multiply(jStat.multiply(inverse, meat), inverse);
  return {
    of: (a) => estimateOf(strengths[a], covariance[a][a]),
    lead: (a, b) =>
      estimateOf(
        strengths[a] - strengths[b],
        covariance[a][a] + covariance[b][b] - 2 * covariance[a][b],
      ),
  };
}

function estimateOf(strength: number, variance: number): Estimate {
  const reach = NORMAL_975 * Math.sqrt(variance);
  return { mean: ELO * strength, ci95: [ELO * (strength - reach), ELO * (strength + reach)] };
}

/** The matrix of the sum of weight × (x[a] − x[b])² over all pairs. */
function laplacian(size: number, weight: (a: number, b: number) => number): Matrix {
  const matrix = matrixOf(size, (a, b) => a === b ? 0 : -weight(a, b));
  return matrix.map((row, a) => row.with(a, -sum(row)));
}

function matrixOf(size: number, cell: (a: number, b: number) => number): Matrix {
  return Array.from({ length: size }, (_, a) => Array.from({ length: size }, (_, b) => cell(a, b)));
}
