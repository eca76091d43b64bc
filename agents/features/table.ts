import { type Board, WIDTH } from "../../engine/board.ts";
import type { Placement } from "../../engine/placement.ts";
import { type Drop, DROPS_BY_WIDTH, restingRow, sticksOut } from "../../engine/research/drops.ts";
import { InputError, quote } from "../../engine/errors.ts";
import { MAX_TABLE_ROWS } from "../linear/kernel/layout.ts";
import { Afterstate } from "./afterstate.ts";
import { FEATURE_NAMES, type FeatureName, FEATURES } from "./features.ts";

/** Undefined where WebAssembly or its SIMD is missing or forbidden. */
const kernel = await import("../linear/kernel/simd_table.ts").catch(() => undefined);

/** The rows of a `dropTable`: one for each of four orientations in each column of the widest board. */
export const DROP_SLOTS = 4 * WIDTH;

/** Looking a feature up by its name takes as long as measuring it. */
const MEASURES = FEATURE_NAMES.map((name) => FEATURES[name]);

const before = new Afterstate();
const after = new Afterstate();

/** What `featureTable` measures, and where it writes. */
export interface TableOptions {
  /** The columns. Default: `FEATURE_NAMES`. */
  readonly names?: readonly FeatureName[];
  /** An array to write the start of, in place of a new one. */
  readonly into?: Float32Array;
  /** Whether to use the SIMD kernel where it can run. The values are the same. Default true. */
  readonly simd?: boolean;
}

/**
 * Features of all of a board's placements at once: a row for each placement and a column for each
 * feature, row after row. It is many times faster than `featuresOf`.
 */
export function featureTable(
  board: Board,
  placements: readonly Placement[],
  { names = FEATURE_NAMES, into, simd = true }: TableOptions = {},
): Float32Array {
  const size = placements.length * names.length;
  const table = into ?? new Float32Array(size);
  if (table.length < size) {
    throw new InputError(`the table needs room for ${size} values, but has ${table.length}`);
  }
  if (simd && kernel?.simdTable(board, placements, names, table)) return table;
  const unknown = names.find((name) => !Object.hasOwn(FEATURES, name));
  if (unknown !== undefined) {
    throw new InputError(
      `${quote(unknown)} is not a feature; allowed: ${FEATURE_NAMES.join(", ")}`,
    );
  }
  // If only some placements are too high for the kernel, another stands in for them there.
  const isLow = ({ cells }: Placement): boolean => board.height - cells[0][1] <= MAX_TABLE_ROWS;
  const standIn = simd ? placements.find(isLow) : undefined;
  const low = standIn && placements.map((each) => isLow(each) ? each : standIn);
  const isMeasured = low && kernel?.simdTable(board, low, names, table);
  before.load(board);
  placements.forEach((placement, row) => {
    if (!isMeasured || !isLow(placement)) {
      writeRow(after.place(before, placement), names, table, row);
    }
  });
  return table;
}

/** The row of a drop in a `dropTable`: 10 × its orientation + the column of its left edge. */
export function slotOf({ shape, x }: Drop): number {
  return WIDTH * shape.turn + x;
}

/**
 * Every feature of a piece's straight drops, without listing them as placements. `legal` gets a 1
 * for each slot whose drop does not lose; the rows of the other slots become zeros.
 * @param firstRow Where the table starts in the two arrays.
 */
export function dropTable(
  board: Board,
  piece: number,
  into: Float32Array,
  legal: Uint8Array,
  firstRow = 0,
  simd = true,
): void {
  if (simd && kernel?.simdDropTable(board, piece, into, legal, firstRow)) return;
  const end = firstRow + DROP_SLOTS;
  into.fill(0, firstRow * FEATURE_NAMES.length, end * FEATURE_NAMES.length);
  legal.fill(0, firstRow, end);
  before.load(board);
  for (const drop of DROPS_BY_WIDTH[board.width][piece]) {
    const row = restingRow(before.heights, drop);
    if (sticksOut(drop, row, board.height)) continue;
    legal[firstRow + slotOf(drop)] = 1;
    writeRow(after.land(before, drop.rows, row), FEATURE_NAMES, into, firstRow + slotOf(drop));
  }
}

function writeRow(
  move: Afterstate,
  names: readonly FeatureName[],
  table: Float32Array,
  row: number,
): void {
  for (let column = 0; column < names.length; column++) {
    const measure = names === FEATURE_NAMES ? MEASURES[column] : FEATURES[names[column]];
    table[row * names.length + column] = measure(move);
  }
}
