import { PIECE_KINDS } from "../../engine/piece.ts";
import { DROPS } from "../../engine/research/drops.ts";
import { LOSES } from "./layout.ts";
import { chanceAfter, type Rater, riskOf, type Rows, rowsOf, safest } from "./kernel.ts";

/** Which moves are searched one piece deeper. */
export interface SearchLimits {
  /** The most moves to search. With 1 there is nothing to decide, and so no search. */
  readonly width: number;
  /** No search while the safest move's chance of dying is under this. */
  readonly danger: number;
  /** A move is skipped if its chance of dying is over this many times the safest one's. */
  readonly margin: number;
}

/** The limits that leave the network's ratings as they are. */
export const NO_SEARCH: SearchLimits = { width: 1, danger: 1, margin: 1 };

/** Gives the board that each move leaves. */
interface Successors {
  follow(move: number, into: Rows): void;
}

/** Improves on the network's ratings by averaging over the seven pieces that may come next. */
export class NextPieceSearch {
  readonly #danger: number;
  readonly #margin: number;
  readonly #risks = DROPS.map((drops) => new Int32Array(drops.length));
  /** The board after each move that is searched. */
  readonly #boards: readonly Rows[];

  constructor(private readonly kernel: Rater, { width, danger, margin }: SearchLimits) {
    this.#danger = width > 1 ? riskOf(danger) : LOSES;
    this.#margin = riskOf(margin);
    this.#boards = Array.from({ length: width }, () => rowsOf());
  }

  /** As the network's `rateDrops`. */
  rateDrops(rows: Rows, piece: number, ceiling: number): Int32Array {
    const risks = this.kernel.rateDrops(rows, piece, ceiling);
    const shortlist = this.#candidates(risks);
    if (shortlist.length === 0) return risks;
    this.#risks[piece].set(risks);
    return this.#deepen(this.#risks[piece], shortlist, this.kernel, ceiling);
  }

  /** Improves the network's `risks` of any moves, in place. */
  refine(risks: Int32Array, moves: Successors, ceiling: number): Int32Array {
    const shortlist = this.#candidates(risks);
    return shortlist.length === 0 ? risks : this.#deepen(risks, shortlist, moves, ceiling);
  }

  /** The safest moves, if they are in danger and more than one of them may be the best. */
  #candidates(risks: Int32Array): number[] {
    const least = risks[safest(risks)] ?? LOSES;
    if (least < this.#danger || least === LOSES) return [];
    const near: number[] = [];
    for (let i = 0; i < risks.length; i++) if (risks[i] <= least + this.#margin) near.push(i);
    if (near.length === 1) return [];
    return near.sort((a, b) => risks[a] - risks[b]).slice(0, this.#boards.length);
  }

  #deepen(risks: Int32Array, shortlist: number[], moves: Successors, ceiling: number): Int32Array {
    shortlist.forEach((move, i) => moves.follow(move, this.#boards[i]));
    const found = shortlist.map((_, i) => this.#expectedRisk(this.#boards[i], ceiling));
    // Shift the unsearched moves too, so that none of them overtakes the best searched one.
    const shift = Math.min(...found) - risks[shortlist[0]] + 1;
    for (let i = 0; i < risks.length; i++) if (risks[i] !== LOSES) risks[i] += shift;
    shortlist.forEach((move, i) => risks[move] = found[i]);
    return risks;
  }

  #expectedRisk(rows: Rows, ceiling: number): number {
    let sum = 0;
    for (let piece = 0; piece < PIECE_KINDS.length; piece++) {
      const risks = this.kernel.rateDrops(rows, piece, ceiling);
      sum += chanceAfter(risks, safest(risks));
    }
    return riskOf(sum / PIECE_KINDS.length);
  }
}
