import { hasFrames, type Rules, widthOf } from "../../engine/rules/rules.ts";
import { FEATURE_NAMES, type FeatureName } from "../features/features.ts";
import { Cma } from "../learn/cma.ts";
import { crossEntropy } from "../learn/cross_entropy.ts";
import type { SearchOptions, Training, TrainingInputs } from "../learn/learner.ts";
import { linearLearner, type LinearSearch, PRACTICE_HEIGHT } from "../learn/linear_learner.ts";
import { spreadsOf } from "../learn/spreads.ts";

type OptimizerName = keyof typeof DEFAULTS;

/**
 * A move under frame rules costs as much as a few hundred drops, so those runs play fewer games.
 */
const DEFAULTS = {
  cma: {
    drops: { generations: 120, population: 100, games: 8 },
    frames: { generations: 25, population: 40, games: 4 },
  },
  crossEntropy: {
    drops: { generations: 50, population: 100, games: 1 },
    frames: { generations: 25, population: 100, games: 1 },
  },
};

/** Cross-entropy's steps have a fixed size, so given weights are scaled to stand out from them. */
const LARGEST_FIRST_MEAN = 50;

/** The search for linear weights that the user asked for, with its defaults filled in. */
export function linearTraining(
  name: OptimizerName,
  rules: Rules,
  asked: Partial<SearchOptions> & Pick<SearchOptions, "features"> & TrainingInputs,
): Training {
  const defaults = DEFAULTS[name][hasFrames(rules) ? "frames" : "drops"];
  const { features, population = defaults.population } = asked;
  const practiceHeight = practiceHeightFor(rules, asked.practiceHeight);
  const search = { features, population, games: asked.games ?? defaults.games, practiceHeight };
  return {
    generations: defaults.generations,
    search,
    begin(task, fitnessFor) {
      const practice = { ...task, rules: { ...rules, height: practiceHeight ?? rules.height } };
      const method = linearSearch(name, search, asked, widthOf(rules));
      return linearLearner(practice, method, fitnessFor(practice));
    },
  };
}

function linearSearch(
  name: OptimizerName,
  { features, population, games }: SearchOptions,
  { start = {}, ownSpreads = {} }: TrainingInputs,
  width: number,
): LinearSearch {
  const first = Float64Array.from(features, (feature) => start[feature] ?? 0);
  if (name === "crossEntropy") {
    const largest = Math.max(...first.map(Math.abs)) || 1;
    const mean = first.map((weight) => weight / largest * LARGEST_FIRST_MEAN);
    const optimizer = crossEntropy(features.length, population, mean);
    return { features, units: features.map(() => 1), optimizer, gamesAt: () => games };
  }
  const builtIn = spreadsOf(FEATURE_NAMES, width);
  const units = features.map((feature) =>
    ownSpreads[feature] ?? builtIn[FEATURE_NAMES.indexOf(feature as FeatureName)]
  );
  return {
    features,
    units,
    optimizer: new Cma(features.length, population, first.map((weight, i) => weight * units[i])),
    // Early vectors differ so much that a game or two can rank them.
    gamesAt: (progress) => Math.ceil(games * progress),
  };
}

function practiceHeightFor(rules: Rules, asked: number | undefined): number | undefined {
  if (hasFrames(rules)) return undefined;
  return asked ?? (rules.height > PRACTICE_HEIGHT ? PRACTICE_HEIGHT : undefined);
}
