import { bitsIn, WIDTH } from "../../engine/board.ts";
import * as layout from "./layout.ts";

const { HEIGHTS } = layout;

/** The columns of a slot's board, with their heights. */
class Stack {
  readonly heights: readonly number[];
  readonly columns: readonly number[];

  constructor(slot: Int32Array) {
    this.columns = Array.from(slot.subarray(0, WIDTH));
    this.heights = this.columns.map(bitLength);
  }

  /** The walls count as columns of full height. */
  heightAt(x: number): number {
    return x < 0 || x >= WIDTH ? HEIGHTS - 1 : this.heights[x];
  }

  /** The empty squares in the rows of a bit mask. */
  gapsIn(rows: number): number {
    return this.columns.reduce((gaps, column) => gaps + bitsIn(~column & rows), 0);
  }
}

/**
 * The rows of the table that a slot's position selects. The network adds them up, in this order.
 * Nothing here says what is good: not even where the well belongs.
 */
export function inputsOf(slot: Int32Array): number[] {
  const stack = new Stack(slot);
  const { heights } = stack;
  const heightRows = layout.HEIGHT_ROWS + slot[layout.PACE] * WIDTH * HEIGHTS;
  return [
    ...heights.map((height, x) => heightRows + x * HEIGHTS + height),
    ...wellInputs(stack),
    ...contextInputs(slot, Math.max(...heights)),
    ...holeInputs(stack),
    ...surfaceInputs(heights),
  ];
}

/** The lowest column: which it is, how deep, and how near a tetris in it is. */
function wellInputs(stack: Stack): number[] {
  const floor = Math.min(...stack.heights);
  const well = stack.heights.lastIndexOf(floor);
  const filled = stack.columns.reduce((all, column, x) => x === well ? all : all & column, -1);
  const ready = bitLength(lowestBit(~(filled >> floor))) - 1;
  const depth = Math.min(stack.heightAt(well - 1), stack.heightAt(well + 1)) - floor;
  const missing = stack.gapsIn(0b1111 << floor) - 4;
  return [
    layout.WELL_ROWS + (well * 7 + Math.min(depth, 6)) * 6 + Math.min(ready, 5),
    layout.READY_ROWS + Math.min(floor, 3) * 17 + Math.min(missing, 16),
  ];
}

/** The lines left, and the stack's peak together with each thing that makes height risky. */
function contextInputs(slot: Int32Array, peak: number): number[] {
  const inputs = [
    layout.COUNTDOWN_ROWS + slot[layout.COUNTDOWN],
    layout.STAKE_ROWS + slot[layout.STAKE] * HEIGHTS + peak,
  ];
  const speedUp = slot[layout.SPEED_UP];
  const delay = slot[layout.DELAY];
  if (speedUp > 0) inputs.push(layout.SPEED_UP_ROWS + (speedUp - 1) * HEIGHTS + peak);
  if (delay > 0) inputs.push(layout.DELAY_ROWS + (delay - 1) * HEIGHTS + peak);
  const handicap = slot[layout.PHASE] - layout.FIRST_HANDICAP;
  if (handicap >= 0) inputs.push(layout.HANDICAP_ROWS + handicap * HEIGHTS + peak);
  return inputs;
}

/** Each column's top hole, then all the rows to be dug out, and the lid on the highest hole. */
function holeInputs(stack: Stack): number[] {
  const inputs: number[] = [];
  let [squares, holeRows, coverRows, highest, lid] = [0, 0, 0, 0, 0];
  for (const [x, column] of stack.columns.entries()) {
    const holes = ~column & (1 << stack.heights[x]) - 1;
    if (holes === 0) continue;
    const roof = bitLength(holes);
    inputs.push(...topHoleInputs(stack, x, roof));
    squares += bitsIn(holes);
    holeRows |= holes;
    coverRows |= column & -lowestBit(holes);
    if (roof >= highest) [highest, lid] = [roof, column & -(1 << roof)];
  }
  if (squares === 0) return inputs;
  return [
    ...inputs,
    layout.DAMAGE_ROWS + ordinal(bitsIn(holeRows), 8) * 12 + ordinal(bitsIn(coverRows), 12),
    layout.BURIAL_ROWS + ordinal(squares, 8) * 10 + ordinal(highest, 10),
    layout.LID_ROWS + ordinal(bitsIn(lid), 4) * 20 + Math.min(stack.gapsIn(lid), 19),
  ];
}

/** The hole under row `roof`, and on each side where it is open, the room for a tuck. */
function topHoleInputs(stack: Stack, x: number, roof: number): number[] {
  const size = ordinal(roof - bitLength(stack.columns[x] & (1 << roof) - 1), 3);
  const depth = ordinal(stack.heights[x] - roof, 4);
  const room = (dx: number): number => Math.max(roof - stack.heightAt(x + dx), 0);
  const openColumns = (side: number): number => room(side) === 0 ? 0 : room(2 * side) === 0 ? 1 : 2;
  const tuck = (side: number): number => {
    const near = ((side > 0 ? 3 : 0) + size) * 4 + ordinal(room(side), 4);
    const far = room(2 * side) === 0 ? 0 : Math.min(room(3 * side), 2);
    return layout.TUCK_ROWS + (near * 5 + Math.min(room(2 * side), 4)) * 3 + far;
  };
  return [
    layout.HOLE_ROWS + (((x * 4 + depth) * 3 + size) * 3 + openColumns(-1)) * 3 + openColumns(1),
    ...[-1, 1].filter((side) => room(side) > 0).map(tuck),
  ];
}

/** Each run of three steps between neighbouring columns, with steps cut off at four. */
function surfaceInputs(heights: readonly number[]): number[] {
  const steps = heights.slice(1).map((height, x) =>
    Math.min(Math.max(height - heights[x], -4), 4) + 4
  );
  return steps.slice(2).map((third, x) =>
    layout.SURFACE_ROWS + ((x * 9 + steps[x]) * 9 + steps[x + 1]) * 9 + third
  );
}

/** Maps a count from 1 to an index from 0. Counts of `most` or more share the last index. */
function ordinal(count: number, most: number): number {
  return Math.min(count, most) - 1;
}

export function bitLength(bits: number): number {
  return 32 - Math.clz32(bits);
}

function lowestBit(bits: number): number {
  return bits & -bits;
}

/** The first row of the output layer for a pace and a phase. */
export function outputRowOf(pace: number, phase: number): number {
  const handicap = phase - layout.FIRST_HANDICAP;
  return handicap < 0
    ? layout.OUTPUT_ROWS + (pace * layout.FIRST_HANDICAP + phase) * 7
    : layout.HANDICAP_OUTPUT_ROWS + (pace * layout.HANDICAPS + handicap) * 7;
}
