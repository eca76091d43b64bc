import { WIDTH } from "../../engine/board.ts";
import { Random } from "../../engine/random.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import type { Learner, Training, TrainingTask } from "../learn/learner.ts";
import type { ValueModel } from "../learn/weights_file.ts";
import { gradientStep, networkLearner, noise } from "../network/learning.ts";
import { BASICS, Curriculum, FINISH, POLISH } from "./curriculum.ts";
import { isPolished, type Kernel, weightsOf } from "./kernel.ts";
import * as at from "./layout.ts";
import { FRACTION_BITS, HEIGHT_ROWS, HEIGHTS, OUTPUT_ROWS, PACES, UNITS } from "./layout.ts";
import { PIECES } from "./ply.ts";
import { TdLearning } from "./td_learning.ts";
import { simdKernel } from "./simd_kernel.ts";

/** The length of a run from nothing, and of one that goes on from a network. */
const GENERATIONS = { basics: 400, polish: 70 };

/** The run that comes next for this network, or the first one. */
export function trainingFrom(network?: ValueModel): Training {
  return {
    generations: network ? GENERATIONS.polish : GENERATIONS.basics,
    begin: (task) => maxoutLearner(task, simdKernel, PIECES_A_GENERATION, network),
  };
}

const PIECES_A_GENERATION = 2 ** 18;
/** The random stream of training games, which no seed and game index can reproduce. */
const TRAINING_STREAM = 0x6d61786f;

/** The learning rate at the start. It halves over the first three times this many generations. */
const FIRST_RATE = 0.17;
const SETTLING_GENERATIONS = 20;
const FIRST_POLISH_RATE = 0.07;
/** The output layer's share of the learning rate. */
const OUTPUT_RATE = 0.012;
/** A row in use for this share of positions learns at the plain rate; rarer ones learn faster. */
const USUAL_SHARE = 0.01;
const MAX_BOOST = 3;

/** How far the first weights lie from zero, at most. The rest start at zero. */
const HEIGHT_SPREAD = 0.035;
const OUTPUT_SPREAD = 0.06;
const PIECE_SPREAD = 0.045;

/** The three runs that make a network. `stream` keeps their games apart. */
const RUNS = {
  basics: { course: BASICS, stream: 1, rateAt: basicRate },
  polish: { course: POLISH, stream: 2, rateAt: polishRate },
  finish: { course: FINISH, stream: 3, rateAt: polishRate },
};

/**
 * Temporal-difference learning of `maxout`'s network, from nothing or from the network `from`.
 * One network learns every level, tap speed and reaction time, so the task's own
 * level and limits play no part.
 */
export function maxoutLearner(
  { rules, seed, generations }: TrainingTask,
  kernel: Kernel = simdKernel,
  pieces = PIECES_A_GENERATION,
  from?: ValueModel,
): Learner {
  const weights = from
    ? Float32Array.from(weightsOf(from))
    : firstWeights(new Random(seed, TRAINING_STREAM, 0, 0));
  const visits = new Int32Array(weights.length / UNITS);
  const { course, stream, rateAt } =
    RUNS[!from ? "basics" : isPolished(from) ? "finish" : "polish"];
  return networkLearner(kernel.network, {
    unit: "% tetrises",
    state: { weights, visits },
    weights,
    play(generation) {
      const rates = rowRates(visits, generation * pieces);
      const training = new TdLearning(
        kernel,
        gradientStep(kernel.network, { visits, rateOf: (row) => rates[row], rounded: true }),
        new Curriculum(rules as FrameRules, course),
        new Random(seed, TRAINING_STREAM, generation, stream),
      );
      training.play(pieces, rateAt(generation, generations));
      return { score: 100 * training.tetrisLines / Math.max(training.lines, 1), pieces };
    },
  });
}

/** Falls evenly to nothing. */
function polishRate(generation: number, generations: number): number {
  return FIRST_POLISH_RATE * (generations - generation) / generations;
}

/** Falls slowly for a quarter of the generations, then steeply, and fades out over the last third. */
function basicRate(generation: number, generations: number): number {
  const percent = generations / 100;
  const steep = (80 * percent - generation) / (56 * percent);
  const fading = 0.8 * (1 - generation / generations);
  const left = Math.min(Math.max(steep, fading), 1);
  return left * FIRST_RATE / Math.sqrt(1 + generation / SETTLING_GENERATIONS);
}

function rowRates(visits: Int32Array, positions: number): Float32Array {
  return Float32Array.from(visits, (count, row) => {
    if (row >= OUTPUT_ROWS && row < at.HANDICAP_ROWS) return OUTPUT_RATE;
    // Square roots are exact on every platform, and other powers are not.
    return Math.min(Math.sqrt(Math.sqrt((USUAL_SHARE * positions + 1) / (count + 1))), MAX_BOOST);
  });
}

/** Every pace and phase starts alike, so that they come to share the hidden units' meanings. */
function firstWeights(random: Random): Float32Array {
  const drawn = (rows: number, spread: number): Float32Array =>
    noise(random, rows * UNITS, spread * 2 ** FRACTION_BITS);
  const weights = new Float32Array(at.BASIC_ROWS * UNITS);
  const heights = drawn(WIDTH * HEIGHTS, HEIGHT_SPREAD);
  for (let pace = 0; pace < PACES; pace++) {
    weights.set(heights, HEIGHT_ROWS * UNITS + pace * heights.length);
  }
  const shared = drawn(1, OUTPUT_SPREAD);
  const outputs = drawn(PIECES, PIECE_SPREAD).map((own, i) => own + shared[i % UNITS]);
  for (let row = OUTPUT_ROWS; row < at.BASIC_ROWS; row += PIECES) weights.set(outputs, row * UNITS);
  return weights;
}
