import { WIDTH } from "../../engine/board.ts";
import { PIECE_KINDS, type Shape } from "../../engine/piece.ts";
import { rotationOf, type Turning } from "../../engine/rotation.ts";
import { modern } from "../../engine/rules/builtin.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import { attackOf, attackTableOf } from "../../engine/versus/attack.ts";
import { garbageRulesOf, mostRising } from "../../engine/versus/garbage.ts";
import { Network } from "../network/network.ts";
import { type Kernel, SHAPE, SPINS, type State } from "./kernel.ts";
import { expand, memory, move, rate } from "./kernel.wasm";
import * as at from "./layout.ts";
import { dropPresses } from "./presses.ts";

/** The networks in this thread's kernel. */
export const network: Network = new Network(SHAPE, { memory, move });

const { buffer } = memory;
const STATE = new Int32Array(buffer, at.STATE_AT, at.STATE);
const OUTLOOK = new Int32Array(buffer, at.OUTLOOK_AT, at.OUTLOOK);
const RULES = new Uint8Array(buffer, at.RULES_AT, at.RULE_BYTES);

describeShapes(new Int32Array(buffer, at.SHAPES_AT));

/** A thread has one kernel, which holds the rules of the agent that last used it. */
let rulesInKernel: Uint8Array | undefined;

/** The kernel that `kernel.as.ts` compiles to. */
export class SimdKernel implements Kernel {
  readonly children: Int32Array = new Int32Array(
    buffer,
    at.CHILDREN_AT,
    at.MOST_CHILDREN * at.STATE,
  );
  #rules = describeRules(modern);

  constructor(private readonly table: Int16Array) {}

  playBy(rules: Rules): void {
    this.#rules = describeRules(rules);
  }

  rate(state: State, outlook: Int32Array): number {
    this.#load(state, outlook);
    return rate();
  }

  expand(state: State, piece: number, outlook: Int32Array): number {
    this.#load(state, outlook);
    return expand(piece);
  }

  #load(state: State, outlook: Int32Array): void {
    network.install(this.table);
    if (rulesInKernel !== this.#rules) RULES.set(rulesInKernel = this.#rules);
    STATE.set(state);
    OUTLOOK.set(outlook);
  }
}

/** Asks the engine what every kind of lock sends, and what may rise after it. */
function describeRules(rules: Rules): Uint8Array {
  const table = attackTableOf(rules);
  const bytes: number[] = [];
  const ROWS = [0, 1, 2, 3, 4];
  for (const spin of SPINS) {
    for (const rows of ROWS) {
      for (const backToBack of [false, true]) {
        for (let combo = 0; combo < at.COMBO_STEPS; combo++) {
          const lock = { rows, spin, backToBack, combo, perfect: false };
          bytes.push(combo === 0 ? 0 : attackOf(table, lock));
        }
      }
    }
  }
  const rising = ROWS.map((rows) => mostRising(garbageRulesOf(rules), rows));
  return Uint8Array.of(...bytes, table.perfectClear, ...rising);
}

/** The kernel's y grows upward, and it places a piece by the corner of its bounding box. */
function describeShapes(fields: Int32Array): void {
  const { shapes, clockwise, counterClockwise } = rotationOf(modern);
  const kicksOf = (from: Shape, { shape: to, kicks }: Turning): number[] =>
    kicks.flatMap(({ dx, dy }) => [dx + to.left - from.left, from.bottom - to.bottom - dy]);
  for (const kind of PIECE_KINDS) {
    for (const shape of shapes[kind]) {
      const offset = shape.id * at.SHAPE_FIELDS;
      fields.set(shape.cells.flatMap(([x, y]) => [x - shape.left, shape.bottom - y]), offset);
      fields.set(kicksOf(shape, clockwise[shape.id]), offset + 8);
      fields.set(kicksOf(shape, counterClockwise[shape.id]), offset + 18);
      const width = fields[offset + at.SHAPE_WIDTH] = shape.right - shape.left + 1;
      for (let left = 0; left + width <= WIDTH; left++) {
        const cells = shape.cells.map(([x, y]) => [x - shape.left + left, y] as const);
        fields[offset + at.SHAPE_PRESSES + left] = dropPresses(cells);
      }
    }
  }
}
