// deno-fmt-ignore-file
// asc: --initialMemory 127 --maximumMemory 127
// AssemblyScript. The same arithmetic as inputs.ts and plain_kernel.ts, which explain it.
import { INPUT_BYTES, INPUTS_AT } from "../network/layout.ts";
import { feed, move, put, sevenOutputs } from "../network/network.as.ts";
import {
  BURIAL_ROWS, COUNTDOWN, COUNTDOWN_ROWS, DAMAGE_ROWS, DELAY, DELAY_ROWS, FIRST_HANDICAP,
  FRACTION_BITS, HANDICAP_OUTPUT_ROWS, HANDICAP_ROWS, HANDICAPS, HEIGHT_ROWS, HEIGHTS, HOLE_ROWS,
  LEAK_BITS, LID_ROWS, LOSSES_AT, OUTPUT_BIAS, OUTPUT_RANGE, OUTPUT_ROWS, PACE, PHASE, READY_ROWS,
  SLOT_LOSSES, SLOT_WORDS, SLOTS_AT, SPEED_UP, SPEED_UP_ROWS, STAKE, STAKE_ROWS, SURFACE_ROWS,
  TUCK_ROWS, UNITS, WELL_ROWS,
} from "./layout.ts";

export { move };

const WALL = HEIGHTS - 1;

// Scratch space. The heights have three columns of wall on each side.
const WALLS_AT = 64;
const HEIGHTS_AT = WALLS_AT + 3 * 4;

for (let x = 0; x < 16; x++) store<i32>(x * 4, WALL, WALLS_AT);

@inline function word(slot: i32, index: i32): i32 { return load<i32>(slot + index * 4); }
@inline function heightOf(x: i32): i32 { return load<i32>((x + 3) * 4, WALLS_AT); }
@inline function bitLength(bits: i32): i32 { return 32 - clz(bits); }
@inline function clamp(value: i32, low: i32, high: i32): i32 { return min(max(value, low), high); }

@inline function stepsFrom(x: i32): v128 {
  const steps = i32x4.sub(v128.load(HEIGHTS_AT + 4 + x * 4), v128.load(HEIGHTS_AT + x * 4));
  return i32x4.min_s(i32x4.max_s(steps, i32x4.splat(-4)), i32x4.splat(4));
}

/** Lists the surface rows of four neighbouring places. */
@inline function putSurfaces(end: i32, x: i32): void {
  const nine = i32x4.splat(9);
  let rows = i32x4.add(i32x4.mul(stepsFrom(x), nine), stepsFrom(x + 1));
  rows = i32x4.add(i32x4.mul(rows, nine), stepsFrom(x + 2));
  rows = i32x4.add(rows, i32x4(0, 729, 2 * 729, 3 * 729));
  rows = i32x4.add(rows, i32x4.splat(SURFACE_ROWS + x * 729 + 364));
  v128.store16_lane(end, rows, 0);
  v128.store16_lane(end, rows, 2, INPUT_BYTES);
  v128.store16_lane(end, rows, 4, 2 * INPUT_BYTES);
  v128.store16_lane(end, rows, 6, 3 * INPUT_BYTES);
}

@inline function openColumns(x: i32, side: i32, roof: i32): i32 {
  const first = i32(heightOf(x + side) < roof);
  return first + (first & i32(heightOf(x + 2 * side) < roof));
}

@inline function tuckRow(x: i32, side: i32, roof: i32, size: i32): i32 {
  const near = min(roof - heightOf(x + side), 4) - 1;
  const middle = clamp(roof - heightOf(x + 2 * side), 0, 4);
  const far = middle == 0 ? 0 : clamp(roof - heightOf(x + 3 * side), 0, 2);
  return TUCK_ROWS + (((i32(side > 0) * 3 + size) * 4 + near) * 5 + middle) * 3 + far;
}

/** The empty squares in `rows`. */
@inline function gapsIn(slot: i32, rows: i32): i32 {
  const mask = u64(rows) * 0x100000001;
  return i32(
    popcnt(~load<u64>(slot) & mask) + popcnt(~load<u64>(slot, 8) & mask) +
    popcnt(~load<u64>(slot, 16) & mask) + popcnt(~load<u64>(slot, 24) & mask) +
    popcnt(~load<u64>(slot, 32) & mask)
  );
}

@inline function putHoles(slot: i32, holed: i32, end: i32): i32 {
  let squares = 0, holeRows = 0, coverRows = 0, highest = 0, lid = 0;
  for (; holed != 0; holed &= holed - 1) {
    const x = ctz(holed), column = word(slot, x), height = heightOf(x);
    const holes = ~column & ((1 << height) - 1);
    const roof = bitLength(holes);
    const size = min(roof - bitLength(column & ((1 << roof) - 1)), 3) - 1;
    const left = openColumns(x, -1, roof), right = openColumns(x, 1, roof);
    const depth = min(height - roof, 4) - 1;
    end = put(end, HOLE_ROWS + (((x * 4 + depth) * 3 + size) * 3 + left) * 3 + right);
    if (left > 0) end = put(end, tuckRow(x, -1, roof, size));
    if (right > 0) end = put(end, tuckRow(x, 1, roof, size));
    squares += popcnt(holes);
    holeRows |= holes;
    coverRows |= column & -(holes & -holes);
    if (roof >= highest) {
      highest = roof;
      lid = column & -(1 << roof);
    }
  }
  end = put(end, DAMAGE_ROWS + (min(popcnt(holeRows), 8) - 1) * 12 + min(popcnt(coverRows), 12) - 1);
  end = put(end, BURIAL_ROWS + (min(squares, 8) - 1) * 10 + min(highest, 10) - 1);
  return put(end, LID_ROWS + (min(popcnt(lid), 4) - 1) * 20 + min(gapsIn(slot, lid), 19));
}

@inline function putWell(slot: i32, well: i32, end: i32): i32 {
  const floor = heightOf(well);
  let filled = -1;
  for (let x = 0; x < 10; x++) filled &= select(-1, word(slot, x), x == well);
  const ready = min(ctz(~(filled >> floor)), 5);
  const depth = min(min(heightOf(well - 1), heightOf(well + 1)) - floor, 6);
  end = put(end, WELL_ROWS + (well * 7 + depth) * 6 + ready);
  return put(end, READY_ROWS + min(floor, 3) * 17 + min(gapsIn(slot, 15 << floor) - 4, 16));
}

@inline function putContext(slot: i32, peak: i32, end: i32): i32 {
  end = put(end, COUNTDOWN_ROWS + word(slot, COUNTDOWN));
  end = put(end, STAKE_ROWS + word(slot, STAKE) * HEIGHTS + peak);
  const speedUp = word(slot, SPEED_UP), delay = word(slot, DELAY);
  if (speedUp > 0) end = put(end, SPEED_UP_ROWS + (speedUp - 1) * HEIGHTS + peak);
  if (delay > 0) end = put(end, DELAY_ROWS + (delay - 1) * HEIGHTS + peak);
  const handicap = word(slot, PHASE) - FIRST_HANDICAP;
  if (handicap >= 0) end = put(end, HANDICAP_ROWS + handicap * HEIGHTS + peak);
  return end;
}

function listInputs(slot: i32): i32 {
  const heightRows = HEIGHT_ROWS + word(slot, PACE) * 10 * HEIGHTS;
  let end = INPUTS_AT, holed = 0, peak = 0, lowest = 1 << 30;
  for (let x = 0; x < 10; x++) {
    const column = word(slot, x), height = bitLength(column);
    store<i32>(HEIGHTS_AT + x * 4, height);
    end = put(end, heightRows + x * HEIGHTS + height);
    holed |= i32((column & (column + 1)) != 0) << x;
    peak = max(peak, height);
    lowest = min(lowest, height << 4 | (9 - x));
  }
  end = putContext(slot, peak, putWell(slot, 9 - (lowest & 15), end));
  if (holed != 0) end = putHoles(slot, holed, end);
  putSurfaces(end, 0);
  putSurfaces(end + 3 * INPUT_BYTES, 3);
  return end + 7 * INPUT_BYTES;
}

@inline function outputRow(slot: i32): i32 {
  const pace = word(slot, PACE), phase = word(slot, PHASE);
  return phase < FIRST_HANDICAP
    ? OUTPUT_ROWS + (pace * FIRST_HANDICAP + phase) * 7
    : HANDICAP_OUTPUT_ROWS + (pace * HANDICAPS + phase - FIRST_HANDICAP) * 7;
}

@inline function powersOfTwo(sums: v128): v128 {
  const range = OUTPUT_RANGE << 2 * FRACTION_BITS;
  let power = i32x4.add(sums, i32x4.splat(OUTPUT_BIAS << 2 * FRACTION_BITS));
  power = i32x4.min_s(i32x4.max_s(power, i32x4.splat(-range)), i32x4.splat(range));
  power = i32x4.shl(power, 23 - 2 * FRACTION_BITS);
  const fraction = v128.and(i32x4.shr_s(power, 8), i32x4.splat(32767));
  const bow = i32x4.shr_s(i32x4.mul(fraction, i32x4.sub(i32x4.splat(32768), fraction)), 15);
  return i32x4.add(i32x4.sub(power, i32x4.mul(bow, i32x4.splat(88))), i32x4.splat(127 << 23));
}

export function evaluate(first: i32, count: i32): void {
  for (let index = first; index < first + count; index++) {
    const slot = SLOTS_AT + index * SLOT_WORDS * 4, losses = LOSSES_AT + index * SLOT_LOSSES * 4;
    feed(UNITS, listInputs(slot));
    sevenOutputs(UNITS, LEAK_BITS, outputRow(slot), losses);
    v128.store(losses, powersOfTwo(v128.load(losses)));
    v128.store(losses, powersOfTwo(v128.load(losses, 16)), 16);
  }
}
