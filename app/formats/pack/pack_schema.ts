import * as v from "valibot";
import { parsePieces } from "../../../engine/notation.ts";
import { formatUpTo, parsedBy } from "../parsed_by.ts";
import { parseGoal } from "../../player/puzzles/goal.ts";

const FORMAT = 1;
const MAX_PUZZLES = 500;
const MAX_PIECES = 100;
/** Each has a key of its own on the screen. */
const MAX_EXITS = 9;
const MAX_NAME = 40;
const MAX_TITLE = 60;
const MAX_COACH = 1000;

/** The advice for a board whose rows begin with `#`. */
export const QUOTE_ROWS =
  'YAML takes # for a comment, so quote each row, or indent them under "board: |"';

/** An id or an exit's name: something to type after `go`. */
const name = v.pipe(
  v.string(),
  v.maxLength(MAX_NAME),
  v.regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N} _.'-]*$/u, "must be letters, digits, spaces and - _ . '"),
  v.transform((text) => text.normalize().toLowerCase().replace(/ +/g, " ")),
);
const title = v.pipe(v.string(), v.minLength(1), v.maxLength(MAX_TITLE));
const isGiven = <T>(value: T | null): boolean => value !== null;

const PUZZLE = {
  id: name,
  title,
  rules: v.optional(v.string()),
  board: v.optional(v.pipe(
    v.nullable(v.union(
      [v.string(), v.array(v.nullable(v.string()))],
      "must be rows, or a fumen string",
    )),
    v.check((board) => isGiven(board) && [board].flat().every(isGiven), `is empty; ${QUOTE_ROWS}`),
    v.transform((board) => [board].flat().join("\n")),
  )),
  queue: v.pipe(
    v.union([v.string(), v.array(v.string())]),
    parsedBy((queue: string | string[]) => parsePieces([queue].flat().join(""))),
    v.minLength(1, "must hold a piece"),
    v.maxLength(MAX_PIECES, `must hold at most ${MAX_PIECES} pieces`),
  ),
  goal: v.pipe(v.string(), parsedBy(parseGoal)),
  coach: v.nullish(v.pipe(v.string(), v.maxLength(MAX_COACH))),
  exits: v.nullish(v.pipe(
    v.record(name, name),
    // A list passes for a record whose keys are its indexes.
    v.check((exits) => !("0" in exits), "each needs a name, as in { onward: next-id }"),
    v.maxEntries(MAX_EXITS, `must be at most ${MAX_EXITS}`),
  )),
};

const HEAD = {
  id: v.optional(name),
  title: v.optional(title),
  rules: v.optional(v.string()),
  order: v.optional(v.picklist(["exits", "any"])),
};

/** Checked first, since all else may differ in a newer format. */
export const VERSION_SCHEMA = v.object({ format: formatUpTo(FORMAT) });

/** A pack as it must be written. */
export const PACK_SCHEMA = v.strictObject({
  ...VERSION_SCHEMA.entries,
  ...HEAD,
  puzzles: v.pipe(v.array(v.strictObject(PUZZLE)), v.minLength(1), v.maxLength(MAX_PUZZLES)),
});

/** The same, with each wrong value left out, so that the rest can still be checked. */
export const SOUND_PARTS = v.object({
  ...orNothing(HEAD),
  puzzles: v.pipe(v.array(v.fallback(v.object(orNothing(PUZZLE)), {})), v.maxLength(MAX_PUZZLES)),
});

/** A puzzle before its ids, rules and board are resolved. */
export type PuzzleDraft = v.InferOutput<typeof SOUND_PARTS>["puzzles"][number];

type Lenient<E extends v.ObjectEntries> = {
  [K in keyof E]: v.OptionalSchema<E[K], undefined>;
};

function orNothing<E extends v.ObjectEntries>(entries: E): Lenient<E> {
  const lenient = Object.entries(entries)
    .map(([key, schema]) => [key, v.fallback(v.optional(schema), undefined)]);
  return Object.fromEntries(lenient);
}
