import { type Board, FULL_ROW, fullRowOf, WIDTH } from "../../engine/board.ts";
import type { Placement } from "../../engine/placement.ts";
import { type Drop, measureColumns } from "../../engine/research/drops.ts";

/** Room for the highest board, its hidden rows, and a piece on top. */
const ROWS = 64;

/** For a piece of one to four rows: where `place` gathers their masks. */
const PIECE_ROWS = [[0], [0, 0], [0, 0, 0], [0, 0, 0, 0]];

/** How many squares are filled in each row, or in a row with one wall. */
const BITS_SET = new Uint8Array(2 * (FULL_ROW + 1));
for (let bits = 1; bits < BITS_SET.length; bits++) {
  BITS_SET[bits] = BITS_SET[bits >> 1] + (bits & 1);
}

/** The number of ones in a mask of up to eleven bits. */
export function countBits(mask: number): number {
  return BITS_SET[mask];
}

/**
 * A board just after a move, and what that move did: all that a feature may look at.
 * A search tries millions of moves a second, so it overwrites one of these again and again.
 */
export class Afterstate {
  /** One bit mask a row, floor first. Those from `top` on are empty. */
  readonly rows = new Int32Array(ROWS);
  /** The number of rows up to the highest filled square. */
  top = 0;
  /** The board's columns, and the bit mask of a row with no gap. */
  width = WIDTH;
  fullRow = FULL_ROW;
  /** The board's visible rows. */
  height = 0;
  /** The piece's lowest and highest row where it landed, counted from the floor. */
  lowestRow = 0;
  highestRow = 0;
  /** The rows that it completed, and how many of its own squares went with them. */
  cleared = 0;
  squaresCleared = 0;

  readonly #heights: number[] = [];
  #measured = false;
  /** Only a hand-written board can have one. The next move removes it, for no points. */
  #hasFullRow = false;

  /** Becomes this board, before any move. */
  load({ rows, width, height }: Board): this {
    for (let row = Math.max(this.top, rows.length) - 1; row >= 0; row--) {
      const squares = row < rows.length ? rows[row] : 0;
      // The same board is often loaded once for each placement, and then keeps its heights.
      if (this.rows[row] !== squares) this.#measured = false;
      this.rows[row] = squares;
    }
    this.top = rows.length;
    this.width = width;
    this.fullRow = fullRowOf(width);
    this.#hasFullRow = rows.includes(this.fullRow);
    this.height = height;
    return this;
  }

  /** Becomes `before` with a piece, given as row masks from `lowestRow` up, and no full rows. */
  land(before: Afterstate, piece: readonly number[], lowestRow: number): this {
    const { rows } = this;
    const { rows: source, fullRow } = before;
    for (let row = Math.max(this.top, before.top) - 1; row >= 0; row--) rows[row] = source[row];
    this.top = Math.max(before.top, lowestRow + piece.length);
    this.width = before.width;
    this.fullRow = fullRow;
    this.height = before.height;
    this.lowestRow = lowestRow;
    this.highestRow = lowestRow + piece.length - 1;
    this.cleared = this.squaresCleared = 0;
    this.#measured = false;
    for (let i = 0; i < piece.length; i++) {
      rows[lowestRow + i] |= piece[i];
      if (rows[lowestRow + i] !== fullRow) continue;
      this.cleared++;
      this.squaresCleared += countBits(piece[i]);
    }
    if (this.cleared > 0 || before.#hasFullRow) this.#removeFullRows();
    this.#hasFullRow = false;
    return this;
  }

  #removeFullRows(): void {
    const { rows, top, fullRow } = this;
    let kept = 0;
    for (let row = 0; row < top; row++) {
      const squares = rows[row];
      rows[row] = 0;
      if (squares !== fullRow) rows[kept++] = squares;
    }
    while (kept > 0 && rows[kept - 1] === 0) kept--;
    this.top = kept;
  }

  /**
   * As `land`, for one straight drop after another. Between two drops that clear nothing, only their
   * own rows and columns are rewritten.
   * @param previous The drop that this now holds on the same `before`, if it holds one.
   */
  drop(before: Afterstate, drop: Drop, lowestRow: number, previous?: Drop): this {
    const piece = drop.rows, source = before.rows;
    let isSimple = previous !== undefined && this.cleared === 0 && !before.#hasFullRow;
    for (let i = 0; i < piece.length; i++) {
      if ((source[lowestRow + i] | piece[i]) === before.fullRow) isSimple = false;
    }
    if (!isSimple) return this.land(before, piece, lowestRow);

    const { rows } = this;
    for (let row = this.lowestRow; row <= this.highestRow; row++) rows[row] = source[row];
    for (let i = 0; i < piece.length; i++) rows[lowestRow + i] |= piece[i];
    this.top = Math.max(before.top, lowestRow + piece.length);
    this.lowestRow = lowestRow;
    this.highestRow = lowestRow + piece.length - 1;
    if (!this.#measured) return this;
    const heights = this.#heights, earlier = before.heights;
    for (let i = 0, { x, tops } = previous!; i < tops.length; i++) heights[x + i] = earlier[x + i];
    for (let i = 0, { x, tops } = drop; i < tops.length; i++) heights[x + i] = lowestRow + tops[i];
    return this;
  }

  /** Becomes `before` after the placement. */
  place(before: Afterstate, { cells }: Placement): this {
    const bottom = cells[cells.length - 1][1];
    const piece = PIECE_ROWS[bottom - cells[0][1]];
    for (let i = 0; i < piece.length; i++) piece[i] = 0;
    for (let i = 0; i < cells.length; i++) piece[bottom - cells[i][1]] |= 1 << cells[i][0];
    const knowsHeights = before.#measured && !before.#hasFullRow;
    this.land(before, piece, before.height - 1 - bottom);
    if (!knowsHeights || this.cleared > 0) return this;

    const heights = this.#heights, earlier = before.#heights;
    for (let x = 0; x < WIDTH; x++) heights[x] = earlier[x];
    for (let i = 0; i < cells.length; i++) {
      const x = cells[i][0];
      heights[x] = Math.max(heights[x], this.height - cells[i][1]);
    }
    this.#measured = true;
    return this;
  }

  /** As a `Measurable`. */
  get whole(): Afterstate {
    return this;
  }

  /** Each column's height: one more than the row of its top square, or 0. Read only `width` of them. */
  get heights(): readonly number[] {
    if (!this.#measured) measureColumns(this.rows, this.top, this.#heights);
    this.#measured = true;
    return this.#heights;
  }
}
