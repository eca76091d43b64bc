import { dirname, isAbsolute, join, parse } from "node:path";
import * as v from "valibot";
import { Document as YamlDocument, visit } from "yaml";
import { WIDTH } from "../../engine/board.ts";
import { digest } from "../../engine/digest.ts";
import { printable, quote } from "../../engine/errors.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import { RULE_SETS } from "../../engine/rules/builtin.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { USUAL_ATTACK } from "../../engine/versus/attack.ts";
import { USUAL_GARBAGE } from "../../engine/versus/garbage.ts";
import { folded } from "../player/suggest.ts";
import { Document } from "./document.ts";
import { formatUpTo } from "./parsed_by.ts";
import { infoOf, userPath } from "./read.ts";
import { builtInRules, knownRules, looksLikePath } from "./rule_names.ts";
import { MAX_RULES_NAME, SCHEMA_BY_STEP } from "./rules_schema.ts";
import { isRecord } from "./tidy.ts";

const FORMAT = 1;
const MAX_BYTES = 64 * 1024;
const MAX_CHAIN = 16;
/** The keys that identify the built-in set, which a rule file cannot change. */
const FIXED_KEYS = ["step", "rotation", "firstLevel"];
/** The keys that rules leave out while they have these values. */
const UNSTATED: Readonly<Record<Rules["step"], Record<string, unknown>>> = {
  standard: { attack: USUAL_ATTACK, garbage: USUAL_GARBAGE },
  cartridge: { doubleSpeedLevel: null },
  placement: { width: WIDTH, pieces: PIECE_KINDS.join("") },
};

const HEAD = {
  format: formatUpTo(FORMAT),
  extends: v.pipe(v.string(), v.minLength(1)),
};

/** Prepares a built-in set before it is used, or before a rule file changes it. */
export type RulesTransform = (rules: Rules) => Rules;

/** Reads a rule file, and those that it extends. */
export function loadRuleFile(path: string, prepare: RulesTransform): Promise<Rules> {
  return load(path, prepare, []);
}

/** The rules written out whole, as a rule file that needs no other. */
export function formatRuleFile(rules: Rules): string {
  const base = Object.values(RULE_SETS).find((set) => isSameGame(set, rules))!;
  // A built-in name is left out, so that an edited copy is named after its file.
  const entries = Object.keys(changeableEntries(base))
    .filter((key) => key !== "name" || !Object.hasOwn(RULE_SETS, rules.name))
    .map((key) => [key, valueAt(rules, key) ?? UNSTATED[rules.step][key] ?? null]);
  const content = { format: FORMAT, extends: base.name, ...Object.fromEntries(entries) };
  const document = new YamlDocument(content, { aliasDuplicateObjects: false });
  visit(document, { Seq: (_, list) => void (list.flow = true) });
  return document.toString({ flowCollectionPadding: false, lineWidth: 0 });
}

/** @param chain The absolute paths of the files that extend this one. */
async function load(
  path: string,
  prepare: RulesTransform,
  chain: readonly string[],
): Promise<Rules> {
  const document = await Document.read(path, MAX_BYTES);
  const base = await baseOf(document, path, prepare, [...chain, userPath(path)]);
  const schema = v.strictObject({ ...HEAD, ...allOptional(changeableEntries(base)) });
  const isSound = document.inspect(schema).ok;
  // A number with a comma in it is read as two. In other lists the length shows that, but not in
  // gravity.
  const splits = document.splitNumbers.filter(({ path, isCertain }) =>
    isCertain || folded(path[0]) === "gravity" || !isSound
  );
  if (splits.length > 0) throw document.error(splits.slice(0, 1));
  const { format: _format, extends: _extends, ...changes } = document.check(schema);
  const name = printable(parse(path).name).slice(0, MAX_RULES_NAME);
  return withoutDefaults(merged({ ...UNSTATED[base.step], ...base, name }, changes) as Rules);
}

/** A key that only states its default is left out, so that the same rules are stored alike. */
function withoutDefaults(rules: Rules): Rules {
  const unstated = UNSTATED[rules.step];
  const stated = Object.entries(rules).filter(([key, value]) =>
    !(key in unstated) || digest(unstated[key]) !== digest(value)
  );
  return Object.fromEntries(stated) as Rules;
}

async function baseOf(
  document: Document,
  path: string,
  prepare: RulesTransform,
  chain: readonly string[],
): Promise<Rules> {
  const refuse = (problem: string): never => {
    throw document.error([{ path: ["extends"], message: `extends: ${problem}` }]);
  };
  const head = document.check(v.object({ ...HEAD, extends: v.optional(HEAD.extends) }));
  if (head.extends === undefined) {
    return refuse(`is missing; it names the rules to start from (${knownRules("")})`);
  }
  const named = builtInRules(head.extends);
  if (named !== undefined) return prepare(named);
  if (!looksLikePath(head.extends)) {
    return refuse(`unknown rules ${quote(head.extends)}; ${knownRules(head.extends)}`);
  }
  const parent = isAbsolute(head.extends) ? head.extends : join(dirname(path), head.extends);
  if (chain.includes(userPath(parent))) refuse(`${quote(head.extends)} leads back to this file`);
  if (chain.length >= MAX_CHAIN) refuse(`over ${MAX_CHAIN} files extend one another`);
  if (!infoOf(parent)) refuse(`there is no file ${quote(parent)}`);
  return await load(parent, prepare, chain);
}

function isSameGame(a: Rules, b: Rules): boolean {
  return FIXED_KEYS.every((key) => valueAt(a, key) === valueAt(b, key));
}

function valueAt(rules: Rules, key: string): unknown {
  return (rules as unknown as Record<string, unknown>)[key];
}

/** The keys that a file may give: those of the tables and numbers that the set has. */
function changeableEntries(base: Rules): v.ObjectEntries {
  const absent = base.step !== "standard"
    ? []
    : base.rotation === "srs"
    ? ["wallKick"]
    : ["kicks", "bonuses", "lockDelay", "lockResets", "lockOut", "attack", "garbage"];
  const entries = Object.entries<v.GenericSchema>(SCHEMA_BY_STEP[base.step].entries);
  return Object.fromEntries(
    entries.filter(([key, { type }]) =>
      type !== "literal" && ![...FIXED_KEYS, ...absent].includes(key)
    ),
  );
}

/** Lets a file give any part of a table, such as one turn's kicks, and leave out the rest. */
function allOptional(entries: v.ObjectEntries): v.ObjectEntries {
  return Object.fromEntries(
    Object.entries(entries).map(([key, schema]) => {
      const inner = "wrapped" in schema ? schema.wrapped as v.GenericSchema : schema;
      if (!("entries" in inner)) return [key, v.optional(schema)];
      return [key, v.optional(v.strictObject(allOptional(inner.entries as v.ObjectEntries)))];
    }),
  );
}

function merged(base: unknown, changes: unknown): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes;
  // A table with different keys is an alternative, like `factor` for `repeat`: it replaces.
  if (!Object.keys(changes).every((key) => key in base)) return changes;
  const entries = Object.entries(changes).map(([key, value]) => [key, merged(base[key], value)]);
  return { ...base, ...Object.fromEntries(entries) };
}
