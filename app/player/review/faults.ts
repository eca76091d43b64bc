import { counted } from "../../../engine/counted.ts";
import type { Mode } from "../../../engine/modes/mode.ts";
import { isRankedByTime } from "../../../engine/modes/registry.ts";
import type { Cell, PieceKind } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import { kindOf, type Position } from "../../../engine/position.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import { sum } from "../../../engine/sum.ts";
import { SAFE_ROWS, type Stack, stackOf } from "../stack.ts";
import type { Grade } from "./grades.ts";
import { isLost, type MoveOutcome, nextFits, outcomeOf, spinSlotOf, without } from "./outcome.ts";

const NUMBERS = ["no", "a", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const CLEARS = ["", " single", " double", " triple"];
const TETRIS = 4;
const HELD_FOR: Partial<Record<PieceKind, string>> = { T: "a spin", I: "a tetris" };

/** A move beside a better one, and what both start from. */
interface Contrast {
  readonly position: Position;
  readonly before: Stack;
  readonly slot: number;
  readonly played: MoveOutcome;
  readonly advised: MoveOutcome;
  /** Whether tetrises and spins are worth more than their lines, as they are not in a race. */
  readonly featsPay: boolean;
}

/** Says what is wrong with a move, if this fault applies. */
type Check = (contrast: Contrast) => string | false | undefined;

/** No move with one of these is called good. The gravest come first. */
const GRAVE_FAULTS = {
  topOut: ({ played, advised }) => isLost(played.after) && !isLost(advised.after) && "tops out",
  missedFeat: ({ played, advised, featsPay }) => {
    const feat = featsPay && featOf(advised);
    const isLess = played.move.cleared < advised.move.cleared || !featOf(played);
    return feat && isLess && `misses ${feat}`;
  },
  spoiltSlot: ({ slot, played, advised, featsPay }) =>
    featsPay && played.slot < Math.min(advised.slot, slot) && !featOf(played) &&
    "spoils the T-spin slot",
  blockedWell: ({ before, played, advised }) => {
    const [well] = before.wells.filter((x) => before.heights[x] === Math.min(...before.heights));
    const blocks = ({ made }: MoveOutcome): boolean => made.some(([x]) => x === well);
    return blocks(played) && !blocks(advised) && "blocks the well";
  },
  newHole: ({ slot, played, advised, featsPay }) => {
    // The gap under a T-spin slot's overhang is made on purpose, and does not count as a hole.
    const buildsSlot = featsPay && played.slot > slot;
    return !buildsSlot && played.made.length > advised.made.length && makesHoles(played.made);
  },
} satisfies Record<string, Check>;

const LESSER_FAULTS = {
  uncancelled: ({ played, advised }) => {
    const rows = spelled(advised.cancelled, "row");
    return advised.cancelled > played.cancelled && `could have cancelled ${rows} of garbage`;
  },
  keptHole: (contrast) => {
    const kept = keptHoles(contrast);
    return kept.length > 0 && `leaves ${holesIn(kept)} covered`;
  },
  brokenChain: ({ position, played, advised, featsPay }) =>
    featsPay && position.backToBack && advised.after.backToBack && !played.after.backToBack &&
    "breaks back-to-back",
  burn: ({ played, advised, featsPay }) => {
    const { cleared } = played.move;
    const isBurn = featsPay && cleared > advised.move.cleared && !featOf(played);
    return isBurn && `burns ${spelled(cleared, "line")}`;
  },
  missedSetup: ({ slot, played, advised, featsPay }) =>
    featsPay && played.slot === 0 && advised.slot > slot &&
    `could have set up a T-spin${CLEARS[advised.slot]}`,
  spentPiece,
  buriedHole: (contrast) => {
    const { before, played, advised } = contrast;
    const alreadyNamed = columnsOf(keptHoles(contrast));
    const buried = columnsOf(played.move.cells).filter((x) =>
      !alreadyNamed.includes(x) && before.holes[x] > 0 &&
      played.stack.holes[x] === before.holes[x] &&
      played.stack.covers[x] > Math.max(before.covers[x], advised.stack.covers[x])
    );
    const isWorse = sum(played.stack.covers) > sum(advised.stack.covers) && buried.length > 0;
    const holes = sum(buried.map((x) => before.holes[x])) > 1 ? "holes" : "hole";
    return isWorse && `piles on the ${holes} in ${named(buried)}`;
  },
  extraWell: ({ before, played, advised }) => {
    const [dug] = played.stack.wells.filter((x) => !before.wells.includes(x));
    const isExtra = played.stack.wells.length > Math.max(advised.stack.wells.length, 1);
    return isExtra && dug !== undefined && `leaves ${named([dug])} waiting for an I`;
  },
  missedClear: ({ played, advised, featsPay }) =>
    advised.move.cleared > played.move.cleared && !(featsPay && featOf(advised)) &&
    `could have cleared ${spelled(advised.move.cleared, "line")}`,
  filledWell: ({ before: { wells }, played, advised, featsPay }) =>
    featsPay && wells.length === 1 && played.move.cleared === 0 &&
    columnsOf(played.move.cells).includes(wells[0]) && advised.stack.wells.includes(wells[0]) &&
    !played.stack.wells.includes(wells[0]) && !columnsOf(played.made).includes(wells[0]) &&
    "fills in the well",
  nextPiece: ({ played, advised }) =>
    !nextFits(played.after) && nextFits(advised.after) &&
    `leaves no clean place for the next ${played.after.queue[0]}`,
  height: ({ before, played: { stack: { heights } }, advised }) => {
    const top = Math.max(...heights);
    const advisedTop = Math.max(...advised.stack.heights);
    const isTooHigh = top > Math.max(SAFE_ROWS, ...before.heights, advisedTop + 1);
    return isTooHigh && `builds too high in ${named([heights.indexOf(top)])}`;
  },
  roughness: ({ before, played: { stack: { roughness } }, advised }) =>
    roughness > advised.stack.roughness + 1 &&
    (roughness > before.roughness
      ? "makes the surface rougher"
      : "could have left a flatter surface"),
  wrongPiece: (contrast) => {
    const { position, played, advised } = contrast;
    const [mine, better] = [played, advised].map(({ move }) => kindOf(position, move));
    const differs = mine !== better && mine && better && !spentPiece(contrast);
    return differs && `plays the ${mine} where the ${better} fits better`;
  },
} satisfies Record<string, Check>;

const FAULTS: Readonly<Record<string, Check>> = { ...GRAVE_FAULTS, ...LESSER_FAULTS };

/** What may be wrong with a move. `planning` is what only the coach's search shows. */
export type FaultKind = keyof typeof GRAVE_FAULTS | keyof typeof LESSER_FAULTS | "planning";

/** One thing that is wrong with a move. */
export interface Fault {
  readonly kind: FaultKind;
  /** Such as "makes a hole in column 3". */
  readonly words: string;
}

/** The holes that only the advised move mends, if it leaves fewer in all. */
function keptHoles({ played, advised }: Contrast): Cell[] {
  const isWorse = sum(played.stack.holes) > sum(advised.stack.holes);
  return isWorse ? without(advised.mended, played.mended) : [];
}

/** A piece that makes the best clears is played for nothing, where it could have been held. */
function spentPiece({ position, played, advised, featsPay }: Contrast): string | false {
  const { move, after } = played;
  const kind = kindOf(position, move);
  const isSpent = featsPay && move.cleared === 0 && !move.useHold !== !advised.move.useHold &&
    advised.after.hold === kind && after.hold !== kind && kind in HELD_FOR;
  return isSpent && `spends the ${kind}, better held for ${HELD_FOR[kind]}`;
}

/** What is wrong with a move beside a better one, gravest first: "makes a hole in column 3". */
export function faultsOf(
  position: Position,
  move: Placement,
  better: Placement,
  mode?: Mode,
): string[] {
  return [...faultsIn(contrastOf(position, move, better, mode))].map(({ words }) => words);
}

/** The first of `faultsOf`. */
export function gravestFault(
  position: Position,
  move: Placement,
  better: Placement,
  mode?: Mode,
): Fault {
  const [fault] = faultsIn(contrastOf(position, move, better, mode));
  return fault;
}

/** The kindest grade that fits a move's gravest fault, however close an agent rates the move. */
export function kindestGrade({ kind }: Fault): Grade {
  if (kind === "topOut") return "blunder";
  return kind in GRAVE_FAULTS ? "inaccuracy" : "good";
}

/** At least one. Each is looked for only when it is asked for, since some take a search. */
function* faultsIn(contrast: Contrast): Generator<Fault> {
  let isFound = false;
  for (const [kind, check] of Object.entries(FAULTS)) {
    const words = check(contrast);
    if (!words) continue;
    isFound = true;
    yield { kind: kind as FaultKind, words };
  }
  if (isFound) return;
  const words = contrast.position.queue.length > 1
    ? "suits the coming pieces less well"
    : "leaves a harder stack to build on";
  yield { kind: "planning", words };
}

/** What a move does that a player would want, if anything: "scores a tetris". */
export function meritsOf(position: Position, move: Placement, mode?: Mode): string[] {
  const before = stackOf(position.board);
  const outcome = outcomeOf(position, move);
  const { stack, slot, made, mended, cancelled } = outcome;
  const [feat, featsPay] = [featOf(outcome), doFeatsPay(position, mode)];
  const keepsWell = before.wells.length === 1 && stack.wells.includes(before.wells[0]) &&
    !columnsOf(move.cells).includes(before.wells[0]);
  return [
    feat ? `scores ${feat}` : move.cleared > 0 && `clears ${spelled(move.cleared, "line")}`,
    cancelled > 0 && `cancels ${spelled(cancelled, "row")} of garbage`,
    featsPay && slot > spinSlotOf(position) && `sets up a T-spin${CLEARS[slot]}`,
    // A T-spin fills the gap under its slot's overhang, which does not count as mending a hole.
    mended.length > 0 && move.spin !== "full" && `mends ${holesIn(mended)}`,
    made.length === 0 && mended.length === 0 && "makes no hole",
    featsPay && keepsWell && move.cleared === 0 && "keeps the well open",
    stack.roughness < before.roughness && "smooths the surface",
  ].flatMap((merit) => merit || []);
}

/** What speaks against a move even where there is none better, if anything does. */
export function drawbackOf(position: Position, move: Placement): string | undefined {
  const { after, made, slot } = outcomeOf(position, move);
  if (isLost(after)) return "tops out";
  return made.length > 0 && slot <= spinSlotOf(position) ? makesHoles(made) : undefined;
}

function contrastOf(position: Position, move: Placement, better: Placement, mode?: Mode): Contrast {
  return {
    position,
    before: stackOf(position.board),
    slot: spinSlotOf(position),
    played: outcomeOf(position, move),
    advised: outcomeOf(position, better),
    featsPay: doFeatsPay(position, mode),
  };
}

/** Without frames, the score is the lines. */
function doFeatsPay({ rules }: Position, mode: Mode | undefined): boolean {
  return hasFrames(rules) && !isRankedByTime(mode);
}

/** The clear that a move scores, if it is one to be proud of: "a tetris". */
export function featOf(
  { move: { cleared, spin = "none" }, after }: MoveOutcome,
): string | undefined {
  if (cleared === 0) return undefined;
  if (after.board.rows.length === 0) return "a perfect clear";
  if (cleared >= TETRIS) return "a tetris";
  return spin === "full" ? `a T-spin${CLEARS[cleared]}` : undefined;
}

function makesHoles(holes: readonly Cell[]): string {
  return `makes ${holesIn(holes)}`;
}

/** Such as "a hole in column 3", or "two holes in columns 2 and 4". */
function holesIn(holes: readonly Cell[]): string {
  return `${spelled(holes.length, "hole")} in ${named(columnsOf(holes))}`;
}

function spelled(count: number, noun: string): string {
  return counted(count, noun, NUMBERS[count]);
}

function columnsOf(cells: readonly Cell[]): number[] {
  return [...new Set(cells.map(([x]) => x))].sort((a, b) => a - b);
}

/** Players count columns from 1. */
function named(columns: readonly number[]): string {
  const numbers = columns.map((x) => x + 1);
  if (numbers.length === 1) return `column ${numbers[0]}`;
  return `columns ${numbers.slice(0, -1).join(", ")} and ${numbers.at(-1)}`;
}
