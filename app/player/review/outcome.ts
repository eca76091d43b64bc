import { type Board, fullRows, isBlocked, withCells } from "../../../engine/board.ts";
import { createGame } from "../../../engine/create.ts";
import type { Cell } from "../../../engine/piece.ts";
import type { Placement } from "../../../engine/placement.ts";
import { afterLock, kindOf, placementsOf, type Position } from "../../../engine/position.ts";
import { hasAttack, hasFrames } from "../../../engine/rules/rules.ts";
import { type Stack, stackOf } from "../stack.ts";

/** A move and what it leaves. */
export interface MoveOutcome {
  readonly move: Placement;
  readonly after: Position;
  readonly stack: Stack;
  /** The holes that the move made, and those that it filled or uncovered. */
  readonly made: readonly Cell[];
  readonly mended: readonly Cell[];
  /** The most lines that a T could then clear by a spin. */
  readonly slot: number;
  /** The garbage rows that it makes, and the pending ones that they cancel. */
  readonly attack: number;
  readonly cancelled: number;
}

/** Works out what a move does. Garbage that would rise after it is not the move's doing. */
export function outcomeOf(position: Position, move: Placement): MoveOutcome {
  const after = positionAfter(position, move);
  const [before, left] = [
    lastingHoles(position.board),
    lastingHoles(withCells(position.board, move.cells)),
  ];
  const attack = after.attack - position.attack;
  return {
    move,
    after,
    stack: stackOf(after.board),
    made: without(left, before),
    mended: without(before, left),
    slot: spinSlotOf(after),
    attack,
    cancelled: Math.min(attack, position.pending),
  };
}

function positionAfter(position: Position, move: Placement): Position {
  const { board } = position;
  // The cartridge's game ends with a piece that locks where it overlaps the stack.
  if (move.cells.some(([x, y]) => isBlocked(board, x, y))) {
    return { ...position, board: withCells(board, move.cells), lockedOut: true };
  }
  // A first hold may bring in a piece that no preview showed; which one makes no difference here.
  const isBlind = kindOf(position, move) === undefined;
  return afterLock({ ...position, pending: 0 }, isBlind ? { ...move, useHold: false } : move);
}

/** The most lines that a T could clear by a spin, where spins are paid for. */
export function spinSlotOf(position: Position): number {
  const { rules, board: { rows } } = position;
  // A slot has a roof, and looking for one is far quicker than the search.
  if (!hasAttack(rules) || rows.every((row, i) => i === 0 || (row & ~rows[i - 1]) === 0)) return 0;
  const moves = placementsOf({ ...position, queue: ["T"], hold: null });
  return Math.max(0, ...moves.map(({ spin, cleared }) => spin === "full" ? cleared : 0));
}

/** Whether the game is lost, as far as the known pieces tell. */
export function isLost(position: Position): boolean {
  const { rules, board, queue, lockedOut } = position;
  if (lockedOut || queue.length === 0) return lockedOut;
  if (!hasFrames(rules)) return placementsOf(position).length === 0;
  return createGame({ rules, board, pieces: queue }).phase.kind === "over";
}

/** Whether the next piece, where it is known, can be placed without making a hole. */
export function nextFits(position: Position): boolean {
  const { board, queue } = position;
  const holes = lastingHoles(board);
  return queue.length === 0 || placementsOf({ ...position, queue: [queue[0]], hold: null })
    .some(({ cells }) => without(lastingHoles(withCells(board, cells)), holes).length === 0);
}

/** The cells of `all` that are not among `others`. */
export function without(all: readonly Cell[], others: readonly Cell[]): Cell[] {
  return all.filter(([x, y]) => !others.some((other) => other[0] === x && other[1] === y));
}

/** The empty squares that stay covered once the full rows have gone, column by column. */
function lastingHoles(board: Board): Cell[] {
  const full = fullRows(board);
  const holes: Cell[] = [];
  for (let x = 0; x < board.width; x++) {
    let isCovered = false;
    for (let y = board.height - board.rows.length; y < board.height; y++) {
      if (isBlocked(board, x, y)) isCovered ||= !full.includes(y);
      else if (isCovered) holes.push([x, y]);
    }
  }
  return holes;
}
