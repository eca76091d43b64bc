import type { Turn } from "../../agents/agent.ts";
import { formatBoard } from "../../engine/notation.ts";
import type { Cell, PieceKind } from "../../engine/piece.ts";
import type { Placement, Spin } from "../../engine/placement.ts";
import type { Position } from "../../engine/position.ts";
import { dropPlacements } from "../../engine/research/drops.ts";

/** A turn on its way to another thread or process. */
export type PackedTurn = ListedTurn | DropTurn;

/**
 * As objects, placements would cost more to send than most agents take to choose, so they travel as
 * text, with a character for each small number.
 */
interface ListedTurn extends Omit<Turn, "board" | "placements"> {
  /** Left out, since `stack` says the same. */
  readonly board: null;
  readonly placements: string;
}

/** A turn without frames. The other side lists its drops, and a tuple is the quickest JSON to read. */
type DropTurn = [
  queue: string,
  level: number,
  lines: number,
  score: number,
  width: number,
  height: number,
  hiddenRows: number,
  rows: readonly number[],
  paint: readonly number[],
];

/** The character for 0. Rows above the visible ones are negative. */
const ZERO = 64;
/** A placement's characters: x and y of each cell, then `cleared`, `useHold` and `spin`. */
const LENGTH = 11;
const HOLDS = [undefined, false, true];
const SPINS: readonly (Spin | undefined)[] = [undefined, "none", "mini", "full"];

/** Packs a turn. Its placements keep only their documented fields. */
export function packTurn(turn: Turn): PackedTurn {
  let text = "";
  for (const { cells, cleared, useHold, spin } of turn.placements) {
    const a = cells[0], b = cells[1], c = cells[2], d = cells[3];
    // deno-fmt-ignore
    text += String.fromCharCode(
      ZERO + a[0], ZERO + a[1], ZERO + b[0], ZERO + b[1], ZERO + c[0], ZERO + c[1], ZERO + d[0],
      ZERO + d[1], ZERO + cleared, ZERO + HOLDS.indexOf(useHold), ZERO + SPINS.indexOf(spin),
    );
  }
  return { ...turn, board: null, placements: text };
}

/** Packs the turn of a position under rules without frames, and spares building it. */
export function packDropTurn({ board, queue, level, lines, score }: Position): PackedTurn {
  const { width, height, hiddenRows, rows, paint } = board;
  return [queue.join(""), level, lines, score, width, height, hiddenRows, rows, paint];
}

/** The turn that was packed. */
export function unpackTurn(packed: PackedTurn): Turn {
  if (Array.isArray(packed)) return unpackDropTurn(packed);
  const placements = placementsIn(packed.placements);
  return { ...packed, board: formatBoard(packed.stack), placements };
}

function unpackDropTurn(packed: DropTurn): Turn {
  const [queue, level, lines, score, width, height, hiddenRows, rows, paint] = packed;
  const stack = { width, height, hiddenRows, rows, paint };
  const piece = queue[0] as PieceKind, next = queue.slice(1);
  const placements = dropPlacements(stack, piece);
  for (const { cells } of placements) unshare(cells as Cell[]);
  return { board: formatBoard(stack), stack, piece, next, level, lines, score, placements };
}

/** The engine's placements share their squares, and a user's agent might change one. */
function unshare(cells: Cell[]): void {
  for (let i = 0; i < cells.length; i++) cells[i] = [cells[i][0], cells[i][1]];
}

function placementsIn(text: string): Placement[] {
  const number = (at: number): number => text.charCodeAt(at) - ZERO;
  const cell = (at: number): Cell => [number(at), number(at + 1)];
  const placements: Placement[] = [];
  for (let at = 0; at < text.length; at += LENGTH) {
    const placement: { -readonly [Key in keyof Placement]: Placement[Key] } = {
      cells: [cell(at), cell(at + 2), cell(at + 4), cell(at + 6)],
      cleared: number(at + 8),
    };
    if (number(at + 9) > 0) placement.useHold = HOLDS[number(at + 9)];
    if (number(at + 10) > 0) placement.spin = SPINS[number(at + 10)];
    placements.push(placement);
  }
  return placements;
}
