// deno-fmt-ignore-file
// asc: --initialMemory 38 --maximumMemory 38 --memoryBase 3072
// AssemblyScript. What plain_kernel.ts does with the engine: every move from a state, and its value.
import { feed, move, output } from "../network/network.as.ts";
import { listInputs, outputRow } from "./inputs.as.ts";
import {
  ATTACK, BURIED, CHAIN, CHILDREN_AT, COMBO, COMBO_STEPS, HIGHEST_STACK, HOLD, LOST, MOST_RISING,
  OUTPUT_STEPS, PENDING, PERFECT_ATTACK, PRESSES, RULES_AT, SHAPE_PRESSES, SQUARES, STATE, STATE_AT,
  UNITS, VALUE, WELL_ROWS,
} from "./layout.ts";
import { distinctTurns, flood, restingRows, shapeAt, spinAt } from "./reach.as.ts";

export { move };

@inline function rule(index: i32): i32 {
  return load<u8>(index, RULES_AT);
}

@inline function get(index: i32): i32 {
  return load<i32>(STATE_AT + 4 * index);
}

@inline function set(child: usize, index: i32, value: i32): void {
  store<i32>(child + 4 * index, value);
}

@inline function anyColumn(state: usize): u32 {
  const any = v128.or(v128.or(v128.load(state), v128.load(state, 16)), v128.load(state, 32));
  const pairs = i64x2.extract_lane(any, 0) | i64x2.extract_lane(any, 1);
  return <u32>(pairs | pairs >> 32);
}

function valueOf(state: usize): i32 {
  feed(UNITS, listInputs(state));
  return output(UNITS, 0, outputRow()) / OUTPUT_STEPS;
}

/** The value of the state itself. */
export function rate(): i32 {
  return valueOf(STATE_AT);
}

/** Lists the states that playing `piece`, or the held one, leads to and survives. Gives the count. */
export function expand(piece: i32): i32 {
  const held = get(HOLD);
  let end = playAll(piece, held, 0, CHILDREN_AT);
  if (held != piece) end = playAll(held, piece, 1, end);
  return <i32>(end - CHILDREN_AT) / (4 * STATE);
}

/** `holds` is 1 if it takes a press of hold to play this piece. */
function playAll(piece: i32, held: i32, holds: i32, child: usize): usize {
  flood(piece, 32 - clz(anyColumn(STATE_AT)));
  for (let turn = 0; turn < distinctTurns(piece); turn++) {
    for (let x = 0; x < 10; x++) {
      for (let rows = restingRows(piece, turn, x) & (1 << WELL_ROWS) - 1; rows != 0; rows &= rows - 1) {
        const y = <i32>ctz(rows);
        if (!play(child, shapeAt(piece, turn), x, y, piece == 0 ? spinAt(turn, x, y) : 0)) continue;
        set(child, HOLD, held);
        set(child, PRESSES, holds + pressesFor(shapeAt(piece, turn), x, y));
        set(child, VALUE, max(valueOf(child), LOST));
        child += 4 * STATE;
      }
    }
  }
  return child;
}

/** As in presses.ts, but for the hold. */
@inline function pressesFor(shape: usize, x: i32, y: i32): i32 {
  let above = 0;
  for (let cell = shape; cell < shape + 32; cell += 8) {
    above |= get(x + load<i32>(cell)) >> (y + load<i32>(cell, 4));
  }
  return load<i32>(shape + 4 * x, 4 * SHAPE_PRESSES) + (above != 0 ? WELL_ROWS - y : 0);
}

/** Writes the state after a lock. Answers whether the game goes on. */
@inline function play(child: usize, shape: usize, x: i32, y: i32, spin: i32): bool {
  let full = -1 << get(BURIED);
  for (let i: usize = 0; i < 48; i += 16) v128.store(child + i, v128.load(i, STATE_AT));
  for (let cell = shape; cell < shape + 32; cell += 8) {
    const column = child + ((x + load<i32>(cell)) << 2);
    store<u32>(column, load<u32>(column) | 1 << (y + load<i32>(cell, 4)));
  }
  for (let i: usize = 0; i < 40; i += 4) full &= load<i32>(child + i);
  const rows = popcnt(full);
  while (full != 0) {
    const row = 1 << (31 - clz(full));
    const below = i32x4.splat(row - 1);
    for (let i = child; i < child + 48; i += 16) {
      v128.store(i, v128.bitselect(v128.load(i), i32x4.shr_u(v128.load(i), 1), below));
    }
    full ^= row;
  }

  const squares = anyColumn(child);
  const difficult = rows >= 4 || spin > 0;
  const combo = rows > 0 ? get(COMBO) + 1 : 0;
  let attack = 0;
  if (rows > 0) {
    const clear = (spin * 5 + min(rows, 4)) * 2 + (difficult ? get(CHAIN) : 0);
    const perfect = squares >> get(BURIED) == 0;
    attack = rule(perfect ? PERFECT_ATTACK : clear * COMBO_STEPS + min(combo, COMBO_STEPS - 1));
  }
  const due = max(get(PENDING) - attack, 0);
  const rising = min(due, rule(MOST_RISING + min(rows, 4)));
  if (32 - <i32>clz(squares) + rising > HIGHEST_STACK) return false;
  if (rising > 0) {
    for (let i = child; i < child + 40; i += 4) store<u32>(i, load<u32>(i) << rising | (1 << rising) - 1);
  }
  set(child, COMBO, combo);
  set(child, CHAIN, rows == 0 ? get(CHAIN) : difficult ? 1 : 0);
  set(child, BURIED, get(BURIED) + rising);
  set(child, PENDING, due - rising);
  set(child, ATTACK, attack);
  set(child, SQUARES, get(SQUARES) + 4 - 10 * rows);
  const entrance = load<u32>(child, 12) | load<u32>(child, 16) | load<u32>(child, 20) | load<u32>(child, 24);
  return entrance >> WELL_ROWS == 0;
}
