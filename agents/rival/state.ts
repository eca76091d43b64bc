import { type Board, emptyBoard, WIDTH, withRows } from "../../engine/board.ts";
import { PIECE_KINDS, type PieceKind } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { afterLock, type Position } from "../../engine/position.ts";
import { countBits } from "../features/afterstate.ts";
import type { State } from "./kernel.ts";
import * as at from "./layout.ts";
import { pressesFor } from "./presses.ts";

/** Where pieces enter. */
const MIDDLE_COLUMNS = [3, 4, 5, 6];

/**
 * The state after a placement, without its value; undefined if that loses the game.
 * @param hold The piece that is held afterwards.
 */
export function stateAfter(
  position: Position,
  placement: Placement,
  hold: PieceKind,
): State | undefined {
  const after = afterLock(position, placement, ({ state: { board }, rising }) => ({
    ...board,
    height: board.height - rising,
  }));
  const { rows, height } = after.board;
  const buried = at.WELL_ROWS - height;
  if (after.lockedOut || rows.length + buried > at.HIGHEST_STACK) return undefined;
  const state = new Int32Array(at.STATE).fill((1 << buried) - 1, 0, WIDTH);
  for (let y = 0; y < rows.length; y++) {
    for (let x = 0; x < WIDTH; x++) state[x] |= (rows[y] >> x & 1) << (y + buried);
  }
  if (MIDDLE_COLUMNS.some((x) => state[x] >> at.WELL_ROWS !== 0)) return undefined;
  state[at.HOLD] = PIECE_KINDS.indexOf(hold);
  state[at.COMBO] = after.combo;
  state[at.CHAIN] = Number(after.backToBack);
  state[at.BURIED] = buried;
  state[at.PENDING] = after.pending;
  state[at.ATTACK] = after.attack - position.attack;
  state[at.SQUARES] = rows.reduce((sum, row) => sum + countBits(row), 0);
  state[at.PRESSES] = pressesFor(position, placement);
  return state;
}

/** A state's board. Buried rows are left out of it, so that its floor is higher. */
export function boardOf(state: State): Board {
  const buried = state[at.BURIED];
  const rows = Array.from({ length: at.HIGHEST_STACK - buried }, (_, y) => {
    let row = 0;
    for (let x = 0; x < WIDTH; x++) row |= (state[x] >> (y + buried) & 1) << x;
    return row;
  });
  return withRows(emptyBoard(at.WELL_ROWS - buried, at.WELL_ROWS), rows);
}
