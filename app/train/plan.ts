import { basename, extname } from "node:path";
import { widthOf } from "../../engine/rules/rules.ts";
import { checkScope, defaultCap } from "../../agents/family.ts";
import type { Training, TrainingTask } from "../../agents/learn/learner.ts";
import { PRACTICE_HEIGHT } from "../../agents/learn/linear_learner.ts";
import { MAX_WEIGHTS_NAME } from "../../agents/learn/weights_file.ts";
import { InputError, quote } from "../../engine/errors.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { BATCH_DEFAULTS, BATCH_OPTIONS } from "../cli/batch_options.ts";
import { resolveGame } from "../cli/resolve_game.ts";
import { commandLine, optionWords } from "../cli/words.ts";
import { type FeatureModule, moduleIn } from "../plugins/modules/features/option.ts";
import { loadStartingFiles } from "./inputs.ts";
import {
  LEARNING_OPTIONS,
  LINEAR_OPTIONS,
  METHODS,
  TRAIN_OPTIONS,
  type TrainValues,
} from "./options.ts";

/** Games for a final score: many where they are short, few where they are long or slow. */
const TEST_GAMES = { many: 2000, few: 100 };

/** A run of `train`, with every default filled in. */
export interface TrainingPlan {
  /** The game that the weights are for. */
  readonly task: TrainingTask;
  readonly training: Training;
  /** The module of the user's features, if any are learned. */
  readonly module?: FeatureModule;
  /** Gives the same weights again, wherever they are written. */
  readonly command: string;
  /** Gives the final score again. */
  readonly testCommand: string;
  readonly testGames: number;
  /** The agent's name, and its file. */
  readonly name: string;
  readonly out: string;
}

/**
 * The run that the options ask for. Throws an `InputError` if they do not fit together.
 * @param stored The command of the run that is being resumed, if one is.
 */
export async function makeTrainingPlan(
  given: TrainValues,
  stored?: readonly string[],
): Promise<TrainingPlan> {
  const { seed = BATCH_DEFAULTS.seed, out } = given;
  if (extname(out).toLowerCase() !== ".json") {
    throw new InputError(`--out ${quote(out)} must end in .json, so that --agent takes it`);
  }
  const defaults = { ...BATCH_DEFAULTS, options: TRAIN_OPTIONS, stored };
  const { setup, limits, values } = await resolveGame(given, defaults, (rules) => {
    const { name, family } = methodFor(rules, given);
    return [{ name, family, lookahead: 0, hasOwnFeatures: moduleIn(given.features) !== undefined }];
  });
  const { rules } = setup;
  const { name: method, family, prepare, searches, scope } = methodFor(rules, given);
  checkScope(scope, rules, `--method ${method} cannot learn`);
  const { module, fingerprint, ...inputs } = await loadStartingFiles(given, family, widthOf(rules));
  const training = await prepare(rules, { ...given, ...inputs });
  const { generations = training.generations } = given;
  const features = training.search?.features.filter((name) => !module?.names.includes(name))
    .concat(module?.text ?? []);
  const settled = { ...training.search, features, from: given.from, method, generations, seed };
  const learning = optionWords(LEARNING_OPTIONS, settled);
  const isShort = searches && rules.height <= PRACTICE_HEIGHT && defaultCap(rules) === null;
  const { testGames = isShort ? TEST_GAMES.many : TEST_GAMES.few } = given;
  const own = module === undefined ? [] : ["--features", module.text];
  const test = ["--agent", out, ...own, "--games", `${testGames}`, "--seed", `${seed}`];
  const task = { ...setup, limits, seed, generations, ...fingerprint && { inputs: fingerprint } };
  return {
    task,
    training,
    module,
    command: commandLine(["train", ...optionWords(BATCH_OPTIONS, values), ...learning]),
    testCommand: commandLine(["bench", ...test, ...optionWords(BATCH_OPTIONS, values)]),
    testGames,
    name: basename(out, extname(out)).slice(0, MAX_WEIGHTS_NAME),
    out,
  };
}

/** The method that is named, or else the usual one of those that take all the given options. */
function methodFor(rules: Rules, values: TrainValues): (typeof METHODS)[number] {
  const mustSearch = optionWords(LINEAR_OPTIONS, values).length > 0;
  return METHODS.find(({ name }) => name === values.method) ??
    METHODS.findLast(({ searches, usualFor }) => (searches || !mustSearch) && usualFor?.(rules))!;
}
