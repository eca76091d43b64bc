// deno-fmt-ignore-file
// AssemblyScript. The same inputs as inputs.ts, which explains them, in the same order.
import { INPUTS_AT } from "../network/layout.ts";
import { put } from "../network/network.as.ts";
import {
  BURIED, CHAIN, CLEAR, COMBO, COMBOS, COVERS, DANGERS, DEPTHS, DUEL, FOUR_WIDE, FOUR_WIDE_OUTPUTS,
  GARBAGE, HEIGHTS, HOLD, HOLDS, HOLE_ROWS, HOLE_RUNS, I_WAIT, I_WAITS, LIDS, LOW_ROWS, NEXT, NEXTS,
  NOOK_GAPS, NOOKS, OUTLOOK_AT, OUTPUTS, OVERHANGS, PEAKS, PENDING, RESIDUE_SIZES, RESIDUES, ROWS,
  SHAFTS, SIGHT, SLOTS, STYLE, SURFACES, T_WAIT, T_WAITS, THREATS, TRANSITIONS, WELLS,
} from "./layout.ts";

/** The columns' heights, with a wall on each side. */
const TOPS_AT = 1344;
const WALL = 99;

/** Where the network of the outlook's style starts in the table. */
@inline function firstRow(): i32 {
  return field(OUTLOOK_AT, STYLE) == CLEAR ? ROWS : 0;
}

@inline export function outputRow(): i32 {
  const outputs = field(OUTLOOK_AT, STYLE) == FOUR_WIDE ? FOUR_WIDE_OUTPUTS : firstRow() + OUTPUTS;
  return outputs + field(OUTLOOK_AT, NEXT);
}

@inline function field(record: usize, index: i32): i32 {
  return load<i32>(record + (index << 2));
}

@inline function top(x: i32): i32 {
  return load<i32>((x + 1) << 2, TOPS_AT);
}

@inline function step(difference: i32, most: i32): i32 {
  return min(max(difference, -most), most) + most;
}

@inline function gapsIn(state: usize, y: i32): i32 {
  const bit = i32x4.splat(1 << y);
  const zero = i32x4.splat(0);
  const empty = i32x4.bitmask(i32x4.eq(v128.and(v128.load(state), bit), zero)) |
    i32x4.bitmask(i32x4.eq(v128.and(v128.load(state, 16), bit), zero)) << 4 |
    i32x4.bitmask(i32x4.eq(v128.and(v128.load(state, 32), bit), zero)) << 8;
  return popcnt(empty & 1023);
}

/** Lists a state's inputs at `INPUTS_AT`, and gives the address after the last. */
export function listInputs(state: usize): i32 {
  const first = firstRow();
  let end = INPUTS_AT;
  store<i32>(TOPS_AT, WALL);
  store<i32>(TOPS_AT + 44, WALL);
  let holeRows = 0, runs = 0, peak = 0, well = 0, lowest = WALL, transitions = 0;
  for (let x = 0; x < 10; x++) {
    const column = field(state, x);
    const height = 32 - clz(column);
    store<i32>((x + 1) << 2, height, TOPS_AT);
    end = put(end, first + HEIGHTS + x * 22 + min(height, 21));
    holeRows |= ~column & ((1 << height) - 1);
    runs += popcnt(column >> 1 & ~column);
    peak = max(peak, height);
    well = select(x, well, height < lowest);
    lowest = min(lowest, height);
    if (x > 0) transitions += popcnt(column ^ field(state, x - 1));
  }
  for (let x = 0; x < 8; x++) {
    end = put(end, first + SURFACES + x * 81 + step(top(x + 1) - top(x), 4) * 9 + step(top(x + 2) - top(x + 1), 4));
  }

  let ready = -1, holed = 0;
  for (let x = 0; x < 10; x++) {
    const column = field(state, x);
    ready &= select(-1, column, x == well);
    const holes = ~column & ((1 << top(x)) - 1);
    if (holes == 0) continue;
    holed |= 1 << x;
    const y = 31 - clz(holes);
    const lid = top(x) - 1 - y;
    const gap = clz(~(holes << (31 - y)));
    const sides = step(top(x - 1) - y, 2) * 5 + step(top(x + 1) - y, 2);
    const depth = min(popcnt(holeRows >> (y + 1)), 7);
    end = put(end, first + OVERHANGS + (sides * 4 + min(lid, 4) - 1) * 3 + min(gap, 3) - 1);
    end = put(end, first + DEPTHS + (depth * 10 + min(lid, 10) - 1) * 4 + min(gap, 4) - 1);
    end = put(end, first + LIDS + x * 10 + min(depth, 4) * 2 + (lid > 2 ? 1 : 0));
  }

  const hold = field(state, HOLD);
  const tWait = field(OUTLOOK_AT, T_WAIT);
  const soon = hold == 0 ? 0 : tWait >= SIGHT ? 4 : min(tWait, 2) + 1;
  for (let x = 1; x < 9; x++) {
    const left = field(state, x - 1), right = field(state, x + 1);
    const beds = (left & right) << 1 & ~(left | right) & (-2 << top(x));
    const slots = beds & ~((left & right) >> 1);
    if (slots == 0) continue;
    const y = 31 - clz(slots);
    const roofed = (left | right) >> (y + 1) & 1;
    const gaps = min(gapsIn(state, y) - 3, 3) * 4 + min(gapsIn(state, y - 1) - 1, 3);
    end = put(end, first + SLOTS + (roofed * 16 + gaps) * 5 + soon);
  }

  end = put(end, first + WELLS + well * 9 + min(ctz(~(ready >> lowest)), 8));
  end = put(end, first + HOLE_ROWS + min(popcnt(holeRows), 19));
  end = put(end, first + HOLE_RUNS + min(runs, 15));
  end = put(end, first + TRANSITIONS + min(transitions >> 1, 39));
  end = put(end, first + PEAKS + min(peak, 21) * 2 + (field(OUTLOOK_AT, STYLE) == DUEL ? 1 : 0));
  end = put(end, first + HOLDS + hold * 2 + field(state, CHAIN));
  end = put(end, first + COMBOS + min(field(state, COMBO), 9));
  end = put(end, first + T_WAITS + tWait * 2 + (hold == 0 ? 1 : 0));
  end = put(end, first + I_WAITS + field(OUTLOOK_AT, I_WAIT) * 2 + (hold == 6 ? 1 : 0));
  end = put(end, first + NEXTS + field(OUTLOOK_AT, NEXT));
  end = put(end, first + GARBAGE + min(field(state, BURIED), 10) * 3 + min((field(state, PENDING) + 2) / 3, 2));
  if (field(OUTLOOK_AT, STYLE) == FOUR_WIDE) return putShaft(state, lowest, end);
  return first == 0 ? putDetails(state, holed, lowest, peak, end) : end;
}

/** A column from two rows under `y` upward. The walls and the floor count as filled. */
@inline function around(state: usize, x: i32, y: i32): i32 {
  return <u32>x > 9 ? -1 : (field(state, x) << 2 | 3) >> y;
}

@inline function putNook(state: usize, x: i32, y: i32, side: i32, end: i32): i32 {
  const shaft = around(state, x + side, y);
  if ((shaft & 12) != 0) return end;
  const own = around(state, x, y), beyond = around(state, x + 2 * side, y);
  const squares = shaft & 51 | beyond & 4 | beyond >> 2 & 8 | (own & 2) << 5 | (own & 16) << 3 |
    (around(state, x - side, y) & 16) << 4;
  const below = y == 0 ? 0 : min(gapsIn(state, y - 1), 3);
  const gaps = (below * 4 + min(gapsIn(state, y) - 2, 3)) * 3 + min(gapsIn(state, y + 1) - 1, 2);
  return put(put(end, NOOKS + squares), NOOK_GAPS + gaps * 4 + (shaft >> 4 & 2 | beyond >> 2 & 1));
}

@inline function putDetails(state: usize, holed: i32, lowest: i32, peak: i32, end: i32): i32 {
  let highest = -1, cover = 0;
  for (; holed != 0; holed &= holed - 1) {
    const x = ctz(holed);
    const y = 31 - clz(~field(state, x) & ((1 << top(x)) - 1));
    end = putNook(state, x, y, 1, putNook(state, x, y, -1, end));
    if (y < highest) continue;
    highest = y;
    cover = min(top(x) - 1 - y, 4);
  }
  if (cover > 0) {
    let gaps = 0;
    for (let y = 1; y <= cover; y++) gaps += gapsIn(state, highest + y);
    end = put(end, COVERS + (cover - 1) * 16 + min(gaps, 15));
  }
  let low = 0;
  for (let y = lowest; y < lowest + 3; y++) low = low * 5 + min(gapsIn(state, y) - 1, 4);
  end = put(end, LOW_ROWS + low);
  if (field(OUTLOOK_AT, STYLE) != DUEL) return end;
  const pending = field(state, PENDING);
  if (pending > 0) end = put(end, THREATS + (min(pending, 16) - 1) * 3 + min(field(state, COMBO), 2));
  return put(end, DANGERS + min(peak + pending, 27));
}

@inline function putShaft(state: usize, lowest: i32, end: i32): i32 {
  const middle = field(state, 4) & field(state, 5);
  const onLeft = middle & field(state, 6) & field(state, 7) & field(state, 8) & field(state, 9);
  const onRight = middle & field(state, 0) & field(state, 1) & field(state, 2) & field(state, 3);
  const leftDepth = ctz(~(onLeft >> lowest)), rightDepth = ctz(~(onRight >> lowest));
  const depth = min(max(leftDepth, rightDepth), 19);
  const left = leftDepth >= rightDepth ? 0 : 6;
  let size = 0, residue = 0;
  for (let x = 0; x < 4; x++) {
    const column = field(state, left + x) >> lowest;
    size += popcnt(column);
    residue = residue << 2 | column & 3;
  }
  end = put(end, RESIDUE_SIZES + min(size, 15) * 5 + (depth >> 2));
  if (depth < 2 || size > 7) return end;
  return put(put(end, SHAFTS + depth * 12 + min(field(state, COMBO), 11)), RESIDUES + residue);
}
