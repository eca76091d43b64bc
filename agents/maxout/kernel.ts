import type { ValueModel } from "../learn/weights_file.ts";
import type { Network, NetworkShape } from "../network/network.ts";
import { tableOf } from "../network/packing.ts";
import { outputRowOf } from "./inputs.ts";
import * as at from "./layout.ts";

/** The shape of `maxout`'s network. */
export const SHAPE: NetworkShape = {
  kind: "maxout",
  tables: { rows: at.BASIC_ROWS, handicaps: at.ROWS - at.BASIC_ROWS },
  units: at.UNITS,
  one: 2 ** at.FRACTION_BITS,
  leakBits: at.LEAK_BITS,
};

/** Predicts losses, in plain code or in SIMD. The two agree bit for bit. */
export interface Kernel {
  readonly network: Network;
  /** Positions, `SLOT_WORDS` words each. */
  readonly slots: Int32Array;
  /** For each slot, the loss still to come if each of the seven pieces is placed next. */
  readonly losses: Float32Array;
  /** Predicts the losses of `count` slots. */
  evaluate(first: number, count: number): void;
}

/** A kernel whose slots lie in its network's memory. */
export function kernelOf(network: Network, evaluate: Kernel["evaluate"]): Kernel {
  const slots = new Int32Array(network.buffer, at.SLOTS_AT, at.SLOTS * at.SLOT_WORDS);
  const losses = new Float32Array(network.buffer, at.LOSSES_AT, at.SLOTS * at.SLOT_LOSSES);
  return { network, slots, losses, evaluate };
}

/** Whether a model has learned the handicaps. */
export function isPolished(model: ValueModel): boolean {
  return Object.hasOwn(model.tables, "handicaps");
}

/** A model's weights. Handicaps that it has not learned start as copies of usual play. */
export function weightsOf(model: ValueModel): Int16Array {
  const table = tableOf(SHAPE, model);
  if (isPolished(model)) return table;
  for (let pace = 0; pace < at.PACES; pace++) {
    const usual = outputRowOf(pace, at.USUAL) * at.UNITS;
    for (let phase = at.FIRST_HANDICAP; phase < at.PHASES; phase++) {
      table.copyWithin(outputRowOf(pace, phase) * at.UNITS, usual, usual + 7 * at.UNITS);
    }
  }
  return table;
}
