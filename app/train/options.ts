import type { Method } from "../../agents/learn/learner.ts";
import { MAX_GAMES_EACH, PRACTICE_HEIGHT } from "../../agents/learn/linear_learner.ts";
import { FEATURE_SETS } from "../../agents/linear/family.ts";
import { FAMILIES } from "../../agents/registry.ts";
import { HEIGHT_RANGE } from "../../engine/rules/rules.ts";
import { type Where, WITHOUT_FRAMES } from "../../engine/where.ts";
import { BATCH_DEFAULTS, BATCH_OPTIONS, WORKERS_OPTION } from "../cli/batch_options.ts";
import type { Values } from "../cli/command.ts";
import { SEED_OPTION } from "../cli/game_options.ts";
import { choice, integer, text, toggle, valued, withDefault } from "../cli/options.ts";
import { type Facts, only } from "../cli/where.ts";
import { parseFeatures } from "../plugins/modules/features/option.ts";
import { TIME_OPTIONS } from "../plugins/time_options.ts";

/** The ways to learn, each with its name and the family that it learns. */
export const METHODS = FAMILIES.flatMap((family) =>
  Object.entries(family.methods ?? {}).map(([name, method]) => ({ ...method, name, family }))
);

/** Wherever `--method` is left open, or names one of the methods that pass this test. */
function forMethods(takes: (method: Method) => boolean | undefined): Where<Facts> {
  const names = METHODS.filter(takes).map(({ name }) => name);
  return {
    place: new Intl.ListFormat("en-GB").format(names),
    obstacle({ flags }) {
      const named = flags.get("--method");
      return named !== undefined && !names.includes(`${named}`) && `--method ${named}`;
    },
  };
}

const SEARCHES = forMethods(({ searches }) => searches);

/** The options of the methods that search for linear weights. */
export const LINEAR_OPTIONS = {
  features: only(
    valued(
      "--features <set>",
      `features, sets and a module of your own, with commas; the sets are ${
        Object.keys(FEATURE_SETS).join(", ")
      } ` +
        "(default: dt)",
      parseFeatures,
    ),
    SEARCHES,
  ),
  from: only(
    text(
      "--from <file>",
      "start from this file's or built-in agent's weights; with --method maxout, polish them",
    ),
    forMethods(({ searches, polishes }) => searches || polishes),
  ),
  population: only(
    integer("--population <n>", "vectors in a generation", { min: 10, max: 10_000 }),
    SEARCHES,
  ),
  games: only(
    integer("--games <n>", "games for each vector; cma starts with fewer", {
      min: 1,
      max: MAX_GAMES_EACH,
    }),
    SEARCHES,
  ),
  practiceHeight: only(
    integer(
      "--practice-height <n>",
      `the rows of the board to learn on (default: --height, but at most ${PRACTICE_HEIGHT})`,
      HEIGHT_RANGE,
    ),
    SEARCHES,
    WITHOUT_FRAMES,
  ),
};

/** The options that, with those of the game, decide the weights. */
export const LEARNING_OPTIONS = {
  method: choice(
    "--method <name>",
    "how to learn (default: the usual method for the rules)",
    METHODS.map(({ name }) => name),
  ),
  ...LINEAR_OPTIONS,
  generations: integer("--generations <n>", "the length of the run", { min: 1, max: 100_000 }),
  seed: { ...SEED_OPTION, help: `fixes the whole run (default: ${BATCH_DEFAULTS.seed})` },
};

/** Every option of `train`. */
export const TRAIN_OPTIONS = {
  ...BATCH_OPTIONS,
  ...LEARNING_OPTIONS,
  testGames: integer("--test-games <n>", "fresh games for the final score, or 0 for none", {
    min: 0,
    max: 1_000_000,
  }),
  moveTimeout: TIME_OPTIONS.moveTimeout,
  out: withDefault(text("--out <file>", "the weights file to write"), "weights.json"),
  resume: toggle("--resume", "go on from the checkpoint beside --out, if there is one"),
  force: toggle("--force", "replace the weights file, and without --resume its checkpoint"),
  workers: WORKERS_OPTION,
  json: toggle("--json", "print the result as JSON"),
};

/** The checked options of `train`. */
export type TrainValues = Values<typeof TRAIN_OPTIONS>;
