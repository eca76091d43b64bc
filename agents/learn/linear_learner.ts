import { hasFrames } from "../../engine/rules/rules.ts";
import { FEATURES } from "../features/features.ts";
import type { Weights } from "../linear/linear.ts";
import type { Fitness, GenerationResult, Learner, TrainingTask } from "./learner.ts";
import { type Optimizer, runGeneration, type Vector } from "./optimizer.ts";

/** The most games that a vector may play in one generation. */
export const MAX_GAMES_EACH = 1000;

/** The tallest board on which good weights lose often enough to be told apart. */
export const PRACTICE_HEIGHT = 10;

/** Training plays a seed's games from this index on, which no benchmark reaches. */
const FIRST_GAME = 2 ** 31;
/** The games that give a point of the learning curve. */
const CURVE_GAMES = 30;
/** Weights are scaled until the largest is this, and rounded to `DECIMALS`. */
const LARGEST_WEIGHT = 10;
const DECIMALS = 3;
/** A user's feature may be so large that its weight is tiny, so that is rounded to digits. */
const OWN_DIGITS = 4;

/** The index of a generation's first game. The `MAX_GAMES_EACH` from there on are its own. */
export function firstGameOf(generation: number): number {
  return FIRST_GAME + generation * (MAX_GAMES_EACH + CURVE_GAMES);
}

/** How to search for linear weights. */
export interface LinearSearch {
  readonly features: readonly string[];
  /** The scale of each feature: its weight is the optimizer's number divided by this. */
  readonly units: readonly number[];
  readonly optimizer: Optimizer;
  /** The games that each vector plays, given the share of the run done after this generation. */
  gamesAt(progress: number): number;
}

/** Learns a linear agent's weights by playing whole games. */
export function linearLearner(
  { rules, seed, generations }: TrainingTask,
  { features, units, optimizer, gamesAt }: LinearSearch,
  fitness: Fitness,
): Learner {
  const named = (vector: Vector): Weights<string> =>
    weightsOf(features, vector.map((value, i) => value / units[i]));
  return {
    unit: hasFrames(rules) ? "points" : "lines",
    state: optimizer.state,
    async step(generation): Promise<GenerationResult> {
      const first = firstGameOf(generation);
      const count = gamesAt((generation + 1) / generations);
      let pieces = 0;
      const play = async (vectors: readonly Vector[], first: number, count: number) => {
        const results = await fitness(vectors.map(named), { first, count });
        for (const result of results) pieces += result.pieces;
        return results.map(({ score }) => score);
      };
      const score = await runGeneration(
        optimizer,
        { seed, generation, generations },
        (vectors) => play(vectors, first, count),
        async (mean) => (await play([mean], first + count, CURVE_GAMES))[0],
      );
      return { score, pieces };
    },
    model: () => ({ weights: named(optimizer.result) }),
  };
}

function weightsOf(features: readonly string[], vector: Vector): Weights<string> {
  const scale = LARGEST_WEIGHT / (Math.max(...vector.map(Math.abs)) || 1);
  const rounded = (name: string, weight: number): number =>
    Number(name in FEATURES ? weight.toFixed(DECIMALS) : weight.toPrecision(OWN_DIGITS));
  return Object.fromEntries(features.map((name, i) => [name, rounded(name, vector[i] * scale)]));
}
