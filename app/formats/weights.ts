import { basename, extname } from "node:path";
import * as v from "valibot";
import type { AgentOptions, BuiltInAgent } from "../../agents/agent.ts";
import { familyOf } from "../../agents/built_in.ts";
import { createAgent } from "../../agents/family.ts";
import { FEATURE_NAMES } from "../../agents/features/features.ts";
import {
  MAX_WEIGHTS_NAME,
  WEIGHTS_FORMAT,
  type WeightsFile,
} from "../../agents/learn/weights_file.ts";
import type { Weights } from "../../agents/linear/evaluator.ts";
import { FAMILIES } from "../../agents/registry.ts";
import { InputError, printable, quote } from "../../engine/errors.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { wholeNumber } from "./check.ts";
import { Document } from "./document.ts";
import { formatUpTo } from "./parsed_by.ts";
import { type DataMistake, isRecord, KEY_RUN_INTO_VALUE, NEEDS_SPACE } from "./tidy.ts";
import { folded } from "../player/suggest.ts";

const MAX_BYTES = 8 * 2 ** 20;

const FINITE = v.pipe(v.number(), v.finite());

/** Checked first, since a newer file may differ in any other key. */
const VERSIONED = v.object({ format: formatUpTo(WEIGHTS_FORMAT) });

const HEADER = {
  format: v.optional(v.number(), 1),
  name: v.optional(v.pipe(v.string(), v.nonEmpty(), v.maxLength(MAX_WEIGHTS_NAME))),
  source: v.optional(v.string()),
  trained: v.optional(v.strictObject({
    command: v.string(),
    seed: wholeNumber(0, MAX_SEED),
    generations: v.number(),
    score: v.optional(v.strictObject({
      command: v.string(),
      games: v.number(),
      capped: v.number(),
      unit: v.string(),
      mean: FINITE,
      ci95: v.array(FINITE),
    })),
  })),
};

const NAME_A_FEATURE = `name at least one feature with its weight, as in "holes: -4". ` +
  `Allowed: ${FEATURE_NAMES.join(", ")}`;
const NO_FEATURE: DataMistake = { path: ["weights"], message: `weights: ${NAME_A_FEATURE}` };

/** Weights of the built-in features and of these of a user's. */
function weightsSchema(own: readonly string[]): v.GenericSchema<Weights<string>> {
  return v.pipe(
    v.record(v.picklist([...FEATURE_NAMES, ...own]), FINITE),
    v.check((weights) => Object.keys(weights).length > 0, NAME_A_FEATURE),
  );
}

const LEARNED = v.strictObject({
  ...HEADER,
  kind: v.picklist(FAMILIES.flatMap(({ kind }) => kind ?? [])),
  tables: v.record(
    v.string(),
    v.strictObject({ scale: FINITE, rows: v.optional(v.string()), data: v.string() }),
  ),
});

/** The agent of a weights file. Throws an `InputError` that names the file, the line and the key. */
export async function loadWeights(path: string, options: AgentOptions = {}): Promise<BuiltInAgent> {
  const file = await readWeights(path);
  const { lookahead = 0 } = options;
  try {
    if (lookahead > 0 && "kind" in file) {
      throw new InputError(
        `only linear weights take +${lookahead}; for ${file.kind}, use --effort`,
      );
    }
    return await createAgent(familyOf(file), nameWith(file.name, lookahead), file, options);
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`${printable(path)}: ${error.message}`)
      : error;
  }
}

/** The name of a file's agent when it looks ahead, as in `mine+1`. */
export function nameWith(name: string, lookahead: number): string {
  return lookahead > 0 ? `${name}+${lookahead}` : name;
}

/** The checked contents of a weights file, which may also weigh a user's features of these names. */
export async function readWeights(path: string, own?: readonly string[]): Promise<WeightsFile> {
  return checkWeights(await Document.read(path, MAX_BYTES), basename(path, extname(path)), own);
}

/** The checked contents of a document, called `name` unless it says otherwise. */
export function checkWeights(
  document: Document,
  name: string,
  own: readonly string[] = [],
): WeightsFile {
  if (!isRecord(document.data)) throw document.error([NO_FEATURE]);
  const { format = 1 } = document.check(VERSIONED);
  const entries = Object.entries(document.data);
  const body = new Map(entries.map(([key, value]) => [folded(key), value]));
  for (const key of Object.keys(HEADER)) body.delete(key);
  const isLearned = body.has("kind") || body.has("tables");
  const weights = weightsSchema(own);
  const table = body.get("weights");
  const hasTable = isRecord(table) || typeof table === "string" && KEY_RUN_INTO_VALUE.test(table);
  if (!isLearned && !hasTable) {
    if (body.size === 0 || body.has("weights")) throw document.error([NO_FEATURE]);
    // A table under an unknown key is more likely a misspelt `weights` than a feature.
    if (![...body.values()].some(isRecord)) {
      return { format, name, weights: bareWeights(document, weights) };
    }
  }
  const checked = document.inspect(isLearned ? LEARNED : v.strictObject({ ...HEADER, weights }));
  if (checked.ok) return { ...checked.data, name: checked.data.name ?? name };
  throw document.error(
    checked.mistakes.map((mistake) =>
      mistake.path.length === 2 && !isLearned && mistake.path[0] === "weights"
        ? advised(mistake)
        : mistake
    ).slice(0, 1),
  );
}

/** The weights of a file that holds nothing else. */
function bareWeights(
  document: Document,
  schema: v.GenericSchema<Weights<string>>,
): Weights<string> {
  const checked = document.inspect(schema);
  if (checked.ok) return checked.data;
  const isOwn = ({ path }: DataMistake): boolean => !Object.hasOwn(HEADER, folded(path[0]));
  const { path } = checked.mistakes[0];
  const message = `beside ${quote(path[0])}, the features must stand under "weights:"`;
  throw document.error([advised(checked.mistakes.find(isOwn) ?? { path, message })]);
}

/** An unknown feature may be the user's own, from a module that was not named. */
function advised({ path, message }: DataMistake): DataMistake {
  const advice = "; for a feature of your own, name its module with --features";
  return {
    path,
    message: message.startsWith("unknown key") && !message.endsWith(NEEDS_SPACE)
      ? message + advice
      : message,
  };
}
