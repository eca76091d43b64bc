import type { Random } from "../../engine/random.ts";
import type { GenerationResult, Learner } from "../learn/learner.ts";
import type { Network } from "./network.ts";
import { modelOf } from "./packing.ts";

const { fround, sqrt } = Math;

/** How many gradient steps each row of a table has taken. */
export type Visits = Float64Array | Int32Array | Uint32Array;

/** How a family's gradient steps are sized. */
export interface StepSizes {
  readonly visits: Visits;
  /** The factor on a row's step. Its `visits` already count this step. */
  rateOf(row: number): number;
  /** Takes the gradient from the rounded weights, in whole numbers, and not from the exact ones. */
  readonly rounded?: boolean;
}

/** Raises an output for the inputs that were last fed, or lowers it if the step is negative. */
export type Adjust = (output: number, step: number, outputStep?: number) => void;

/** The gradient step of a network. `outputStep` is for the output's own row; by default, `step`. */
export function gradientStep(network: Network, { visits, rateOf, rounded }: StepSizes): Adjust {
  const { table, exact, sums, direction, shape: { units } } = network;
  const slopes = new Float32Array(units);
  const move = (row: number, step: number): void => {
    visits[row]++;
    network.move(row, rounded ? fround(step) * rateOf(row) : rateOf(row));
  };
  return (output, step, outputStep = step) => {
    for (let unit = 0, at = output * units; unit < units; unit++, at++) {
      const slope = network.slope(unit);
      slopes[unit] = rounded ? Math.floor(slope * table[at]) : fround(step) * slope * exact[at];
      direction[unit] = rounded
        ? Math.floor(slope * sums[unit])
        : fround(outputStep) * slope * sums[unit];
    }
    move(output, outputStep);
    direction.set(slopes);
    for (let i = 0, count = network.inputCount; i < count; i++) move(network.input(i), step);
  };
}

/**
 * The factor on the steps of a row that has had `visits` where a usual one has had `usual`, up to
 * `most`. A row that few positions select has few chances to learn, so it takes longer steps.
 */
export function boost(usual: number, visits: number, most: number): number {
  // Square roots are exact on every platform, and other powers are not.
  return Math.min(fround(sqrt(fround(sqrt(fround(fround(usual) / fround(visits)))))), most);
}

/** Weights drawn evenly from within `spread` of zero. */
export function noise(random: Random, length: number, spread: number): Float32Array {
  return Float32Array.from({ length }, () => (2 * random.fraction() - 1) * spread);
}

/** What a family brings to the learning of its network. */
export interface Lesson extends Pick<Learner, "unit" | "state"> {
  /** The exact weights, which are part of the `state`. They may end before the last table. */
  readonly weights: Float32Array;
  /** Which rows go into the model, by what has been learned so far. Default: all. */
  keptRows?(): (row: number) => boolean;
  /** Plays and learns for a generation, with `table` installed in the network. */
  play(generation: number, table: Int16Array): GenerationResult;
}

/** A learner that lends its weights to the network for each generation, and then takes them back. */
export function networkLearner(network: Network, lesson: Lesson): Learner {
  const { unit, state, weights, keptRows, play } = lesson;
  return {
    unit,
    state,
    step(generation) {
      const table = wholeWeights(weights);
      network.install(table);
      network.exact.set(weights);
      const result = play(generation, table);
      weights.set(network.exact.subarray(0, weights.length));
      return result;
    },
    model: () => modelOf(network.shape, wholeWeights(weights), keptRows?.()),
  };
}

function wholeWeights(weights: Float32Array): Int16Array {
  const table = new Int16Array(weights.length);
  for (let i = 0; i < table.length; i++) table[i] = Math.round(weights[i]);
  return table;
}
