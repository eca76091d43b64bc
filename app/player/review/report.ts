import { fewestKeys } from "../../../engine/figures/finesse.ts";
import { formatMode } from "../../../engine/modes/registry.ts";
import { isDuel } from "../../../engine/modes/versus.ts";
import { kindOf } from "../../../engine/position.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import { secondsOf } from "../move_record.ts";
import { downfallOf } from "./downfall.ts";
import { exchangeOf, rowsShort } from "./duel.ts";
import { gradeOf } from "./grades.ts";
import { habitsOf } from "./habits.ts";
import type { Review, ReviewedMove } from "./review.ts";

const REPORT_FORMAT = 1;

/** A review as `review --json` prints it. */
export function reportOf(review: Review): Record<string, unknown> {
  const { record: { setup: { rules }, lines, score, gaps = [] }, mode, moves, accuracy } = review;
  return {
    format: REPORT_FORMAT,
    rules: rules.name,
    mode: formatMode(mode),
    lines,
    score,
    accuracy: moves.length > 0 ? rounded(accuracy) : null,
    gaps: gaps.length,
    habits: habitsOf(review).map(({ name, sentence }) => `${name}: ${sentence}`),
    ...isDuel(mode) && { duel: duelReport(review) },
    moves: moves.map(moveReport),
  };
}

function duelReport(review: Review): Record<string, unknown> {
  const { attack, risen, missed, uncancelled } = exchangeOf(review);
  return {
    result: review.record.duelResult ?? null,
    attack,
    garbageTaken: risen,
    attackMissed: rowsShort(missed),
    notCancelled: rowsShort(uncancelled),
    losingMove: downfallOf(review)?.culprit?.index ?? null,
  };
}

function moveReport(move: ReviewedMove): Record<string, unknown> {
  const { position, position: { rules }, played, advised, cost, fault, keys, finesseFaults } = move;
  const seconds = secondsOf(move);
  return {
    piece: kindOf(position, played),
    cells: played.cells,
    grade: gradeOf(cost),
    cost: rounded(cost),
    seconds: seconds && rounded(seconds),
    finesseFaults: finesseFaults ?? null,
    ...fault && {
      why: fault.words,
      advised: { piece: kindOf(position, advised), cells: advised.cells },
    },
    ...finesseFaults && hasFrames(rules) && { keys, keysNeeded: fewestKeys(rules, played.cells) },
  };
}

function rounded(value: number): number {
  return Number(value.toFixed(4));
}
