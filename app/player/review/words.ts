import { createGame } from "../../../engine/create.ts";
import type { Mode } from "../../../engine/modes/mode.ts";
import { modeRulesOf } from "../../../engine/modes/registry.ts";
import type { PieceKind } from "../../../engine/piece.ts";
import { boardAfter, type Placement } from "../../../engine/placement.ts";
import { advance, placementsOf, type Position } from "../../../engine/position.ts";
import { dropPlacements } from "../../../engine/research/drops.ts";
import { hasAttack, hasFrames } from "../../../engine/rules/rules.ts";
import { sum } from "../../../engine/sum.ts";
import { type Stack, stackOf } from "./stack.ts";

const LINES = ["no line", "a line", "two lines", "three lines", "four lines"];
const CLEARS = ["", " single", " double", " triple"];
const TETRIS = 4;
const HELD_FOR: Partial<Record<PieceKind, string>> = { T: "a spin", I: "a tetris" };

/** A move and what it leaves. */
interface Outcome {
  readonly move: Placement;
  readonly after: Position;
  readonly stack: Stack;
  /** The most lines that a T could then clear by a spin. */
  readonly slot: number;
}

/** A move beside a better one, and the stack that both start from. */
interface Contrast {
  readonly position: Position;
  readonly before: Stack;
  readonly played: Outcome;
  readonly advised: Outcome;
  /** Whether only the time counts, so that one kind of clear is as good as another. */
  readonly isRace: boolean;
}

/** Each says what is wrong with a move, if its fault applies. The gravest come first. */
const FAULTS: readonly ((contrast: Contrast) => string | false | undefined)[] = [
  ({ played, advised }) => isLost(played.after) && !isLost(advised.after) && "ends the game",
  ({ played, advised }) => {
    const feat = featOf(advised);
    return feat && played.move.cleared < advised.move.cleared && `misses ${feat}`;
  },
  ({ position, played, advised, isRace }) =>
    !isRace && played.slot < advised.slot && played.slot < slotOf(position) && !featOf(played) &&
    "spoils the T-spin slot",
  ({ before, played, advised }) => {
    const [well] = before.wells.filter((x) => before.heights[x] === Math.min(...before.heights));
    const isBlocked = ({ stack }: Outcome): boolean => stack.holes[well] > before.holes[well];
    return isBlocked(played) && !isBlocked(advised) && "blocks the well";
  },
  ({ position, before, played, advised, isRace }) => {
    if (sum(played.stack.holes) <= sum(advised.stack.holes)) return false;
    if (!isRace && played.slot > slotOf(position)) return false;
    const made = columnsWhere(played.stack.holes, (holes, x) => holes > before.holes[x]);
    if (made.length > 0) return `covers ${made.length > 1 ? "holes" : "a hole"} in ${named(made)}`;
    const kept = columnsWhere(played.stack.holes, (holes, x) => holes > advised.stack.holes[x]);
    return `leaves the hole in ${named(kept.slice(0, 1))} shut`;
  },
  ({ played, advised, isRace }) =>
    !isRace && advised.after.backToBack && !played.after.backToBack &&
    played.move.cleared > 0 && "breaks back-to-back",
  ({ played, advised, isRace }) => {
    const { cleared } = played.move;
    const isBurn = !isRace && cleared > advised.move.cleared && !featOf(played);
    return isBurn && `burns ${LINES[cleared]}`;
  },
  ({ played, advised, isRace }) =>
    !isRace && played.slot === 0 && advised.slot > 0 &&
    `could have set up a T-spin${CLEARS[advised.slot]}`,
  spentPiece,
  ({ before, played, advised }) => {
    const buried = columnsWhere(
      played.stack.covers,
      (covers, x) =>
        before.holes[x] > 0 && played.stack.holes[x] === before.holes[x] &&
        covers > Math.max(before.covers[x], advised.stack.covers[x]),
    );
    const isWorse = sum(played.stack.covers) > sum(advised.stack.covers) && buried.length > 0;
    return isWorse && `piles on the ${buried.length > 1 ? "holes" : "hole"} in ${named(buried)}`;
  },
  ({ before, played, advised }) => {
    const [dug] = played.stack.wells.filter((x) => !before.wells.includes(x));
    const isExtra = played.stack.wells.length > Math.max(advised.stack.wells.length, 1);
    return isExtra && dug !== undefined && `leaves ${named([dug])} waiting for an I`;
  },
  ({ played, advised }) => {
    const missed = advised.move.cleared > played.move.cleared;
    return missed && !featOf(advised) && `could have cleared ${LINES[advised.move.cleared]}`;
  },
  ({ before, played, advised }) => {
    const fills = ({ move }: Outcome, x: number): boolean =>
      move.cleared === 0 && move.cells.some(([column]) => column === x);
    const [well] = before.wells;
    return before.wells.length === 1 && fills(played, well) && advised.stack.wells.includes(well) &&
      !played.stack.wells.includes(well) && "fills in the well";
  },
  ({ played, advised }) =>
    !nextFits(played) && nextFits(advised) &&
    `leaves no clean place for the next ${played.after.queue[0]}`,
  ({ played: { stack: { heights } }, advised }) => {
    const top = Math.max(...heights);
    return top > Math.max(...advised.stack.heights) + 1 &&
      `builds too high in ${named([heights.indexOf(top)])}`;
  },
  ({ played, advised }) =>
    played.stack.roughness > advised.stack.roughness + 1 && "makes the surface rougher",
  (contrast) => {
    const { position, played, advised } = contrast;
    const [mine, better] = [played, advised].map(({ move }) => kindOf(position, move));
    const differs = mine !== better && mine && better && !spentPiece(contrast);
    return differs && `plays the ${mine} where the ${better} fits better`;
  },
];

/** A piece that makes the best clears is played for nothing, where it could have been held. */
function spentPiece({ position, played: { move }, advised, isRace }: Contrast): string | false {
  const kind = kindOf(position, move);
  const isSpent = !isRace && move.cleared === 0 && move.useHold !== advised.move.useHold &&
    advised.after.hold === kind && kind in HELD_FOR;
  return isSpent && `spends the ${kind}, better held for ${HELD_FOR[kind]}`;
}

/** What is wrong with a move beside a better one, gravest first: "covers a hole in column 3". */
export function faultsOf(
  position: Position,
  move: Placement,
  better: Placement,
  mode?: Mode,
): string[] {
  const [played, advised] = [move, better].map((each) => outcomeOf(position, each));
  const isRace = modeRulesOf(mode).ranking === "time";
  const contrast = { position, before: stackOf(position.board), played, advised, isRace };
  const faults = FAULTS.flatMap((fault) => fault(contrast) || []);
  return faults.length > 0 ? faults : ["suits the coming pieces less well"];
}

/** What a move does that a player would want, if anything: "scores a tetris". */
export function meritsOf(position: Position, move: Placement): string[] {
  const before = stackOf(position.board);
  const outcome = outcomeOf(position, move);
  const { stack, slot } = outcome;
  const feat = featOf(outcome);
  const opened = columnsWhere(stack.holes, (holes, x) => holes < before.holes[x]);
  const keepsWell = before.wells.length === 1 && stack.wells.includes(before.wells[0]);
  return [
    feat ? `scores ${feat}` : move.cleared > 0 && `clears ${LINES[Math.min(move.cleared, TETRIS)]}`,
    slot > slotOf(position) && `sets up a T-spin${CLEARS[slot]}`,
    // The gap under a slot's roof was no hole to the player who built it.
    sum(stack.holes) < sum(before.holes) && move.spin !== "full" &&
    `mends the hole in ${named(opened.slice(0, 1))}`,
    sum(stack.holes) === sum(before.holes) && "makes no hole",
    keepsWell && move.cleared === 0 && "keeps the well open",
    stack.roughness < before.roughness && "smooths the surface",
  ].flatMap((merit) => merit || []);
}

/** The piece that a move places: the one in play, or the one that hold brings in. */
export function kindOf({ queue, hold }: Position, { useHold }: Placement): PieceKind {
  return useHold ? hold ?? queue[1] : queue[0];
}

function outcomeOf(position: Position, move: Placement): Outcome {
  // A first hold may bring in a piece that no preview showed; which one makes no difference here.
  const isBlind = kindOf(position, move) === undefined;
  const after = advance(position, isBlind ? { ...move, useHold: false } : move);
  return { move, after, stack: stackOf(after.board), slot: slotOf(after) };
}

/** The most lines that a T could clear by a spin, where spins are paid for. */
function slotOf(position: Position): number {
  if (!hasAttack(position.rules)) return 0;
  const moves = placementsOf({ ...position, queue: ["T"], hold: null });
  return Math.max(0, ...moves.map(({ spin, cleared }) => spin === "full" ? cleared : 0));
}

function featOf({ move: { cleared, spin = "none" }, after }: Outcome): string | undefined {
  if (cleared === 0) return undefined;
  if (after.board.rows.length === 0) return "a perfect clear";
  if (cleared >= TETRIS) return "a tetris";
  return spin === "full" ? `a T-spin${CLEARS[cleared]}` : undefined;
}

function isLost({ rules, board, queue, lockedOut }: Position): boolean {
  if (lockedOut || queue.length === 0) return lockedOut;
  if (!hasFrames(rules)) return dropPlacements(board, queue[0]).length === 0;
  return createGame({ rules, board, pieces: queue }).phase.kind === "over";
}

/** Whether the next piece, where it is known, can be dropped without making a hole. */
function nextFits({ after: { board, queue }, stack }: Outcome): boolean {
  return queue.length === 0 || dropPlacements(board, queue[0])
    .some((drop) => sum(stackOf(boardAfter(board, drop)).holes) <= sum(stack.holes));
}

function columnsWhere(
  values: readonly number[],
  test: (value: number, x: number) => boolean,
): number[] {
  return values.flatMap((value, x) => test(value, x) ? [x] : []);
}

/** Players count columns from 1. */
function named(columns: readonly number[]): string {
  const numbers = columns.map((x) => x + 1);
  if (numbers.length === 1) return `column ${numbers[0]}`;
  return `columns ${numbers.slice(0, -1).join(", ")} and ${numbers.at(-1)}`;
}
