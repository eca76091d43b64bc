import { checkWhole, InputError, quote } from "../../engine/errors.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { Cma } from "./cma.ts";
import { crossEntropy } from "./cross_entropy.ts";
import { firstGameOf } from "./linear_learner.ts";
import { runGeneration, type Vector } from "./optimizer.ts";

const METHODS = {
  "cma": (start: Vector, population: number) => new Cma(start.length, population, start),
  "cross-entropy": (start: Vector, population: number) =>
    crossEntropy(start.length, population, start),
};

/** How `optimize` searches. */
export interface OptimizeOptions<Name extends string = string> {
  /**
   * Default `cma`, which is only for a fitness that stays the same when all numbers are multiplied
   * alike, as a linear agent's does. `cross-entropy` takes any, in steps of about 10, down to 2.
   */
  readonly method?: keyof typeof METHODS;
  /** Default 50. */
  readonly generations?: number;
  /** The candidates in a generation. Default 100. */
  readonly population?: number;
  /** Fixes the candidates that are drawn. Default 1. */
  readonly seed?: number;
  /** Told of the middle of the search and its fitness, after each generation. */
  onGeneration?(
    report: { generation: number; weights: Record<Name, number>; fitness: number },
  ): void;
}

/**
 * Searches for the named numbers with the highest fitness, by the optimizers of `train`.
 * @param start The names, and where to begin. All zeros favours no direction.
 * @param fitness Called for one candidate at a time. It may be noisy. Let it play the seed's game
 * of index `game`, and up to 999 after it: rivals then meet the same games, each generation gets new
 * ones, and `bench` plays none of them. `generation` counts from 0.
 */
export async function optimize<Name extends string>(
  start: Readonly<Record<Name, number>>,
  fitness: (
    weights: Record<Name, number>,
    game: number,
    generation: number,
  ) => number | Promise<number>,
  options: OptimizeOptions<Name> = {},
): Promise<Record<Name, number>> {
  const { method = "cma", generations = 50, population = 100, seed = 1 } = options;
  const names = Object.keys(start) as Name[];
  const first = names.map((name) => start[name]);
  if (names.length === 0 || !first.every(Number.isFinite)) {
    throw new InputError(`the start must map names to finite numbers, not ${quote(start)}`);
  }
  if (!Object.hasOwn(METHODS, method)) {
    const allowed = Object.keys(METHODS).join(", ");
    throw new InputError(`unknown method ${quote(method)}; allowed: ${allowed}`);
  }
  checkWhole("generations", generations, 1, 100_000);
  checkWhole("population", population, 10, 10_000);
  checkWhole("seed", seed, 0, MAX_SEED);

  const named = (vector: Vector) =>
    Object.fromEntries(names.map((name, i) => [name, vector[i]])) as Record<Name, number>;
  const optimizer = METHODS[method](Float64Array.from(first), population);
  for (let generation = 0; generation < generations; generation++) {
    const scoreOne = async (vector: Vector): Promise<number> => {
      const score = await fitness(named(vector), firstGameOf(generation), generation);
      if (Number.isFinite(score)) return score;
      throw new InputError(`the fitness must be a finite number, not ${quote(score)}`);
    };
    const scoreAll = async (vectors: readonly Vector[]): Promise<number[]> => {
      const scores = [];
      for (const vector of vectors) scores.push(await scoreOne(vector));
      return scores;
    };
    const score = await runGeneration(
      optimizer,
      { seed, generation, generations },
      scoreAll,
      scoreOne,
    );
    options.onGeneration?.({ generation, weights: named(optimizer.mean), fitness: score });
  }
  // CMA's result is a sum of directions.
  const length = method === "cma" ? Math.hypot(...optimizer.result) : 1;
  return named(optimizer.result.map((value) => value / length));
}
