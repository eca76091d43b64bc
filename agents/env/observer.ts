import { type Board, fullRowOf } from "../../engine/board.ts";
import { indexOfKind, type Piece, type PieceKind } from "../../engine/piece.ts";
import type { Placement } from "../../engine/placement.ts";
import type { Position } from "../../engine/position.ts";
import { lowestBit } from "../../engine/reach/grid.ts";
import {
  DROPS_BY_WIDTH,
  placementOfDrop,
  restingRow,
  sticksOut,
} from "../../engine/research/drops.ts";
import { Afterstate, countBits } from "../features/afterstate.ts";
import { FEATURE_NAMES } from "../features/features.ts";
import { DROP_SLOTS, dropTable, featureTable, slotOf } from "../features/table.ts";
import { dropsByAction } from "./actions.ts";
import type { EnvironmentArrays, Showing } from "./arrays.ts";
import { showDetails } from "./details.ts";
import type { WellLayout } from "./well.ts";

const FALLING = 2;
const SQUARES = 4;
const NO_SQUARE = -1;
const ROW_BYTES = FEATURE_NAMES.length * Float32Array.BYTES_PER_ELEMENT;

const before = new Afterstate();
const after = new Afterstate();

/** The running figures of a game, under either driver. */
export interface Figures {
  readonly lines: number;
  readonly score: number;
  readonly level: number;
  readonly placed: number;
  readonly attack: number;
  readonly goal: boolean;
}

/** Writes games into an environment's arrays. `at` is always a game's place in them. */
export class Observer {
  /** Whether `showDrops` will do. Only a route tells the points for dropping a piece. */
  readonly needsNoRoutes: boolean;
  /** Each game's part of the features. */
  readonly #features: readonly Float32Array[];
  /** V8 fills bytes many times faster than floats. */
  readonly #featureBytes: Uint8Array;
  /** For each game: from this action on, the mask and the features are known to be zeros. */
  readonly #actionsUsed: Int16Array;
  /** For each game, the squares of its falling piece: 2 × the place in `board`, + 1 if locked. */
  readonly #covered: Int32Array;

  constructor(
    readonly arrays: EnvironmentArrays,
    readonly well: WellLayout,
    private readonly showing: Showing & { readonly tapGap: number },
  ) {
    const { features, slots, size } = arrays;
    const length = features.length / size;
    this.#features = Array.from(
      { length: size },
      (_, at) => features.subarray(at * length, (at + 1) * length),
    );
    this.#featureBytes = new Uint8Array(features.buffer, features.byteOffset, features.byteLength);
    this.#actionsUsed = new Int16Array(size);
    this.#covered = new Int32Array(SQUARES * size).fill(NO_SQUARE);
    const areDrops = slots > 0 && (!well.frames || showing.placements === "drops");
    this.needsNoRoutes = areDrops &&
      !(well.frames && showing.details && showing.reward === "score");
  }

  showFigures(at: number, game: Figures): void {
    const { info } = this.arrays;
    info.lines[at] = game.lines;
    info.score[at] = game.score;
    info.pieces[at] = game.placed;
    info.level[at] = game.level;
    info.attack[at] = game.attack;
    info.goal[at] = game.goal ? 1 : 0;
  }

  /**
   * Shows the locked squares, and the figures that describe them.
   * @param shown The board that is on show, if known. Then only the differences are drawn.
   */
  showBoard(at: number, { rows }: Board, shown?: Board): void {
    const { info, board } = this.arrays;
    const besideAnother = fullRowOf(this.well.width) >> 1;
    let holes = 0, bumpiness = 0;
    for (let row = rows.length - 1, covered = 0; row >= 0; row--) {
      holes += countBits(covered & ~rows[row]);
      covered |= rows[row];
      // Two neighbours differ in height by the number of rows that only one of them reaches.
      bumpiness += countBits((covered ^ covered >> 1) & besideAnother);
    }
    info.holes[at] = holes;
    info.bumpiness[at] = bumpiness;
    info.height[at] = rows.length;
    if (shown !== undefined) this.#redraw(at, rows, shown.rows);
    else if (board.length > 0) this.#draw(rows, rows.length, this.well.height, board, at);
  }

  /** Draws a falling piece on the board that is on show. */
  showFalling(at: number, { shape: { cells }, x, y }: Piece): void {
    const { board } = this.arrays, covered = this.#covered;
    const { width, height } = this.well;
    for (let i = 0; i < SQUARES; i++) {
      const line = y + cells[i][1];
      if (line < 0) continue;
      const square = (at * height + line) * width + x + cells[i][0];
      // The cartridge lets a new piece appear over locked squares.
      covered[SQUARES * at + i] = square << 1 | board[square];
      board[square] = FALLING;
    }
  }

  /** Wipes that piece off again, if there is one. */
  hideFalling(at: number): void {
    const { board } = this.arrays, covered = this.#covered;
    for (let i = SQUARES * at; i < SQUARES * (at + 1); i++) {
      if (covered[i] !== NO_SQUARE) board[covered[i] >> 1] = covered[i] & 1;
      covered[i] = NO_SQUARE;
    }
  }

  /** @param from The place in `next` of the first preview. */
  showQueue(
    at: number,
    piece: PieceKind | undefined,
    next: ArrayLike<string>,
    from: number,
    held: PieceKind | null,
  ): void {
    const { queue } = this.arrays;
    const { previews, hold } = this.well;
    const start = at * (1 + previews + (hold ? 1 : 0));
    queue[start] = numberOf(piece);
    for (let i = 0; i < previews; i++) queue[start + 1 + i] = numberOf(next[from + i]);
    if (hold) queue[start + 1 + previews] = numberOf(held);
  }

  /** In a duel: shows the garbage that waits on both sides, and the other side's board. */
  showDuel(at: number, pending: number, opponent: Pick<Position, "board" | "pending">): void {
    const { info, opponentBoard } = this.arrays;
    const { rows } = opponent.board;
    info.pending[at] = pending;
    info.opponentPending[at] = opponent.pending;
    this.#draw(rows, rows.length, this.well.height, opponentBoard, at);
  }

  /** Shows the straight drops of a `TurnGame`'s `openPieces`, and spares searching for them. */
  showDrops(at: number, position: Position, pieces: readonly PieceKind[]): void {
    const { arrays, showing } = this;
    const { board } = position;
    const { mask, features, slots } = arrays;
    const tables = features.length > 0 ? pieces.length : 0;
    for (let half = 0; half < tables; half++) {
      dropTable(board, indexOfKind(pieces[half]), features, mask, at * slots + half * DROP_SLOTS);
    }
    this.#clearActionsFrom(at, tables * DROP_SLOTS);
    if (features.length > 0 && !showing.details) return;
    this.#clearAfterstates(at, board);
    this.#actionsUsed[at] = pieces.length * DROP_SLOTS;
    const byAction: (Placement | undefined)[] = showing.details ? Array(arrays.slots) : [];
    pieces.forEach((kind, half) => {
      for (const drop of DROPS_BY_WIDTH[board.width][indexOfKind(kind)]) {
        const row = restingRow(before.heights, drop);
        if (sticksOut(drop, row, board.height)) continue;
        const action = half * DROP_SLOTS + slotOf(drop);
        arrays.mask[at * arrays.slots + action] = 1;
        if (arrays.afterstates.length > 0) {
          this.#drawAfter(at, action, after.land(before, drop.rows, row));
        }
        if (!showing.details) continue;
        const { cells, cleared } = placementOfDrop(board, drop, before.heights)!;
        byAction[action] = { cells, cleared, useHold: half === 1 };
      }
    });
    if (showing.details) showDetails(arrays, at, position, byAction, showing);
  }

  /** Shows a turn's placements, and gives the placement of each legal action. */
  showPlacements(
    at: number,
    position: Position,
    all: readonly Placement[],
  ): readonly (Placement | undefined)[] {
    const { arrays, well, showing } = this;
    const isListed = well.frames && showing.placements === "all";
    if (isListed) arrays.info.leftOut[at] = Math.max(all.length - arrays.slots, 0);
    const { mask, features, slots } = arrays;
    const byAction = !isListed
      ? dropsByAction(well, all)
      : all.length > slots
      ? all.slice(0, slots)
      : all;
    for (let action = 0; action < byAction.length; action++) {
      mask[at * slots + action] = byAction[action] === undefined ? 0 : 1;
    }
    this.#clearActionsFrom(at, byAction.length);
    if (features.length > 0) this.#showFeatures(at, position.board, byAction);
    if (arrays.afterstates.length > 0) {
      this.#clearAfterstates(at, position.board);
      byAction.forEach((placement, action) => {
        if (placement !== undefined) this.#drawAfter(at, action, after.place(before, placement));
      });
    }
    if (showing.details) showDetails(arrays, at, position, byAction, showing);
    return byAction;
  }

  /** Makes this action and all later ones illegal. The earlier ones are the caller's to write. */
  #clearActionsFrom(at: number, action: number): void {
    const { mask, slots } = this.arrays;
    const from = at * slots + action, to = at * slots + this.#actionsUsed[at];
    this.#actionsUsed[at] = action;
    if (from >= to) return;
    mask.fill(0, from, to);
    this.#featureBytes.fill(0, from * ROW_BYTES, to * ROW_BYTES);
  }

  #showFeatures(at: number, board: Board, byAction: readonly (Placement | undefined)[]): void {
    const legal = byAction.includes(undefined)
      ? byAction.filter((placement) => placement !== undefined)
      : byAction as readonly Placement[];
    const table = featureTable(board, legal, { into: this.#features[at] });
    // The rows lie one after another. From the last on, each moves up to that of its action.
    const { length } = FEATURE_NAMES;
    for (let action = byAction.length - 1, row = legal.length - 1; action > row; action--) {
      const from = byAction[action] === undefined ? -1 : row-- * length;
      for (let i = 0; i < length; i++) table[action * length + i] = from < 0 ? 0 : table[from + i];
    }
  }

  #clearAfterstates(at: number, board: Board): void {
    const { afterstates, size } = this.arrays;
    const length = afterstates.length / size;
    afterstates.fill(0, at * length, (at + 1) * length);
    before.load(board);
  }

  #drawAfter(at: number, action: number, { rows, top }: Afterstate): void {
    const { afterstates, size, slots } = this.arrays;
    const height = afterstates.length / (size * slots * this.well.width);
    this.#draw(rows, top, height, afterstates, at * slots + action);
  }

  #redraw(at: number, rows: readonly number[], shown: readonly number[]): void {
    const { board } = this.arrays;
    const { width, height } = this.well;
    const top = Math.min(Math.max(rows.length, shown.length), height);
    for (let row = 0; row < top; row++) {
      const squares = row < rows.length ? rows[row] : 0;
      const start = ((at + 1) * height - 1 - row) * width;
      let changed = squares ^ (row < shown.length ? shown[row] : 0);
      for (; changed !== 0; changed &= changed - 1) {
        const x = lowestBit(changed);
        board[start + x] = squares >> x & 1;
      }
    }
  }

  /** Writes the lowest `height` rows, top first and a byte a square, as board number `index`. */
  #draw(
    rows: ArrayLike<number>,
    top: number,
    height: number,
    into: Uint8Array,
    index: number,
  ): void {
    const { width } = this.well;
    const shown = Math.min(top, height);
    let at = ((index + 1) * height - shown) * width;
    into.fill(0, index * height * width, at);
    for (let row = shown - 1; row >= 0; row--) {
      for (let x = 0, squares = rows[row]; x < width; x++) into[at++] = squares >> x & 1;
    }
  }
}

function numberOf(kind: string | null | undefined): number {
  return kind ? indexOfKind(kind) + 1 : 0;
}
