import type { Family } from "../../agents/family.ts";
import { FEATURE_NAMES } from "../../agents/features/features.ts";
import type { TrainingInputs } from "../../agents/learn/learner.ts";
import type { Model, ValueModel } from "../../agents/learn/weights_file.ts";
import type { Weights } from "../../agents/linear/evaluator.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { InputError, quote } from "../../engine/errors.ts";
import { type FeatureModule, moduleIn } from "../plugins/modules/features/option.ts";
import { openFeatures } from "../plugins/options.ts";
import { naming } from "../player/errors.ts";
import { digest } from "../../engine/digest.ts";
import type { TrainValues } from "./options.ts";

/** What `--features` and `--from` give a method. */
export interface StartingFiles extends TrainingInputs {
  /** The names of all features to learn, or undefined for the usual ones. */
  readonly features?: readonly string[];
  readonly module?: FeatureModule;
  /** Changes with the module and the first weights. Left out if there are neither. */
  readonly fingerprint?: string;
}

/** Loads the module and the weights that the options name. */
export async function loadStartingFiles(
  { features: listed, from, moveTimeout }: TrainValues,
  { kind }: Family,
  width: number,
): Promise<StartingFiles> {
  if (kind !== undefined && from !== undefined) {
    const network = await naming("--from", networkOf(from, kind));
    return { network, fingerprint: digest(network.tables) };
  }
  const own = await ownFeaturesIn(listed, width, moveTimeout);
  if (own === undefined && from === undefined) return { features: listed };
  const ownNames = own?.module.names ?? [];
  const start = from === undefined ? undefined : await naming("--from", weightsOf(from, ownNames));
  const builtIn = FEATURE_NAMES.filter((name) => listed?.includes(name) || name in (start ?? {}));
  const fingerprint = digest([own?.fingerprint, start]);
  return { ...own, features: [...builtIn, ...ownNames], start, fingerprint };
}

async function ownFeaturesIn(
  listed: readonly string[] | undefined,
  width: number,
  moveTimeoutMs?: number,
) {
  const file = moduleIn(listed);
  if (file === undefined) return undefined;
  const { fingerprintOfModule } = await import("../plugins/fingerprint.ts");
  await using features = await openFeatures(file, { moveTimeoutMs });
  return {
    module: features.module,
    ownSpreads: await features.spreads(width),
    fingerprint: await fingerprintOfModule(file.path),
  };
}

async function weightsOf(source: string, own: readonly string[]): Promise<Weights<string>> {
  const model = await modelOf(source, own);
  if (model !== undefined && "weights" in model) return model.weights;
  throw new InputError(`${quote(source)} has no linear weights to start from`);
}

async function networkOf(source: string, kind: string): Promise<ValueModel> {
  const model = await modelOf(source, []);
  if (model !== undefined && "tables" in model && model.kind === kind) return model;
  throw new InputError(`${quote(source)} has no ${kind} network to start from`);
}

async function modelOf(source: string, own: readonly string[]): Promise<Model | undefined> {
  const spec = (await import("../plugins/spec.ts")).resolveAgent(source);
  if ("lookahead" in spec && spec.lookahead > 0) {
    throw new InputError(`training looks no piece ahead, so leave out +${spec.lookahead}`);
  }
  if (spec.kind === "builtIn") return await BUILT_IN_AGENTS[spec.name].model();
  if (spec.kind !== "weights") return undefined;
  return await (await import("../formats/weights.ts")).readWeights(spec.path, own);
}
