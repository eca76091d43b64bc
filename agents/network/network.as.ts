// deno-fmt-ignore-file
// AssemblyScript. The arithmetic of network.ts, eight units at a time. A family's kernel passes its
// `units` and `leakBits` as constants, so the compiler makes a version for its shape alone.
import { DIRECTION_AT, INPUT_BYTES, INPUTS_AT, INPUTS_END_AT, SUMS_AT, TABLE_AT } from "./layout.ts";

/** Lists an input at `end`, which starts at `INPUTS_AT`. Gives the list's new end. */
@inline export function put(end: i32, row: i32): i32 {
  store<u16>(end, row);
  return end + INPUT_BYTES;
}

/** Sums the rows that one of the eight lists of inputs selects. `units` is 32, 64 or 128. */
@inline export function feed(units: i32, end: i32, lane: i32 = 0): void {
  store<i32>(INPUTS_END_AT, end);
  sumPart(units, INPUTS_AT + 2 * lane, end, 0);
  if (units > 64) sumPart(units, INPUTS_AT + 2 * lane, end, 128);
}

/** Sums up to 64 units, which is what the registers hold, from `part` bytes into each row. */
@inline function sumPart(units: i32, first: i32, end: i32, part: i32): void {
  let a = i16x8.splat(0), b = a, c = a, d = a, e = a, f = a, g = a, h = a;
  for (let input = first; input < end; input += INPUT_BYTES) {
    const row = i32(load<u16>(input)) * 2 * units + part;
    a = i16x8.add_sat_s(a, v128.load(row, TABLE_AT));
    b = i16x8.add_sat_s(b, v128.load(row, TABLE_AT + 16));
    c = i16x8.add_sat_s(c, v128.load(row, TABLE_AT + 32));
    d = i16x8.add_sat_s(d, v128.load(row, TABLE_AT + 48));
    if (units == 32) continue;
    e = i16x8.add_sat_s(e, v128.load(row, TABLE_AT + 64));
    f = i16x8.add_sat_s(f, v128.load(row, TABLE_AT + 80));
    g = i16x8.add_sat_s(g, v128.load(row, TABLE_AT + 96));
    h = i16x8.add_sat_s(h, v128.load(row, TABLE_AT + 112));
  }
  storeFour(part, a, b, c, d);
  if (units > 32) storeFour(part + 64, e, f, g, h);
}

@inline function storeFour(part: i32, a: v128, b: v128, c: v128, d: v128): void {
  v128.store(part, a, SUMS_AT);
  v128.store(part, b, SUMS_AT + 16);
  v128.store(part, c, SUMS_AT + 32);
  v128.store(part, d, SUMS_AT + 48);
}

@inline function hiddenAt(part: i32, leakBits: i32): v128 {
  const sums = v128.load(part, SUMS_AT);
  return i16x8.max_s(sums, leakBits > 0 ? i16x8.shr_s(sums, leakBits) : i16x8.splat(0));
}

@inline function addDot(sums: v128, hidden: v128, at: i32): v128 {
  return i32x4.add(sums, i32x4.dot_i16x8_s(hidden, v128.load(at, TABLE_AT)));
}

@inline function addPairs(a: v128, b: v128): v128 {
  return i32x4.add(v128.shuffle<i32>(a, b, 0, 2, 4, 6), v128.shuffle<i32>(a, b, 1, 3, 5, 7));
}

/** The hidden units that were last fed, weighed by a row. */
@inline export function output(units: i32, leakBits: i32, row: i32): i32 {
  let sums = i32x4.splat(0), part = 0;
  do {
    const at = row * 2 * units + part;
    sums = addDot(sums, hiddenAt(part, leakBits), at);
    sums = addDot(sums, hiddenAt(part + 16, leakBits), at + 16);
    sums = addDot(sums, hiddenAt(part + 32, leakBits), at + 32);
    sums = addDot(sums, hiddenAt(part + 48, leakBits), at + 48);
  } while (units > 32 && (part += 64) < 2 * units);
  const pairs = addPairs(sums, sums);
  return i32x4.extract_lane(pairs, 0) + i32x4.extract_lane(pairs, 1);
}

/** Stores the `output` of seven rows in a run, one for each piece, and the last once more. */
@inline export function sevenOutputs(units: i32, leakBits: i32, first: i32, into: i32): void {
  const bytes = 2 * units;
  let a = i32x4.splat(0), b = a, c = a, d = a, e = a, f = a, g = a;
  for (let part = 0; part < bytes; part += 16) {
    const hidden = hiddenAt(part, leakBits), at = first * bytes + part;
    a = addDot(a, hidden, at);
    b = addDot(b, hidden, at + bytes);
    c = addDot(c, hidden, at + 2 * bytes);
    d = addDot(d, hidden, at + 3 * bytes);
    e = addDot(e, hidden, at + 4 * bytes);
    f = addDot(f, hidden, at + 5 * bytes);
    g = addDot(g, hidden, at + 6 * bytes);
  }
  v128.store(into, addPairs(addPairs(a, b), addPairs(c, d)));
  v128.store(into, addPairs(addPairs(e, f), addPairs(g, g)), 16);
}

/** Adds `rate` times the direction to the floats at `exact`, and rounds them into `rounded`. */
export function move(units: i32, rounded: i32, exact: i32, rate: f32): void {
  const rates = f32x4.splat(rate);
  // Adding 1.5 × 2^23 leaves the nearest whole number in a float's low bits.
  const rounder = f32x4.splat(f32(3 << 22));
  for (let at = 0; at < 4 * units; at += 32) {
    const low = f32x4.add(v128.load(exact + at), f32x4.mul(rates, v128.load(at, DIRECTION_AT)));
    const high = f32x4.add(v128.load(exact + at, 16), f32x4.mul(rates, v128.load(at, DIRECTION_AT + 16)));
    v128.store(exact + at, low);
    v128.store(exact + at, high, 16);
    v128.store(rounded + (at >> 1), i16x8.narrow_i32x4_s(
      i32x4.sub(f32x4.add(low, rounder), rounder), i32x4.sub(f32x4.add(high, rounder), rounder),
    ));
  }
}
