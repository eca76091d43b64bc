import { type Board, fullRowOf } from "../../engine/board.ts";
import { type Piece, PIECE_KINDS, type PieceKind } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import { DROPS_BY_WIDTH, restingRow, sticksOut } from "../../engine/research/drops.ts";
import { Afterstate, countBits } from "../features/afterstate.ts";
import { FEATURE_NAMES } from "../features/features.ts";
import { dropTable, featureTable, slotOf } from "../features/table.ts";
import type { EnvironmentArrays } from "./arrays.ts";
import type { Well } from "./well.ts";

const FALLING = 2;

/** By character code. Searching `PIECE_KINDS` instead took a tenth of a step by buttons. */
const NUMBER_BY_LETTER = new Uint8Array(128);
PIECE_KINDS.forEach((kind, at) => NUMBER_BY_LETTER[kind.charCodeAt(0)] = at + 1);

const before = new Afterstate();
const after = new Afterstate();

/** Writes one game's part of an environment's arrays. */
export class Observer {
  readonly #mask: Uint8Array;
  readonly #features: Float32Array;
  readonly #afterstates: Uint8Array;
  readonly #board: Uint8Array;
  readonly #queue: Uint8Array;
  /** What is on show. From one frame to the next, little changes. */
  #stack: Board | undefined;
  #falling: Piece | undefined;

  constructor(
    private readonly arrays: EnvironmentArrays,
    private readonly index: number,
    private readonly well: Well,
  ) {
    const part = <A extends Uint8Array | Float32Array>(array: A): A => {
      const length = array.length / arrays.size;
      return array.subarray(index * length, (index + 1) * length) as A;
    };
    this.#mask = part(arrays.mask);
    this.#features = part(arrays.features);
    this.#afterstates = part(arrays.afterstates);
    this.#board = part(arrays.board);
    this.#queue = part(arrays.queue);
  }

  /** Shows the board, its figures and any falling piece. */
  showBoard(board: Board, falling?: Piece): void {
    if (board !== this.#stack) {
      this.#measure(board);
      if (this.#board.length > 0) draw(board, board.rows.length, this.#board, 0);
    } else if (falling === this.#falling) return;
    else if (this.#falling !== undefined) this.#mark(board, this.#falling, false);
    if (falling !== undefined) this.#mark(board, falling, true);
    this.#stack = board;
    this.#falling = falling;
  }

  /** @param from The place in `next` of the first preview. */
  showQueue(
    piece: PieceKind | undefined,
    next: readonly PieceKind[],
    from: number,
    hold: PieceKind | null,
  ): void {
    const { previews } = this.well;
    this.#queue[0] = numberOf(piece);
    for (let at = 0; at < previews; at++) this.#queue[1 + at] = numberOf(next[from + at]);
    if (this.well.hold) this.#queue[1 + previews] = numberOf(hold);
  }

  /** Without frames: shows each of the piece's drops in the slot of its orientation and column. */
  showDrops(board: Board, kind: PieceKind): void {
    const piece = PIECE_KINDS.indexOf(kind);
    if (this.#features.length > 0) return dropTable(board, piece, this.#features, this.#mask);
    this.showPlacements(board, []);
    for (const drop of DROPS_BY_WIDTH[board.width][piece]) {
      const row = restingRow(before.heights, drop);
      if (sticksOut(drop, row, board.height)) continue;
      this.#mask[slotOf(drop)] = 1;
      if (this.#afterstates.length > 0) {
        this.#drawAfter(after.land(before, drop.rows, row), slotOf(drop));
      }
    }
  }

  /** Shows the placements in their order, as far as there are slots. */
  showPlacements(board: Board, all: readonly Placement[]): void {
    const placements = all.slice(0, this.#mask.length);
    this.#mask.fill(0).fill(1, 0, placements.length);
    if (this.#features.length > 0) {
      featureTable(board, placements, { into: this.#features })
        .fill(0, placements.length * FEATURE_NAMES.length);
      return;
    }
    before.load(board);
    if (this.#afterstates.length === 0) return;
    this.#afterstates.fill(0);
    placements.forEach((placement, slot) => this.#drawAfter(after.place(before, placement), slot));
  }

  #drawAfter(board: Afterstate, slot: number): void {
    draw(board, board.top, this.#afterstates, slot * board.height * board.width);
  }

  #mark({ rows, width, height }: Board, { shape, x, y }: Piece, falling: boolean): void {
    for (let i = 0; i < shape.cells.length; i++) {
      const column = x + shape.cells[i][0], line = y + shape.cells[i][1];
      // The cartridge lets a new piece appear over locked squares.
      const under = height - 1 - line < rows.length ? rows[height - 1 - line] >> column & 1 : 0;
      if (line >= 0) this.#board[line * width + column] = falling ? FALLING : under;
    }
  }

  #measure({ rows, width }: Board): void {
    let holes = 0, bumpiness = 0;
    for (let row = rows.length - 1, covered = 0; row >= 0; row--) {
      holes += countBits(covered & ~rows[row]);
      covered |= rows[row];
      // Two neighbours differ in height by the number of rows that only one of them reaches.
      bumpiness += countBits((covered ^ covered >> 1) & fullRowOf(width) >> 1);
    }
    const { info } = this.arrays;
    info.holes[this.index] = holes;
    info.bumpiness[this.index] = bumpiness;
    info.height[this.index] = rows.length;
  }
}

function numberOf(kind: PieceKind | null | undefined): number {
  return kind ? NUMBER_BY_LETTER[kind.charCodeAt(0)] : 0;
}

/** Writes the visible rows, top first, as a byte a square. */
function draw(
  { rows, width, height }: Board | Afterstate,
  top: number,
  into: Uint8Array,
  start: number,
): void {
  const shown = Math.min(top, height);
  let at = start + (height - shown) * width;
  into.fill(0, start, at);
  for (let row = shown - 1; row >= 0; row--) {
    for (let x = 0, squares = rows[row]; x < width; x++) into[at++] = squares >> x & 1;
  }
}
