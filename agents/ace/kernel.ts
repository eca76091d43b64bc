import type { NetworkShape } from "../network/network.ts";
import { LEAK_BITS, LOSES, OUTPUT, RISK_ONE, ROWS, UNITS, WEIGHT_ONE } from "./layout.ts";

/** The shape of `ace`'s network. */
export const SHAPE: NetworkShape = {
  kind: "ace",
  tables: { network: OUTPUT + 1 },
  units: UNITS,
  one: WEIGHT_ONE,
  leakBits: LEAK_BITS,
};

/** The rows of a board, floor first, always `ROWS` of them. */
export type Rows = Uint16Array;

/** The discount on a death for each piece that it lies ahead. */
const DISCOUNT = 0.97;

/** Rates the drops of a piece. */
export interface Rater {
  /**
   * The risk after each of a piece's `DROPS`, or `LOSES` for one that ends above `ceiling`. The
   * next call overwrites the array.
   */
  rateDrops(rows: Rows, piece: number, ceiling: number): Int32Array;
  /** Writes the board after one of the drops last rated, and returns the rows that it cleared. */
  follow(drop: number, into: Rows): number;
}

/**
 * The learned value. A board's risk is the logarithm of its chance of dying soon, in whole
 * `RISK_ONE`ths, so that every implementation agrees on every tie.
 */
export interface Kernel extends Rater {
  /** The risk of a board before its next piece is known. */
  rateBoard(rows: Rows): number;
}

/** A board of at most `ROWS` rows in the network's form. By default, an empty one. */
export function rowsOf(rows: readonly number[] = []): Rows {
  const all = new Uint16Array(ROWS);
  all.set(rows);
  return all;
}

/** The first drop with the lowest risk, or -1 if they all lose. */
export function safest(risks: ArrayLike<number>): number {
  let best = -1;
  for (let i = 0, least = LOSES; i < risks.length; i++) {
    if (risks[i] >= least) continue;
    least = risks[i];
    best = i;
  }
  return best;
}

/** A board's chance of dying soon once its piece is known, from the risks of that piece's drops. */
export function chanceAfter(risks: Int32Array, drop: number): number {
  return drop < 0 ? 1 : DISCOUNT * Math.exp(Math.min(risks[drop], 0) / RISK_ONE);
}

/** Converts a chance of dying to a risk. */
export function riskOf(chance: number): number {
  return Math.round(Math.log(chance) * RISK_ONE);
}
