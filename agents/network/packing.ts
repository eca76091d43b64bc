import { InputError, orUndefined } from "../../engine/errors.ts";
import type { PackedTable, ValueModel } from "../learn/weights_file.ts";
import { lengthOf, type NetworkShape } from "./network.ts";

const LARGEST_STEP = 2 ** 15 - 1;

/**
 * A network's weights as a weights file holds them, in as many tables as they fill.
 * @param keeps Whether a row is worth its room. The others are left out, and read as zero.
 */
export function modelOf(
  shape: NetworkShape,
  weights: Int16Array,
  keeps: (row: number) => boolean = () => true,
): ValueModel {
  const { units, one } = shape;
  const tables = partsOf(shape, weights).filter(({ part }) => part.length > 0)
    .map(({ name, part, first }) => {
      const kept = Array.from({ length: part.length / units }, (_, row) => keeps(first + row));
      const { scale, data } = pack(part.filter((_, i) => kept[Math.floor(i / units)]), one);
      return [name, {
        scale,
        ...kept.includes(false) && { rows: kept.map(Number).join("") },
        data,
      }];
    });
  return { kind: shape.kind, tables: Object.fromEntries(tables) };
}

/**
 * The weights that a network reads. Those of a later table that the model lacks are zero.
 * Throws an `InputError` if the model's tables do not fit the shape.
 */
export function tableOf(shape: NetworkShape, { tables }: ValueModel): Int16Array {
  const weights = new Int16Array(lengthOf(shape));
  for (const { name, part, first } of partsOf(shape, weights)) {
    if (Object.hasOwn(tables, name)) unpack(tables[name], `tables.${name}`, shape, part);
    else if (first === 0) throw new InputError(`tables.${name} is missing`);
  }
  return weights;
}

/** Each table's weights, and the number of its first row. */
function partsOf(
  { tables, units }: NetworkShape,
  weights: Int16Array,
): { name: string; part: Int16Array; first: number }[] {
  let end = 0;
  return Object.entries(tables).map(([name, rows]) => {
    const first = end;
    end += rows;
    return { name, part: weights.subarray(first * units, end * units), first };
  });
}

function pack(weights: Int16Array, one: number): PackedTable {
  const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
  const scale = largest / one / LARGEST_STEP || 1;
  const steps = weights.map((weight) => Math.round(weight / one / scale));
  const chars = Array.from(new Uint8Array(steps.buffer), (byte) => String.fromCharCode(byte));
  return { scale, data: btoa(chars.join("")) };
}

function unpack(
  { scale, rows, data }: PackedTable,
  place: string,
  { units, one }: NetworkShape,
  into: Int16Array,
): void {
  const count = into.length / units;
  if (rows !== undefined && (rows.length !== count || /[^01]/.test(rows))) {
    throw new InputError(`${place}.rows must be ${count} digits, each 0 or 1`);
  }
  const kept = [...Array(count).keys()].filter((row) => rows?.[row] !== "0");
  const length = kept.length * units;
  // Not `Uint8Array.fromBase64`, which Node 20 lacks.
  const bytes = orUndefined(() => atob(data));
  if (bytes?.length !== 2 * length) {
    throw new InputError(`${place}.data must be ${length} 16-bit numbers in base64`);
  }
  let byte = 0;
  for (const row of kept) {
    for (let at = row * units; at < (row + 1) * units; at++, byte += 2) {
      const steps = (bytes.charCodeAt(byte) | bytes.charCodeAt(byte + 1) << 8) << 16 >> 16;
      const whole = Math.round(Math.fround(steps * scale) * one);
      into[at] = whole;
      if (into[at] === whole) continue;
      const limit = (LARGEST_STEP + 1) / one;
      throw new InputError(`${place}.scale is too large: weights must be within ±${limit}`);
    }
  }
}
