import type { Reachable } from "../../engine/game.ts";
import { type Cell, PIECE_KINDS } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { placementsOf, type Position, startingPosition } from "../../engine/position.ts";
import { tapsOf } from "../../engine/reach/inputs.ts";
import { modern } from "../../engine/rules/builtin.ts";

/** The presses of each drop on an empty board, by `keyOf` its cells. The engine knows them best. */
const DROP_PRESSES = new Map(
  PIECE_KINDS.flatMap((kind) =>
    placementsOf(startingPosition({ rules: { ...modern, hold: false }, pieces: [kind] }))
      .map((drop) => [keyOf(drop.cells), tapsOf((drop as Reachable).route).length] as const)
  ),
);

/** One number for four cells, whatever their height and order. */
function keyOf(cells: readonly Cell[]): number {
  const bottom = Math.max(...cells.map(([, y]) => y));
  return cells.reduce((key, [x, y]) => key + 2 ** (10 * (bottom - y) + x), 0);
}

/** The shifts and turns that take a new piece over these cells. A press may make one of each. */
export function dropPresses(cells: readonly Cell[]): number {
  return DROP_PRESSES.get(keyOf(cells)) ?? 0;
}

/**
 * About how long a placement takes, counted in key presses. To get under an overhang, the piece
 * must first be lowered all the way, and each row of that takes about as long as a press.
 */
export function pressesFor({ board }: Position, { cells, useHold }: Placement): number {
  const isCovered = cells.some(([x, y]) =>
    board.rows.some((row, level) => level >= board.height - y && (row >> x & 1) === 1)
  );
  const lowering = isCovered ? 1 + Math.max(...cells.map(([, y]) => y)) : 0;
  return Number(useHold ?? false) + dropPresses(cells) + lowering;
}
