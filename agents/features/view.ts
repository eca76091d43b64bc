import * as boards from "../../engine/board.ts";
import { Afterstate } from "./afterstate.ts";
import * as features from "./features.ts";

// V8 looks an import up at every use but inlines a local constant.
const { WIDTH } = boards;
const { FEATURES } = features;

/**
 * A board just after a move, with its full rows gone, and every built-in feature of that move.
 * Each is worked out when it is read. It is good only until the function that was given it returns.
 */
export interface AfterstateView extends features.ByFeature {
  /** Each column's height, from the left. Two reads may give two copies. */
  readonly heights: number[];
  /** One bit mask a row, floor first, up to the highest filled square. Bit x is column x. */
  readonly rows: number[];
  /** The board's columns, and its visible rows. */
  readonly width: number;
  readonly height: number;
}

/** An afterstate whose heights may be known before the rest is worked out. */
export interface Measurable {
  readonly width: number;
  /** Entries past the width mean nothing. */
  readonly heights: ArrayLike<number>;
  readonly whole: Afterstate;
}

/**
 * What a user's feature is handed. Its lists are copies, since a feature may well sort them, and its
 * controls are static, so that a feature does not meet them.
 */
export class LazyView implements AfterstateView {
  #after: Measurable = new Afterstate();
  #showedMove = false;
  #showedHeights = false;
  #hasHeights = false;
  #hasRows = false;
  readonly #heights: number[] = [];
  /** A list for each length, because changing a list's length is slow. */
  readonly #rows: number[][] = [];

  static show(view: LazyView, after: Measurable): LazyView {
    view.#after = after;
    view.#showedMove =
      view.#showedHeights =
      view.#hasHeights =
      view.#hasRows =
        false;
    return view;
  }

  static showedMove(view: LazyView): boolean {
    return view.#showedMove;
  }

  static boardOf(view: LazyView): { rows: number[]; width: number } {
    const { rows, top, width } = view.#after.whole;
    return { rows: [...rows.subarray(0, top)], width };
  }

  get heights(): number[] {
    if (this.#hasHeights) return this.#heights;
    if (this.#showedHeights || this.#after.width !== WIDTH) return this.#keepHeights();
    this.#showedHeights = true;
    const { heights: h } = this.#after;
    // Given a literal that is not kept, V8 turns `Math.max(...heights)` into ten comparisons.
    return [h[0], h[1], h[2], h[3], h[4], h[5], h[6], h[7], h[8], h[9]];
  }

  /** For a feature that reads `after.heights[x]` in a loop, which a list for each read would slow. */
  #keepHeights(): number[] {
    this.#hasHeights = true;
    const list = this.#heights, { heights, width } = this.#after;
    for (let x = 0; x < width; x++) list[x] = heights[x];
    if (list.length > width) list.length = width;
    return list;
  }

  get rows(): number[] {
    const { rows, top } = this.#after.whole;
    const list = this.#rows[top] ??= [];
    if (this.#hasRows) return list;
    for (let row = 0; row < top; row++) list[row] = rows[row];
    if (list.length > top) list.length = top;
    this.#hasRows = true;
    return list;
  }

  get width(): number {
    return this.#after.width;
  }

  get height(): number {
    return this.#after.whole.height;
  }

  get #move(): Afterstate {
    this.#showedMove = true;
    return this.#after.whole;
  }

  // Written out, because V8 can then inline each feature into the user's function.
  get landingHeight(): number {
    return FEATURES.landingHeight(this.#move);
  }
  get erodedCells(): number {
    return FEATURES.erodedCells(this.#move);
  }
  get cleared(): number {
    return FEATURES.cleared(this.#move);
  }
  get rowTransitions(): number {
    return FEATURES.rowTransitions(this.#after.whole);
  }
  get columnTransitions(): number {
    return FEATURES.columnTransitions(this.#after.whole);
  }
  get holes(): number {
    return FEATURES.holes(this.#after.whole);
  }
  get cumulativeWells(): number {
    return FEATURES.cumulativeWells(this.#after.whole);
  }
  get cumulativeWellsFast(): number {
    return FEATURES.cumulativeWellsFast(this.#after.whole);
  }
  get holeDepth(): number {
    return FEATURES.holeDepth(this.#after.whole);
  }
  get rowsWithHoles(): number {
    return FEATURES.rowsWithHoles(this.#after.whole);
  }
  get patternDiversity(): number {
    return FEATURES.patternDiversity(this.#after.whole);
  }
  get aggregateHeight(): number {
    return FEATURES.aggregateHeight(this.#after.whole);
  }
  get bumpiness(): number {
    return FEATURES.bumpiness(this.#after.whole);
  }
}
