import * as v from "valibot";
import { emptyBoardFor } from "../../../engine/create.ts";
import { digest } from "../../../engine/digest.ts";
import { orUndefined } from "../../../engine/errors.ts";
import { LEAST_TAP_GAP } from "../../../engine/frame_game.ts";
import { NO_WAIT } from "../../../engine/game.ts";
import type { Mode } from "../../../engine/modes/mode.ts";
import { formatMode, parseMode } from "../../../engine/modes/registry.ts";
import { isDuel, VERSUS } from "../../../engine/modes/versus.ts";
import { parseBoard, parsePieces } from "../../../engine/notation.ts";
import { PIECE_KINDS, sameCells } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import {
  afterLock,
  placementsOf,
  type Position,
  startingPosition,
} from "../../../engine/position.ts";
import { paintedRows } from "../../../engine/replay/own_position.ts";
import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { type FrameRules, hasFrames, hasHold } from "../../../engine/rules/rules.ts";
import { SLOWEST_TAP_GAP } from "../move_record.ts";
import { COUNT } from "../notebook.ts";
import { gradeOf } from "../review/grades.ts";
import type { Move } from "../review/review.ts";

/** A placement, in a note. */
const PLACEMENT = v.object({
  cells: v.pipe(v.array(v.strictTuple([COUNT, v.pipe(v.number(), v.integer())])), v.length(4)),
  cleared: COUNT,
  useHold: v.optional(v.boolean()),
  spin: v.optional(v.picklist(["none", "mini", "full"])),
}) as v.GenericSchema<unknown, Placement>;

const FIELDS = v.object({
  /** The name of a built-in rule set. */
  rules: v.string(),
  mode: v.string(),
  board: v.array(v.string()),
  pieces: v.string(),
  hold: v.nullable(v.picklist(PIECE_KINDS)),
  /** Set where the rule set has hold, but this piece must be placed without it. */
  isHoldOff: v.optional(v.literal(true)),
  ...{ level: COUNT, lines: COUNT, combo: COUNT, backToBack: v.boolean(), pending: COUNT },
  /** The frames from one press to the next, for which the best move was worked out. */
  tapGap: v.pipe(COUNT, v.minValue(LEAST_TAP_GAP), v.maxValue(SLOWEST_TAP_GAP)),
  best: PLACEMENT,
});

/** A position to find the best move in, and that move. Plain data, to be kept in a note. */
export type Exercise = v.InferOutput<typeof FIELDS>;

/** An exercise that can be played. */
export const EXERCISE = v.pipe(FIELDS, v.check(isPlayable));

/** The exercise of a position under a built-in rule set, or under one that differs in handling only. */
export function exerciseOf(
  position: Position,
  mode: Mode | undefined,
  tapGap: number,
  { cells, cleared, useHold, spin }: Placement,
): Exercise {
  const { rules, board, queue, hold, level, lines, combo, backToBack, pending } = position;
  return {
    ...{ rules: rules.name, mode: formatMode(mode), board: paintedRows(board) },
    ...{ pieces: queue.join(""), hold, level, lines, combo, backToBack, pending, tapGap },
    ...hasHold(RULE_SETS[rules.name]) && !hasHold(rules) && { isHoldOff: true },
    best: { cells, cleared, useHold, spin },
  };
}

/** Tells exercises apart, whatever their best move is taken to be. */
export function keyOf({ rules, board, pieces, hold }: Exercise): string {
  return digest([rules, board, pieces, hold]);
}

export function modeOf({ mode }: Exercise): Mode {
  return mode === VERSUS.name ? VERSUS : parseMode(mode);
}

export function exercisePosition(exercise: Exercise): Position & { readonly rules: FrameRules } {
  const { hold, level, lines, combo, backToBack, pending } = exercise;
  const builtIn = RULE_SETS[exercise.rules];
  if (!hasFrames(builtIn)) throw new Error("an exercise needs rules that a person can play");
  const rules = exercise.isHoldOff ? { ...builtIn, hold: false } : builtIn;
  const board = parseBoard(exercise.board, emptyBoardFor(rules));
  const pieces = parsePieces(exercise.pieces);
  const setup = { rules, board, pieces, hold, level, lines, combo, backToBack };
  return { ...startingPosition(setup), rules, pending, timing: NO_WAIT };
}

/** An answer, ready to be graded. In a duel, the other well is taken to be like the player's own. */
export function answerTo(exercise: Exercise, played: Placement): Move {
  const position = exercisePosition(exercise);
  return { position, played, ...isDuel(modeOf(exercise)) && { opponent: position } };
}

/** Hold makes no difference where it brings in the same piece. */
export function isSameAnswer(a: Placement, b: Placement): boolean {
  return sameCells(a.cells, b.cells) && (a.spin ?? "none") === (b.spin ?? "none");
}

/** Whether an answer of this cost solves its exercise. */
export function isRight(cost: number): boolean {
  return ["best", "good"].includes(gradeOf(cost));
}

function isPlayable(exercise: Exercise): boolean {
  return orUndefined(() => {
    const position = exercisePosition(exercise);
    modeOf(exercise);
    afterLock(position, exercise.best);
    return placementsOf(position, exercise.tapGap).length > 0;
  }) ?? false;
}
