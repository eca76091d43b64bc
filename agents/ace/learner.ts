import { Random } from "../../engine/random.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import type { Learner, Training, TrainingTask } from "../learn/learner.ts";
import { boost, gradientStep, networkLearner, noise } from "../network/learning.ts";
import { splitGame, STEP } from "../splitting.ts";
import { OUTPUT, ROWS, TABLE_LENGTH, UNITS, WEIGHT_ONE } from "./layout.ts";
import type { Kernel } from "./kernel.ts";
import { Placer } from "./player.ts";
import { NO_SEARCH } from "./search.ts";
import { ValueIteration } from "./value_iteration.ts";
import { network, SimdKernel } from "./simd_kernel.ts";

/** The run that made the shipped weights. */
export const training: Training = { generations: 100, begin: (task) => aceLearner(task) };

const BOARDS_A_GENERATION = 200_000;
/** Games that take turns, so that one step's board is unlike the last one's. */
const GAMES = 256;
/** The first rate of learning. It falls evenly to nothing. */
const RATE = 0.02;
const FIRST_SPREAD = 0.025;
const FIRST_OUTPUT = 0.25;
/** A line that one board in so many selects learns at the plain rate; rarer ones learn faster. */
const USUAL_RARITY = 10;
const MAX_BOOST = 4;

/** Keeps the random numbers of each use apart. */
const Stream = { weights: 11, training: 12, curve: 13 } as const;

/** Learns `ace`'s network from nothing. A board taller than the network's is learned at `ROWS`. */
export function aceLearner(
  { rules, seed, generations }: TrainingTask,
  boards: number = BOARDS_A_GENERATION,
): Learner {
  const ceiling = Math.min(rules.height, ROWS);
  const state = {
    exact: firstWeights(new Random(seed, 0, Stream.weights)),
    visits: new Float64Array(OUTPUT + 1),
    games: new Uint16Array(GAMES * ROWS),
  };
  const games = Array.from(
    { length: GAMES },
    (_, game) => state.games.subarray(game * ROWS, (game + 1) * ROWS),
  );
  const { exact: weights, visits } = state;
  const rateOf = (line: number): number =>
    line === OUTPUT
      ? 1
      : boost(visits[OUTPUT], USUAL_RARITY * Math.fround(visits[line]), MAX_BOOST);
  const adjust = gradientStep(network, { visits, rateOf });
  return networkLearner(network, {
    unit: "lines",
    state,
    weights,
    play(generation, table) {
      const kernel = new SimdKernel(table);
      const random = (stream: number): Random => new Random(seed, generation, stream);
      const training = new ValueIteration(kernel, adjust, ceiling, random(Stream.training));
      for (let i = 0; i < boards; i++) {
        training.step(games[i % GAMES], RATE * (1 - (generation + i / boards) / generations));
      }
      const score = linesPerDeath(kernel, { ...rules, height: ceiling }, random(Stream.curve));
      return { score, pieces: boards };
    },
  });
}

/** A rough estimate, from one split game. */
function linesPerDeath(kernel: Kernel, rules: Rules, random: Random): number {
  const player = new Placer(kernel, NO_SEARCH);
  const { steps, halves: [early, late] } = splitGame(rules, random);
  for (const game of steps) player.playBulk(game, STEP, Infinity);
  return (early.lines + late.lines) / (early.deaths + late.deaths || 1);
}

function firstWeights(random: Random): Float32Array {
  return noise(random, TABLE_LENGTH, FIRST_SPREAD * WEIGHT_ONE).map((weight, i) =>
    i < OUTPUT * UNITS ? weight : (i % 2 === 0 ? -FIRST_OUTPUT : FIRST_OUTPUT) * WEIGHT_ONE
  );
}
