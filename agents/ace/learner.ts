import { Random } from "../../engine/random.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import type { Learner, Training, TrainingTask } from "../learn/learner.ts";
import { splitGame, STEP } from "../splitting.ts";
import { OUTPUT, ROWS, TABLE_LENGTH, UNITS, WEIGHT_ONE } from "./layout.ts";
import type { Network } from "./network.ts";
import { Player } from "./player.ts";
import { NO_SEARCH } from "./search.ts";
import { ValueIteration } from "./value_iteration.ts";
import { tune } from "./simd_network.ts";
import { modelOf } from "./table.ts";

/** The run that made the shipped weights. */
export const training: Training = { generations: 100, begin: (task) => aceLearner(task) };

const BOARDS_A_GENERATION = 200_000;
/** Games that take turns, so that one step's board is unlike the last one's. */
const GAMES = 256;
/** The first rate of learning. It falls evenly to nothing. */
const RATE = 0.02;
const FIRST_SPREAD = 0.05;
const FIRST_OUTPUT = 0.25;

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
  return {
    unit: "lines",
    state,
    step: (generation) =>
      tune(state, (network, adjust) => {
        const random = (stream: number): Random => new Random(seed, generation, stream);
        const training = new ValueIteration(network, adjust, ceiling, random(Stream.training));
        for (let i = 0; i < boards; i++) {
          training.step(games[i % GAMES], RATE * (1 - (generation + i / boards) / generations));
        }
        const score = linesPerDeath(network, { ...rules, height: ceiling }, random(Stream.curve));
        return { score, pieces: boards };
      }),
    model: () => modelOf(state.exact),
  };
}

/** A rough estimate, from one split game. */
function linesPerDeath(network: Network, rules: Rules, random: Random): number {
  const player = new Player(network, NO_SEARCH);
  const { steps, halves: [early, late] } = splitGame(rules, random);
  for (const game of steps) player.playBulk(game, STEP, Infinity);
  return (early.lines + late.lines) / (early.deaths + late.deaths || 1);
}

function firstWeights(random: Random): Float32Array {
  return Float32Array.from({ length: TABLE_LENGTH }, (_, i) => {
    if (i < OUTPUT * UNITS) return (random.fraction() - 0.5) * FIRST_SPREAD * WEIGHT_ONE;
    return (i % 2 === 0 ? -FIRST_OUTPUT : FIRST_OUTPUT) * WEIGHT_ONE;
  });
}
