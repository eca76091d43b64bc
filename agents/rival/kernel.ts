import { PIECE_KINDS } from "../../engine/piece.ts";
import type { Spin } from "../../engine/placement.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import type { NetworkShape } from "../network/network.ts";
import * as at from "./layout.ts";

/** The shape of `rival`'s two networks, which share a table. */
export const SHAPE: NetworkShape = {
  kind: "rival",
  tables: {
    networks: at.NOOKS,
    details: at.SHAFTS - at.NOOKS,
    fourWide: at.ALL_ROWS - at.SHAFTS,
  },
  units: at.UNITS,
  one: at.WEIGHT_ONE,
  leakBits: 0,
};

/** A node of the search; `layout.ts` names its fields. */
export type State = Int32Array;

/** Lists and values states. The SIMD kernel and the plain one give the same ones. */
export interface Kernel {
  /** Holds `expand`'s states, one after another, until its next call. */
  readonly children: Int32Array;
  /** Takes up the attack table and the garbage of these rules. Until then it has `modern`'s. */
  playBy(rules: Rules): void;
  /** The value of a state that is not lost. */
  rate(state: State, outlook: Int32Array): number;
  /** Finds each state that playing `piece` or the held one survives into, and gives their count. */
  expand(state: State, piece: number, outlook: Int32Array): number;
}

/** The spins by the kernels' numbers, worst first. */
export const SPINS: readonly Spin[] = ["none", "mini", "full"];

const [T, I] = [PIECE_KINDS.indexOf("T"), PIECE_KINDS.indexOf("I")];

/** The outlook of a state that these pieces are known to follow. */
export function outlookOf(pieces: readonly number[], style: number): Int32Array {
  const seen = pieces.slice(0, at.SIGHT);
  const waitFor = (piece: number): number =>
    seen.includes(piece) ? seen.indexOf(piece) : at.SIGHT + seen.length;
  return Int32Array.of(seen[0] ?? at.UNKNOWN, waitFor(T), waitFor(I), style);
}

/** The share of its worth that a reward keeps for each piece that it is put off. */
export const DISCOUNT = { hasty: 0.97, patient: 0.99 } as const;

/**
 * The discount with which a style's values were learned. A race is hasty, and so is a model without
 * the details: it cannot tell which stacks are worth waiting for.
 */
export function discountOf(style: number, hasDetails = true): number {
  return style === at.CLEAR || !hasDetails ? DISCOUNT.hasty : DISCOUNT.patient;
}

/** What a race charges for each filled square and each press, in `VALUE_ONE`ths. */
export const SQUARE_COST = at.VALUE_ONE / 128;
export const PRESS_COST = at.VALUE_ONE / 8;

/** What the move to the state at `offset` earned, in `VALUE_ONE`ths. */
export function rewardOf(states: Int32Array, offset: number, style: number): number {
  if (style !== at.CLEAR) return states[offset + at.ATTACK] * at.VALUE_ONE;
  // Few squares come to the same as early lines, and give a far steadier signal to learn from.
  return at.VALUE_ONE - states[offset + at.SQUARES] * SQUARE_COST -
    states[offset + at.PRESSES] * PRESS_COST;
}
