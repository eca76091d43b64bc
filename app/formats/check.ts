import * as v from "valibot";
import { InputError, printable, quote } from "../../engine/errors.ts";
import { nearest } from "../player/suggest.ts";
import { childOf, describe, optionsOf, type Schema } from "./schema.ts";
import {
  type DataMistake,
  KEY_RUN_INTO_VALUE,
  NEEDS_SPACE,
  type Path,
  schemaFor,
  tidy,
} from "./tidy.ts";

/** Deeper values could overflow the stack while they are checked or quoted. */
export const MAX_DEPTH = 32;
export const TOO_DEEP = `values nest over ${MAX_DEPTH} deep`;

/** Marks the issues for which the schema gives no custom message. */
const NO_MESSAGE = "\0";

/** Checked data, or all that is wrong with it. */
export type Checked<T> =
  | { readonly ok: true; readonly data: T }
  | { readonly ok: false; readonly mistakes: readonly DataMistake[] };

/** A schema for a whole number in a range. */
export function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

/** A schema for any number in a range. */
export function numberFrom(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.minValue(min), v.maxValue(max));
}

/** Checks data, however people have spelt it, against a schema. Each mistake names its key. */
export function inspect<S extends v.GenericSchema>(
  schema: S,
  written: unknown,
): Checked<v.InferOutput<S>> {
  if (nestsDeeperThan(MAX_DEPTH, written)) {
    return { ok: false, mistakes: [{ path: [], message: TOO_DEEP }] };
  }
  const mistakes: DataMistake[] = [];
  const data = tidy(written, schema, mistakes);
  const result = v.safeParse(schema, data, { abortPipeEarly: true, message: NO_MESSAGE });
  for (const issue of result.issues ?? []) mistakes.push(explain(issue, schema, data));
  return result.success && mistakes.length === 0
    ? { ok: true, data: result.output }
    : { ok: false, mistakes };
}

/** As `inspect`, but the first mistake is an `InputError`, after `place` if one is given. */
export function checkData<S extends v.GenericSchema>(
  schema: S,
  written: unknown,
  place?: string,
): v.InferOutput<S> {
  const checked = inspect(schema, written);
  if (checked.ok) return checked.data;
  throw new InputError((place === undefined ? "" : `${place}: `) + checked.mistakes[0].message);
}

/** Whether lists and tables stand inside one another more than `depth` times. */
export function nestsDeeperThan(depth: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => nestsDeeperThan(depth - 1, inner));
}

/** A path as people read it: `bonuses.spin[2]`. */
function formatPath(path: Path): string {
  const parts = path.map((key) => typeof key === "number" ? `[${key}]` : `.${key}`);
  return printable(parts.join("").replace(/^\./, ""));
}

function explain(
  issue: v.GenericIssue,
  root: Schema,
  data: unknown,
  from: v.IssuePathItem[] = [],
): DataMistake {
  const whole = [...from, ...issue.path ?? []];
  // Of a union's complaints, the one from the option that got into the value says most.
  const deeper = issue.issues?.find((inner) => inner.path && inner.input !== undefined);
  if (deeper !== undefined) return explain(deeper, root, data, whole);

  // Valibot takes a list for a table with the keys "0", "1" and so on, and blames its entries.
  const list = whole.findIndex(({ key, input }) => typeof key === "string" && Array.isArray(input));
  const steps = list < 0 ? whole : whole.slice(0, list);
  const path = steps.map(({ key }) => key as string | number);
  const name = path.length === 0 ? "the content" : formatPath(path);
  if (list < 0 && issue.message !== NO_MESSAGE) {
    return { path, message: `${name}: ${issue.message}` };
  }

  let [schema, value]: [Schema | undefined, unknown] = [root, data];
  for (const step of steps) {
    const parent = schemaFor(value, schema);
    [schema, value] = [parent && childOf(parent, step.key), step.value];
  }
  const allowed = schema === undefined ? issue.expected : describe(schema);
  return { path, message: `${name} is ${found(value, schema)}; it must be ${allowed}` };
}

function found(value: unknown, outer: Schema | undefined): string {
  if (value === undefined) return "missing";
  if (value === null) return "empty";
  const options = outer === undefined || typeof value !== "string" ? [] : optionsOf(outer);
  const hint = options.map((schema) => hintFor(`${value}`.trim(), schema)).find((hint) => hint);
  return quote(value) + (hint ? ` (${hint})` : "");
}

/** The likely cause of a wrong value. */
function hintFor(text: string, schema: Schema): string | undefined {
  if (schema.type === "picklist") {
    const guess = nearest(text, schema.options!.map(String));
    return guess && `did you mean "${guess}"?`;
  }
  if (schema.entries || schema.type === "record") {
    return KEY_RUN_INTO_VALUE.test(text) ? NEEDS_SPACE : undefined;
  }
  if (schema.type !== "number") return undefined;
  const [, separator] = /^[+-]?[1-9]\d{0,2}(?:([.,'_\s])\d{3})+$/.exec(text) ?? [];
  if (separator === ".") return "write it without a point between the thousands";
  if (separator || /^[+-]?[\d.]+(,[\d.]+)+$/.test(text)) {
    return "write it without separators, and with a point for decimals";
  }
}
