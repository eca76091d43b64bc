import { FEATURE_NAMES } from "../../../../agents/features/features.ts";
import { FEATURE_SETS } from "../../../../agents/linear/family.ts";
import { InputError, quote } from "../../../../engine/errors.ts";
import { infoOf, userPath } from "../../../formats/read.ts";
import { didYouMean, folded } from "../../../player/suggest.ts";
import type { ModuleFile } from "../sandbox.ts";

const MODULE = /\.(m?ts|[cm]?js)$/i;

/** A user's module of features, with their names. Plain data. */
export interface FeatureModule extends ModuleFile {
  readonly names: readonly string[];
}

/** What `--features` lists: built-in features in the library's order, and then any module. */
export function parseFeatures(list: string): readonly string[] {
  const words = list.split(",").map((item) => item.trim())
    .flatMap((item) => infoOf(item)?.isFile ? [item] : item.split(/\s+/))
    .filter((word) => word !== "");
  if (words.length === 0) throw new InputError("must name a set, some features or a module");
  const modules = [...new Set(words.filter((word) => MODULE.test(word)))];
  if (modules.length > 1) {
    throw new InputError("takes one module; that one may import the features of others");
  }
  const wanted = words.filter((word) => !MODULE.test(word)).flatMap(featuresNamed);
  return [...FEATURE_NAMES.filter((name) => wanted.includes(name)), ...modules];
}

function featuresNamed(word: string): readonly string[] {
  const name = FEATURE_NAMES.find((name) => folded(name) === folded(word));
  if (name !== undefined) return [name];
  if (Object.hasOwn(FEATURE_SETS, folded(word))) return FEATURE_SETS[folded(word)];
  const advice = didYouMean(word, [...Object.keys(FEATURE_SETS), ...FEATURE_NAMES]);
  throw new InputError(
    `has the unknown name ${quote(word)}; ${advice}, or a module (.ts, .js) for all its features`,
  );
}

/** The module in a parsed list, if it has one. Throws an `InputError` if there is no such file. */
export function moduleIn(list: readonly string[] = []): ModuleFile | undefined {
  const text = list.find((word) => MODULE.test(word));
  if (text === undefined) return undefined;
  if (infoOf(text)?.isFile) return { text, path: userPath(text) };
  throw new InputError(`--features names the module ${quote(text)}, which does not exist`);
}
