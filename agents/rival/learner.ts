import { Random } from "../../engine/random.ts";
import type { Learner, Training, TrainingTask } from "../learn/learner.ts";
import { boost, gradientStep, networkLearner, noise } from "../network/learning.ts";
import { firstOutput } from "./inputs.ts";
import * as at from "./layout.ts";
import { PracticeGame } from "./practice.ts";
import { network, SimdKernel } from "./simd_kernel.ts";

const PIECES_A_GENERATION = 100_000;
/** Games take turns, so that one step's board is unlike the last one's. These are their styles. */
const STYLES = [at.DUEL, at.DUEL, at.DUEL, at.DUEL, at.SOLO, at.FOUR_WIDE, at.FOUR_WIDE, at.CLEAR];
const GAMES = 32;
/** The first rate of learning. It falls evenly to nothing. */
const RATE = 0.0035;
/** An input that is rarely on learns up to this many times as fast. */
const MAX_BOOST = 4;
/** An input that is on in fewer than one of so many steps learns too little to be worth storing. */
const RAREST_INPUT = 20_000;
/** How far the first weights lie from zero, at most. */
const INPUT_SPREAD = 0.03;
const OUTPUT_SPREAD = 0.25;
const FIRST_OUTPUTS = [at.SOLO, at.CLEAR, at.FOUR_WIDE].map(firstOutput);
/** Keeps practice games apart from every game that a seed and an index name. */
const PRACTICE_STREAM = 0x72697661;

/** Its length is that of the run which made the shipped weights. */
export const training: Training = { generations: 150, begin: (task) => rivalLearner(task) };

/** Learns `rival`'s networks from nothing. The curve is the attack a piece of its solo games. */
export function rivalLearner(
  { seed, generations }: Pick<TrainingTask, "seed" | "generations">,
  pieces: number = PIECES_A_GENERATION,
): Learner {
  const weights = firstWeights(new Random(seed, PRACTICE_STREAM, 0, 0));
  const visits = new Uint32Array(at.ALL_ROWS);
  const rates = new Float32Array(at.ALL_ROWS);
  const adjust = gradientStep(network, { visits, rateOf: (row) => rates[row] });
  return networkLearner(network, {
    unit: "attack in 100 pieces",
    state: { weights, visits },
    weights,
    keptRows() {
      const steps = networkSteps(visits);
      return (row) => visits[row] * RAREST_INPUT >= steps(row);
    },
    play(generation, table) {
      rates.set(rowRates(visits));
      const kernel = new SimdKernel(table);
      const random = new Random(seed, PRACTICE_STREAM, generation, 1);
      const games = Array.from(
        { length: GAMES },
        (_, game) => new PracticeGame(kernel, adjust, random, STYLES[game % STYLES.length]),
      );
      for (let i = 0, turn = 0; i < pieces; turn++) {
        i += games[turn % GAMES].step(RATE * (1 - (generation + i / pieces) / generations));
      }
      const solo = games.filter(({ style }) => style === at.SOLO);
      const attack = solo.reduce((sum, game) => sum + game.attack, 0);
      return { score: 100 * attack / (solo[0].placed * solo.length), pieces };
    },
  });
}

/** The factor on each row's steps. */
function rowRates(visits: Uint32Array): Float32Array {
  const steps = networkSteps(visits);
  return Float32Array.from(
    visits,
    (count, row) => isOutput(row) ? 1 : boost(steps(row) + 1, count + 1, MAX_BOOST),
  );
}

/** For each row, the steps that its network has taken. The output rows together count them all. */
function networkSteps(visits: Uint32Array): (row: number) => number {
  const [attack, race, fourWide] = FIRST_OUTPUTS.map((first) =>
    visits.subarray(first, first + at.UNKNOWN + 1).reduce((sum, count) => sum + count, 0)
  );
  return (row) => row >= at.ROWS && row < 2 * at.ROWS ? race : attack + fourWide;
}

function isOutput(row: number): boolean {
  return FIRST_OUTPUTS.some((first) => row >= first && row <= first + at.UNKNOWN);
}

/** Every next piece starts with the same output weights, so that they share the units' meanings. */
function firstWeights(random: Random): Float32Array {
  return noise(random, at.ALL_ROWS * at.UNITS, INPUT_SPREAD * at.WEIGHT_ONE).map((weight, i) =>
    isOutput(Math.floor(i / at.UNITS))
      ? (i % 2 === 0 ? 1 : -1) * OUTPUT_SPREAD * at.WEIGHT_ONE
      : weight
  );
}
