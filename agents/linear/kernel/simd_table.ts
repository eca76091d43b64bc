import type { Board } from "../../../engine/board.ts";
import type { Placement } from "../../../engine/placement.ts";
import { FEATURE_NAMES, type FeatureName } from "../../features/features.ts";
import { tabulateDrops, tabulateMoves } from "./kernel.wasm";
import { MAX_TABLE_ROWS, TABLE_ROWS } from "./layout.ts";
import { kernel, KERNEL_FEATURES, loadBoard, loadMoves } from "./views.ts";

/** Whether the kernel's rows are whole rows of the library's features. */
const HAS_ALL = KERNEL_FEATURES.join() === FEATURE_NAMES.join();

/** By their number: the table's first rows. Making a view takes longer than copying it. */
const FIRST_ROWS = Array.from(
  { length: TABLE_ROWS + 1 },
  (_, count) => kernel.table.subarray(0, count * KERNEL_FEATURES.length),
);

/** Does the work of `featureTable`. False if the kernel lacks a feature or cannot hold the board. */
export function simdTable(
  board: Board,
  placements: readonly Placement[],
  names: readonly FeatureName[],
  into: Float32Array,
): boolean {
  const isWhole = HAS_ALL && names === FEATURE_NAMES;
  const columns = isWhole ? [] : names.map((name) => KERNEL_FEATURES.indexOf(name));
  if (columns.includes(-1) || !loadBoard(board, board.rows.length, MAX_TABLE_ROWS)) return false;
  if (!loadMoves(placements, board.height, MAX_TABLE_ROWS)) return false;
  const { table } = kernel, width = KERNEL_FEATURES.length;
  for (let first = 0, at = 0; first < placements.length; first += TABLE_ROWS) {
    const count = Math.min(placements.length - first, TABLE_ROWS);
    tabulateMoves(first, count);
    if (isWhole) into.set(FIRST_ROWS[count], first * width);
    else {for (let row = 0; row < count; row++) {
        for (const column of columns) into[at++] = table[row * width + column];
      }}
  }
  return true;
}

/** Does the work of `dropTable`, or answers false as `simdTable` does. */
export function simdDropTable(
  board: Board,
  piece: number,
  into: Float32Array,
  legal: Uint8Array,
  firstRow = 0,
): boolean {
  if (!HAS_ALL || !loadBoard(board, board.rows.length)) return false;
  tabulateDrops(piece);
  into.set(kernel.table, firstRow * KERNEL_FEATURES.length);
  legal.set(kernel.legal, firstRow);
  return true;
}
