import { InputError, orUndefined } from "../../engine/errors.ts";
import type { PackedTable, ValueModel } from "../learn/weights_file.ts";
import { lengthOf, type NetworkShape } from "./network.ts";

const LARGEST_STEP = 2 ** 15 - 1;

/** A network's weights as a weights file holds them, in as many tables as they fill. */
export function modelOf(shape: NetworkShape, weights: Int16Array): ValueModel {
  const tables = partsOf(shape, weights).filter(([, part]) => part.length > 0)
    .map(([name, part]) => [name, pack(part, shape.one)]);
  return { kind: shape.kind, tables: Object.fromEntries(tables) };
}

/**
 * The weights that a network reads. Those of a later table that the model lacks are zero.
 * Throws an `InputError` if the model's tables do not fit the shape.
 */
export function tableOf(shape: NetworkShape, { tables }: ValueModel): Int16Array {
  const weights = new Int16Array(lengthOf(shape));
  for (const [index, [name, part]] of partsOf(shape, weights).entries()) {
    if (Object.hasOwn(tables, name)) unpack(tables[name], `tables.${name}`, shape.one, part);
    else if (index === 0) throw new InputError(`tables.${name} is missing`);
  }
  return weights;
}

function partsOf({ tables, units }: NetworkShape, weights: Int16Array): [string, Int16Array][] {
  let end = 0;
  return Object.entries(tables).map((
    [name, rows],
  ) => [name, weights.subarray(end, end += rows * units)]);
}

function pack(weights: Int16Array, one: number): PackedTable {
  const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const scale = largest / one / LARGEST_STEP || 1;
  const steps = weights.map((weight) => Math.round(weight / one / scale));
  const chars = Array.from(new Uint8Array(steps.buffer), (byte) => String.fromCharCode(byte));
  return { scale, data: btoa(chars.join("")) };
}

function unpack({ scale, data }: PackedTable, place: string, one: number, into: Int16Array): void {
  // Not `Uint8Array.fromBase64`, which Node 20 lacks.
  const bytes = orUndefined(() => atob(data));
  if (bytes?.length !== 2 * into.length) {
    throw new InputError(`${place}.data must be ${into.length} 16-bit numbers in base64`);
  }
  for (let i = 0; i < into.length; i++) {
    const steps = (bytes.charCodeAt(2 * i) | bytes.charCodeAt(2 * i + 1) << 8) << 16 >> 16;
    const whole = Math.round(Math.fround(steps * scale) * one);
    into[i] = whole;
    if (into[i] !== whole) {
      const limit = (LARGEST_STEP + 1) / one;
      throw new InputError(`${place}.scale is too large: weights must be within ±${limit}`);
    }
  }
}
