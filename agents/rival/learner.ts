import { Random } from "../../engine/random.ts";
import type { Learner, Training, TrainingTask } from "../learn/learner.ts";
import { boost, gradientStep, networkLearner, noise } from "../network/learning.ts";
import * as at from "./layout.ts";
import { PRACTICE_RULES, PracticeGame } from "./practice.ts";
import { network, SimdKernel } from "./simd_kernel.ts";

const PIECES_A_GENERATION = 100_000;
/** Games take turns, so that one step's board is unlike the last one's. These are their styles. */
const STYLES = [at.DUEL, at.DUEL, at.DUEL, at.DUEL, at.DUEL, at.SOLO, at.SOLO, at.CLEAR];
const GAMES = 32;
/** The first rate of learning. It falls evenly to nothing. */
const RATE = 0.005;
/** An input that is rarely on learns up to this many times as fast. */
const MAX_BOOST = 4;
/** How far the first weights lie from zero, at most. */
const INPUT_SPREAD = 0.03;
const OUTPUT_SPREAD = 0.25;
/** Keeps practice games apart from every game that a seed and an index name. */
const PRACTICE_STREAM = 0x72697661;

/** Its length is that of the run which made the shipped weights. */
export const training: Training = { generations: 70, begin: (task) => rivalLearner(task) };

/** Learns `rival`'s networks from nothing. The curve is the attack a piece of its solo games. */
export function rivalLearner(
  { seed, generations }: Pick<TrainingTask, "seed" | "generations">,
  pieces: number = PIECES_A_GENERATION,
): Learner {
  const weights = firstWeights(new Random(seed, PRACTICE_STREAM, 0, 0));
  const visits = new Uint32Array(2 * at.ROWS);
  const adjust = gradientStep(network, { visits, rateOf: (row) => rateOf(row, visits) });
  return networkLearner(network, {
    unit: "attack in 100 pieces",
    state: { weights, visits },
    weights,
    play(generation, table) {
      const kernel = new SimdKernel(table);
      kernel.playBy(PRACTICE_RULES);
      const random = new Random(seed, PRACTICE_STREAM, generation, 1);
      const games = Array.from(
        { length: GAMES },
        (_, game) => new PracticeGame(kernel, adjust, random, STYLES[game % STYLES.length]),
      );
      for (let i = 0; i < pieces; i++) {
        games[i % GAMES].step(RATE * (1 - (generation + i / pieces) / generations));
      }
      const solo = games.filter(({ style }) => style === at.SOLO);
      const attack = solo.reduce((sum, { earned }) => sum + earned, 0);
      return { score: 100 * attack / (pieces * solo.length / GAMES), pieces };
    },
  });
}

function rateOf(row: number, visits: Uint32Array): number {
  if (isOutput(row)) return 1;
  const outputs = row - row % at.ROWS + at.OUTPUTS;
  let steps = 0;
  for (let next = 0; next <= at.UNKNOWN; next++) steps += visits[outputs + next];
  return boost(steps, visits[row], MAX_BOOST);
}

function isOutput(row: number): boolean {
  return row % at.ROWS >= at.OUTPUTS;
}

/** Every next piece starts with the same output weights, so that they share the units' meanings. */
function firstWeights(random: Random): Float32Array {
  return noise(random, at.TABLE_LENGTH, INPUT_SPREAD * at.WEIGHT_ONE).map((weight, i) =>
    isOutput(Math.floor(i / at.UNITS))
      ? (i % 2 === 0 ? 1 : -1) * OUTPUT_SPREAD * at.WEIGHT_ONE
      : weight
  );
}
