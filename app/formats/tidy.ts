import * as v from "valibot";
import { quote } from "../../engine/errors.ts";
import { didYouMean, folded } from "../player/suggest.ts";
import { allowedValues, childOf, keysOf, optionsOf, type Schema, stepsOf } from "./schema.ts";

/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** Something wrong in a piece of data. */
export interface DataMistake {
  readonly path: Path;
  readonly message: string;
}

/** A number in decimal notation. */
export const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** `holes:-4` or `holes = -4`, which YAML takes for one word. A link or a path is not meant. */
export const KEY_RUN_INTO_VALUE = /^([a-z]\w*)(?::(?=[^\s/\\])|\s*=)(.*)/i;

/** The advice for such a word. */
export const NEEDS_SPACE = "a key needs a colon and a space after it";

/** In much of the world, 1.000 is a thousand. */
export const THOUSANDS = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;

/** Whether a value holds keys with values. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Reads data as people write it, guided by its schema: keys and names in any spelling, numbers in
 * quotes, `yes` for true. Unknown keys are left out and added to `mistakes`; the schema does the rest.
 */
export function tidy(
  value: unknown,
  outer: Schema | undefined,
  mistakes: DataMistake[],
  path: Path = [],
): unknown {
  const schema = schemaFor(value, outer);
  if (schema === undefined) return value;
  const inner = (entry: unknown, key: string | number): unknown =>
    tidy(entry, childOf(schema, key), mistakes, [...path, key]);
  if (Array.isArray(value)) return value.map(inner);
  if (!isRecord(value)) return tidyScalar(value, schema);
  if (schema.entries === undefined && schema.type !== "record") return value;

  const known = keysOf(schema);
  const tidied = new Map<string, unknown>();
  for (const [written, entry] of Object.entries(value)) {
    const key = known === undefined ? written.trim() : match(written, known);
    const refuse = (message: string): number =>
      mistakes.push({ path: [...path, written], message });
    if (key === undefined) {
      if (schema.type === "object") continue;
      const advice = KEY_RUN_INTO_VALUE.test(written) ? NEEDS_SPACE : didYouMean(written, known!);
      refuse(`unknown key ${quote(written)}; ${advice}`);
    } else if (tidied.has(key)) refuse(`${quote(key)} is given twice`);
    else tidied.set(key, inner(entry, key));
  }
  return Object.fromEntries(tidied);
}

/** The schema that a value is meant for: of a union's options, the one that looks most like it. */
export function schemaFor(value: unknown, outer: Schema | undefined): Schema | undefined {
  const options = outer === undefined ? [] : optionsOf(outer);
  if (options.length < 2) return options[0];
  const points = options.map((option) => likeness(value, option));
  return options[points.indexOf(Math.max(1, ...points))];
}

function likeness(value: unknown, schema: Schema): number {
  if (Array.isArray(value)) return childOf(schema, 0) ? 1 : 0;
  if (!isRecord(value)) return v.is(schema, tidyScalar(value, schema)) ? 1 : 0;
  if (schema.entries === undefined) return schema.type === "record" ? 1 : 0;
  let points = 1;
  for (const [written, entry] of Object.entries(value)) {
    const inner = childOf(schema, match(written, keysOf(schema)!));
    if (inner?.type === "literal" && likeness(entry, inner) === 0) return 0;
    if (inner !== undefined) points++;
  }
  return points;
}

function tidyScalar(value: unknown, schema: Schema): unknown {
  if (value === null || value === undefined) return value;
  const text = String(value).trim();
  if (schema.type === "string") return text;
  if (schema.type === "number") {
    return typeof value === "string" ? numberIn(text, schema) ?? value : value;
  }
  if (schema.type !== "boolean") return match(text, allowedValues(schema) ?? []) ?? value;
  return match(text, ["true", "yes", "on"])
    ? true
    : match(text, ["false", "no", "off"])
    ? false
    : value;
}

function numberIn(written: string, schema: Schema): number | undefined {
  // Papers and word processors print a longer dash for a minus.
  const text = written.replace(/^[\u2212\u2013]/, "-");
  const isAmbiguous = THOUSANDS.test(text) &&
    stepsOf(schema).some(({ type }) => type === "integer");
  return NUMBER.test(text) && !isAmbiguous ? Number(text) : undefined;
}

function match<T>(written: string, known: readonly T[]): T | undefined {
  return known.find((name) => String(name) === written) ??
    known.find((name) => typeof name === "string" && folded(name) === folded(written));
}
