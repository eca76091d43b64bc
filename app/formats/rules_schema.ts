import * as v from "valibot";
import { printable } from "../../engine/errors.ts";
import { parsePieceSet } from "../../engine/notation.ts";
import { RANDOMIZER_NAMES } from "../../engine/randomizers.ts";
import { HEIGHT_RANGE, MAX_PREVIEWS, type Rules, WIDTH_RANGE } from "../../engine/rules/rules.ts";
import type { HandlingRules } from "../../engine/setup.ts";
import { SRS_KICKS } from "../../engine/standard/srs.ts";
import { MAX_ATTACK, MAX_COMBO_ENTRIES } from "../../engine/versus/attack.ts";
import { numberFrom, wholeNumber } from "./check.ts";
import { parsedBy } from "./parsed_by.ts";

/** Long enough to stand for "never": typed games stop the clock this way. */
const MAX_DELAY = 1e9;
/** Ten minutes. An agent's move is played out frame by frame, so its waits must end. */
export const MAX_WAIT = 36_000;
/** In frames a row: the whole well in one frame. */
const LEAST_GRAVITY = 0.05;
const MAX_POINTS = 1e9;
const MAX_LEVELS = 256;
const MAX_KICKS = 16;
const MAX_KICK_OFFSET = 4;
/** A whole well. */
const MAX_RISING = 20;
/** Ten seconds. */
const MAX_TRAVEL = 600;
/** The longest name that rules may have. */
export const MAX_RULES_NAME = 40;

const frames = wholeNumber(1, MAX_DELAY);
const points = wholeNumber(0, MAX_POINTS);
const offset = wholeNumber(-MAX_KICK_OFFSET, MAX_KICK_OFFSET);

function listOf<T>(item: v.GenericSchema<T>, most: number): v.GenericSchema<T[]> {
  return v.pipe(v.array(item), v.minLength(1), v.maxLength(most));
}

function pointsTable(length: number): v.GenericSchema<number[]> {
  return v.pipe(v.array(points), v.length(length));
}

const kickTable = v.strictObject(
  v.entriesFromList(Object.keys(SRS_KICKS.I), listOf(v.strictTuple([offset, offset]), MAX_KICKS)),
);

const attackRows = wholeNumber(0, MAX_ATTACK);

const attack = v.strictObject({
  lines: v.pipe(v.array(attackRows), v.length(4)),
  spin: v.pipe(v.array(attackRows), v.length(3)),
  miniSpin: v.pipe(v.array(attackRows), v.length(2)),
  combo: listOf(attackRows, MAX_COMBO_ENTRIES),
  backToBack: attackRows,
  perfectClear: attackRows,
});

const garbage = v.strictObject({
  samePieces: v.boolean(),
  blockedByClears: v.boolean(),
  cap: wholeNumber(1, MAX_RISING),
  travel: wholeNumber(0, MAX_TRAVEL),
  holeChange: numberFrom(0, 1),
});

const common = {
  name: v.pipe(
    v.string(),
    v.minLength(1),
    v.maxLength(MAX_RULES_NAME),
    v.check((name) => printable(name) === name, "must not hold control characters"),
  ),
  randomizer: v.picklist(RANDOMIZER_NAMES),
  previews: wholeNumber(0, MAX_PREVIEWS),
};

const timed = {
  ...common,
  height: v.literal(20),
  framesPerSecond: numberFrom(1, 240),
  firstLevel: wholeNumber(0, 1),
  points: pointsTable(4),
  scoreCap: v.nullable(wholeNumber(1, Number.MAX_SAFE_INTEGER)),
  shiftDelay: frames,
  shiftRepeat: frames,
  ghost: v.boolean(),
};

const standard = v.strictObject({
  step: v.literal("standard"),
  ...timed,
  shiftRepeat: wholeNumber(0, MAX_DELAY),
  gravity: listOf(numberFrom(LEAST_GRAVITY, MAX_WAIT), MAX_LEVELS),
  hardDrop: v.boolean(),
  hold: v.boolean(),
  rotation: v.picklist(["nintendo", "srs"]),
  wallKick: v.boolean(),
  kicks: v.nullable(v.strictObject({ I: kickTable, others: kickTable })),
  opposingShifts: v.picklist(["cancel", "newest"]),
  softDrop: v.union([
    v.strictObject({ repeat: frames }),
    v.strictObject({
      factor: v.union(
        [wholeNumber(1, 1200), v.literal("instant")],
        'must be a whole number from 1 to 1200, or "instant"',
      ),
    }),
  ]),
  softDropPoints: points,
  hardDropPoints: points,
  lockDelay: v.nullable(wholeNumber(1, MAX_WAIT)),
  lockResets: wholeNumber(0, MAX_DELAY),
  lockOut: v.boolean(),
  bonuses: v.nullable(v.strictObject({
    spin: pointsTable(4),
    miniSpin: pointsTable(3),
    perfectClear: pointsTable(4),
    backToBack: numberFrom(1, 100),
    combo: points,
  })),
  attack: v.optional(attack),
  garbage: v.optional(garbage),
});

const cartridge = v.strictObject({
  step: v.literal("cartridge"),
  ...timed,
  gravity: listOf(wholeNumber(1, MAX_WAIT), MAX_LEVELS),
  hardDrop: v.literal(false),
  hold: v.literal(false),
  startDelay: wholeNumber(0, MAX_WAIT),
  // No default is filled in, since that would change the checksum of a replay that leaves these
  // out.
  doubleSpeedLevel: v.optional(v.nullable(wholeNumber(0, MAX_LEVELS - 1))),
});

function pieceSet(letters: string | string[]): string {
  return parsePieceSet([letters].flat().join("")).join("");
}

const letters = v.union([v.string(), v.array(v.string())], "must be letters, such as SZ");

const placement = v.strictObject({
  step: v.literal("placement"),
  ...common,
  randomizer: v.picklist(RANDOMIZER_NAMES.filter((name) => name !== "lfsr")),
  width: v.optional(wholeNumber(WIDTH_RANGE.min, WIDTH_RANGE.max)),
  height: wholeNumber(HEIGHT_RANGE.min, HEIGHT_RANGE.max),
  pieces: v.optional(v.pipe(letters, parsedBy(pieceSet))),
});

/** The schema of each kind of rules, by their `step`, as rule files and agents can take them. */
export const SCHEMA_BY_STEP = { standard, cartridge, placement };

const storedStandard = v.strictObject({
  ...standard.entries,
  gravity: listOf(numberFrom(LEAST_GRAVITY, MAX_DELAY), MAX_LEVELS),
  lockDelay: v.nullable(frames),
  // A person's game holds their handling too.
  opposingShifts: v.picklist([...standard.entries.opposingShifts.options, "newestCharges"]),
  softDrop: v.union([
    ...standard.entries.softDrop.options,
    v.strictObject({ sdf: wholeNumber(1, 1200) }),
  ]),
});

/** One player's handling, as a replay holds it. */
export const HANDLING_RULES_SCHEMA: v.GenericSchema<HandlingRules> = v.pick(storedStandard, [
  "shiftDelay",
  "shiftRepeat",
  "opposingShifts",
  "softDrop",
]);

const storedCartridge = v.strictObject({
  ...cartridge.entries,
  gravity: listOf(frames, MAX_LEVELS),
});

const storedPlacement = v.strictObject({
  ...placement.entries,
  pieces: v.optional(v.pipe(v.string(), parsedBy<string, string>(pieceSet))),
});

/** Whole rules, as replays and result files hold them. */
export const RULES_SCHEMA: v.GenericSchema<Rules> = v.pipe(
  v.variant(
    "step",
    [storedStandard, storedCartridge, storedPlacement],
    "must be standard, cartridge or placement",
  ),
  v.check(
    (rules) => rules.step !== "standard" || rules.kicks === null || rules.rotation === "srs",
    "kick tables need the srs rotation",
  ),
);
