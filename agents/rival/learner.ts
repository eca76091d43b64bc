import { Random } from "../../engine/random.ts";
import type { Learner, Training, TrainingTask } from "../learn/learner.ts";
import * as at from "./layout.ts";
import { PRACTICE_RULES, PracticeGame } from "./practice.ts";
import { learnWith } from "./simd_kernel.ts";
import { modelOf } from "./table.ts";

const PIECES_A_GENERATION = 100_000;
/** Games take turns, so that one step's board is unlike the last one's. These are their styles. */
const STYLES = [at.DUEL, at.DUEL, at.DUEL, at.DUEL, at.DUEL, at.SOLO, at.SOLO, at.CLEAR];
const GAMES = 32;
/** The first rate of learning. It falls evenly to nothing. */
const RATE = 0.005;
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
  const table = firstWeights(new Random(seed, PRACTICE_STREAM, 0, 0));
  const state = { table, visits: new Uint32Array(2 * at.ROWS) };
  return {
    unit: "attack in 100 pieces",
    state,
    step: (generation) =>
      learnWith(state, (kernel, adjust) => {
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
      }),
    model: () => modelOf(table),
  };
}

/** Every next piece starts with the same output weights, so that they share the units' meanings. */
function firstWeights(random: Random): Float32Array {
  return Float32Array.from({ length: at.TABLE_LENGTH }, (_, i) => {
    const isOutput = Math.floor(i / at.UNITS) % at.ROWS >= at.OUTPUTS;
    return isOutput
      ? (i % 2 === 0 ? 1 : -1) * OUTPUT_SPREAD
      : (2 * random.fraction() - 1) * INPUT_SPREAD;
  });
}
