import type * as v from "valibot";

/** More keys than this would make a message too long. */
const MOST_NAMED_KEYS = 8;

/** A schema with the parts that we read. Which of them exist depends on `type`. */
export interface Schema extends v.GenericSchema {
  readonly pipe?: readonly Schema[];
  readonly wrapped?: Schema;
  readonly entries?: Readonly<Record<string, Schema>>;
  readonly item?: Schema;
  readonly items?: readonly Schema[];
  /** A record's key schema, or the name of the field that tells a variant's options apart. */
  readonly key?: Schema | string;
  readonly value?: Schema;
  /** A picklist's values, or a union's schemas. */
  readonly options?: readonly unknown[];
  readonly literal?: unknown;
  readonly requirement?: number;
}

/** The schemas of which a value must fit one: a union's, or else just the one inside `optional`. */
export function optionsOf(schema: Schema): Schema[] {
  if (schema.wrapped !== undefined) return optionsOf(schema.wrapped);
  const isChoice = schema.type === "union" || schema.type === "variant";
  return isChoice ? (schema.options as Schema[]).flatMap(optionsOf) : [schema];
}

/** The schema of an entry of an object, a record or a list. */
export function childOf(schema: Schema, key: unknown): Schema | undefined {
  if (typeof key === "number") return schema.item ?? schema.items?.[key];
  const { entries = {} } = schema;
  return Object.hasOwn(entries, String(key)) ? entries[String(key)] : schema.value;
}

/** The values that a picklist or a literal allows. */
export function allowedValues({ type, literal, options }: Schema): readonly unknown[] | undefined {
  return type === "literal" ? [literal] : type === "picklist" ? options : undefined;
}

/** The keys that an object or record may have, unless any will do. */
export function keysOf({ entries, key }: Schema): string[] | undefined {
  if (entries !== undefined) return Object.keys(entries);
  return typeof key === "object" ? allowedValues(key)?.map(String) : undefined;
}

/** What a schema allows, in words: `a whole number from 0 to 6`. */
export function describe(schema: Schema): string {
  const { type, wrapped, items, options, entries = {} } = schema;
  if (wrapped) return describe(wrapped) + (type === "optional" ? "" : ", or null");
  if (items) return `a list of ${items.length} entries`;
  if (type === "boolean") return "true or false";
  if (type === "literal") return JSON.stringify(schema.literal);
  if (type === "picklist") return `one of ${options!.join(", ")}`;
  if (type === "union") return [...new Set((options as Schema[]).map(describe))].join(" or ");

  // `non_empty` has no figure of its own; it stands for a least length of 1.
  const limits = new Map(stepsOf(schema).map((step) => [step.type, step.requirement ?? 1]));
  const size = (unit: string): string =>
    limits.has("length") ? ` of ${limits.get("length")}${unit}` : bounds(
      "of",
      limits.get("min_length") ?? limits.get("non_empty"),
      limits.get("max_length"),
      unit,
    );
  if (type === "string") return `text${size(" characters")}`;
  if (type === "array") return `a list${size(" entries")}`;
  if (type === "number") {
    const range = bounds("from", limits.get("min_value"), limits.get("max_value"));
    return `a ${limits.has("integer") ? "whole" : "finite"} number${range}`;
  }
  const keys = Object.keys(entries).map((key) => `${key}: …`);
  return keys.length > 0 && keys.length <= MOST_NAMED_KEYS
    ? `{${keys.join(", ")}}`
    : "keys with values";
}

/** A schema and the checks that follow it in its pipe. */
export function stepsOf(schema: Schema): Schema[] {
  return schema.pipe?.flatMap(stepsOf) ?? [schema];
}

function bounds(opening: string, least?: number, most?: number, unit = ""): string {
  if (least === undefined) return most === undefined ? "" : ` of at most ${most}${unit}`;
  return (most === undefined ? ` of at least ${least}` : ` ${opening} ${least} to ${most}`) + unit;
}
