import { counted } from "../../../engine/counted.ts";
import { fewestKeys } from "../../../engine/figures/finesse.ts";
import { isRankedByTime } from "../../../engine/modes/registry.ts";
import { isDuel } from "../../../engine/modes/versus.ts";
import { kindOf } from "../../../engine/position.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import { sum } from "../../../engine/sum.ts";
import { secondsOf } from "../move_record.ts";
import { exchangeOf, rowsShort, type Shortfall } from "./duel.ts";
import { gradeOf } from "./grades.ts";
import { keysText } from "./keys.ts";
import { finesseFaultsOf, paceOf } from "./pace.ts";
import type { Review, ReviewedMove } from "./review.ts";

const BRIEF = { brief: true };

/** A move that is worth a look. */
export interface Finding {
  readonly move: ReviewedMove;
  /** One for each of its topic's columns. */
  readonly cells: readonly string[];
  /** The same as a sentence, where the verdict on the move does not say it. */
  readonly note?: string;
}

/** The moves of a game that went wrong in one way, the worst first. */
export interface Topic {
  readonly title: string;
  /** What one finding is called. */
  readonly noun: string;
  /** The findings in a few words, and a sentence on how they were chosen. */
  readonly gist: string;
  readonly help: string;
  readonly columns: readonly string[];
  readonly findings: readonly Finding[];
  /** Set where it is about speed, and not about the stack. */
  readonly isTimed?: boolean;
}

/** The topics that suit a game with at least one move, the most telling first. Some may be empty. */
export function topicsOf(review: Review): Topic[] {
  if (isDuel(review.mode)) return [mistakesOf(review), ...garbageTopics(review)];
  const finesse = review.moves[0].keys ? [finesseOf(review)] : [];
  if (isRankedByTime(review.mode)) return [slowestOf(review), ...finesse, mistakesOf(review)];
  return [mistakesOf(review), ...finesse];
}

/** The mistakes and blunders. */
export function mistakesOf({ mistakes }: Review): Topic {
  return {
    title: "Mistakes",
    noun: "mistake",
    gist: `${mistakes.length}; the worst ${mistakes[0]?.fault?.words}`,
    help: "The mistakes that started most of the trouble come first.",
    columns: ["Grade", "Why"],
    findings: mistakes.map((move) => ({ move, cells: [gradeOf(move.cost), move.fault!.words] })),
  };
}

function slowestOf(review: Review): Topic {
  const { usual, slow, total } = paceOf(review);
  const took = (move: ReviewedMove): string => `${secondsOf(move)!.toFixed(2)} s`;
  const slowTotal = sum(slow.map((move) => secondsOf(move)!));
  const usually = `${usual.toFixed(2)} s`;
  return {
    title: "Slowest pieces",
    noun: "slow piece",
    gist: `${slow.length}, which took ${slowTotal.toFixed(1)} s of the ${total.toFixed(1)} s`,
    help: `The pieces that took over 1.5 times your usual ${usually}.`,
    columns: ["Took", "Piece", "Keys"],
    isTimed: true,
    findings: slow.map((move) => ({
      move,
      cells: [took(move), pieceOf(move), move.keys ? keysText(move.keys, BRIEF) : ""],
      note: `It took ${took(move)}, against your usual ${usually}.`,
    })),
  };
}

function finesseOf(review: Review): Topic {
  const faulty = finesseFaultsOf(review);
  const faults = sum(faulty.map(({ finesseFaults }) => finesseFaults!));
  return {
    title: "Finesse faults",
    noun: "fault",
    gist: `${faults}, on ${faulty.length} of ${counted(review.moves.length, "piece")}`,
    help: "The pieces that took more keys than needed. DAS is a held key; CW and CCW rotate.",
    columns: ["Pressed", "Needed"],
    isTimed: true,
    findings: faulty.map((move) => {
      const pressed = move.keys!;
      const needed = fewestKeys(move.position.rules as FrameRules, move.played.cells)!;
      return {
        move,
        cells: [keysText(pressed, BRIEF), keysText(needed, BRIEF)],
        note: `Pressed: ${keysText(pressed)}. Needed: ${keysText(needed)}.`,
      };
    }),
  };
}

function garbageTopics(review: Review): Topic[] {
  const { missed, uncancelled } = exchangeOf(review);
  const gistOf = (all: readonly Shortfall[]): string =>
    `${counted(rowsShort(all), "row")}, in ${counted(all.length, "move")}`;
  const rows = (count: number): string => counted(count, "row");
  return [{
    title: "Attack missed",
    noun: "miss",
    gist: gistOf(missed),
    help: "The poor moves that attacked with fewer rows than the coach's. Each clear counts once.",
    columns: ["Yours", "Coach's", "Why"],
    findings: missed.map(({ move, played, advised }) => ({
      move,
      cells: [rows(played), rows(advised), move.fault!.words],
      note: `It attacks with ${rows(played)}, and the coach's with ${advised}.`,
    })),
  }, {
    title: "Garbage not cancelled",
    noun: "miss",
    gist: gistOf(uncancelled),
    help: "The poor moves that cancelled fewer of the waiting rows than the coach's.",
    columns: ["Waiting", "You cancelled", "Coach"],
    findings: uncancelled.map(({ move, move: { position: { pending } }, played, advised }) => ({
      move,
      cells: [pending, played, advised].map(rows),
      note: `Of ${rows(pending)} waiting, it cancels ${played} and the coach's move ${advised}.`,
    })),
  }];
}

function pieceOf({ position, played }: ReviewedMove): string {
  return `${kindOf(position, played)}${played.useHold ? ", by hold" : ""}`;
}
