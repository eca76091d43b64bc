import { emptyBoard } from "../../engine/board.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import { boardAfter } from "../../engine/placement.ts";
import { Random } from "../../engine/random.ts";
import { dropPlacements } from "../../engine/research/drops.ts";
import { Afterstate } from "../features/afterstate.ts";
import { type FeatureName, FEATURES } from "../features/features.ts";
import type { UserFeatures } from "../features/user_features.ts";
import { sumOver } from "./optimizer.ts";

const HEIGHT = 10;
const MOVES = 2000;
/** A floor, since some features, such as the rows cleared, hardly vary in random play. */
const LEAST_SPREAD = 3;

/**
 * How much each feature varies in random play: its standard deviation. In raw units a search
 * neglects the features with a small range, which need large weights, and stops on a lower peak.
 */
export function spreadsOf(features: readonly FeatureName[], width: number): number[] {
  return sampled(width, (after) => features.map((name) => FEATURES[name](after)))
    .map((values) => Math.max(deviationOf(values), LEAST_SPREAD));
}

/** The same for a user's features, by name. One whose values are fractions gets a lower floor. */
export function ownSpreadsOf(users: UserFeatures, width: number): Record<string, number> {
  const columns = sampled(
    width,
    (after) => users.names.map((_, index) => users.measure(index, after)),
  );
  return Object.fromEntries(columns.map((values, index) => {
    const size = Math.min(Math.max(...values.map(Math.abs)) || 1, 1);
    return [users.names[index], Math.max(deviationOf(values), LEAST_SPREAD * size)];
  }));
}

/** Measures the same random moves each time, and gives a list of values for each feature. */
function sampled(width: number, measure: (after: Afterstate) => number[]): number[][] {
  const [random, after] = [new Random(), new Afterstate()];
  const samples: number[][] = [];
  const empty = emptyBoard(HEIGHT, 0, width);
  for (let board = empty; samples.length < MOVES;) {
    const placements = dropPlacements(board, PIECE_KINDS[random.below(PIECE_KINDS.length)]);
    const placement = placements.at(random.below(placements.length));
    if (placement !== undefined) samples.push(measure(after.place(after.load(board), placement)));
    board = placement === undefined ? empty : boardAfter(board, placement);
  }
  return samples[0].map((_, feature) => samples.map((values) => values[feature]));
}

function deviationOf(values: readonly number[]): number {
  const mean = sumOver(MOVES, (i) => values[i]) / MOVES;
  return Math.sqrt(sumOver(MOVES, (i) => (values[i] - mean) ** 2) / MOVES);
}
