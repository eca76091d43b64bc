import * as at from "./layout.ts";

/** What sets one family's network apart from another's. */
export interface NetworkShape {
  /** The `kind` of its weights files. */
  readonly kind: string;
  /** The rows of each table in such a file, in their order. Only the first table is required. */
  readonly tables: Readonly<Record<string, number>>;
  /** Hidden units, and so the weights in a row. */
  readonly units: number;
  /** Weights are whole numbers of 16 bits, in which this stands for 1. */
  readonly one: number;
  /** A negative sum is shifted right by so many bits. With 0, it counts for nothing instead. */
  readonly leakBits: number;
}

/** What every family's compiled kernel exports. */
export interface SimdExports {
  readonly memory: { readonly buffer: ArrayBufferLike };
  move(units: number, rounded: number, exact: number, rate: number): void;
}

/** The weights in all of a shape's tables. */
export function lengthOf({ tables, units }: NetworkShape): number {
  return Object.values(tables).reduce((sum, rows) => sum + rows) * units;
}

const { fround } = Math;
/** Adding this to a 32-bit float leaves only whole numbers, ties going to the even one. */
const ROUNDER = 3 * 2 ** 22;
const INPUT_STRIDE = at.INPUT_BYTES / 2;

/**
 * A network with sparse inputs and one hidden layer. Each input selects a row of the table. The
 * rows are summed, the sums pass a ReLU, and another row weighs them. All of that is in whole
 * numbers, so this code and the SIMD kernels agree on every bit, on every platform.
 */
export class Network {
  /** The memory that `layout.ts` divides. */
  readonly buffer: ArrayBufferLike;
  readonly table: Int16Array;
  /** The table's weights before rounding, for learning. */
  readonly exact: Float32Array;
  /** The hidden units before the ReLU, for the inputs that were last fed, here or in the kernel. */
  readonly sums: Int16Array;
  /** What `move` adds to a row. */
  readonly direction: Float32Array;
  readonly #inputs: Uint16Array;
  readonly #inputsEnd: Int32Array;
  /** The ReLU's slope below and above zero. */
  readonly #slopes: Float64Array;
  #installed?: Int16Array;

  /** @param simd The kernel whose memory to work in. Without one, the network has its own. */
  constructor(readonly shape: NetworkShape, private readonly simd?: SimdExports) {
    const length = lengthOf(shape);
    const buffer = this.buffer = simd?.memory.buffer ?? new ArrayBuffer(at.TABLE_AT + 6 * length);
    this.table = new Int16Array(buffer, at.TABLE_AT, length);
    this.exact = new Float32Array(buffer, at.TABLE_AT + 2 * length, length);
    this.sums = new Int16Array(buffer, at.SUMS_AT, shape.units);
    this.direction = new Float32Array(buffer, at.DIRECTION_AT, shape.units);
    this.#inputs = new Uint16Array(buffer, at.INPUTS_AT, at.MAX_INPUTS * INPUT_STRIDE);
    this.#inputsEnd = new Int32Array(buffer, at.INPUTS_END_AT, 1);
    this.#slopes = Float64Array.of(shape.leakBits > 0 ? 2 ** -shape.leakBits : 0, 1);
  }

  /**
   * Makes these the weights, unless they are already. A thread has one kernel for each family, so
   * the agents that share it call this before each piece of work.
   */
  install(table: Int16Array): void {
    if (this.#installed !== table) this.table.set(this.#installed = table);
  }

  /** Sums the rows that these inputs select. A sum that outgrows 16 bits stays at the limit. */
  feed(inputs: readonly number[]): void {
    const { table, sums, shape: { units } } = this;
    sums.fill(0);
    for (let i = 0; i < inputs.length; i++) {
      const first = (this.#inputs[i * INPUT_STRIDE] = inputs[i]) * units;
      for (let unit = 0; unit < units; unit++) {
        sums[unit] = saturated(sums[unit] + table[first + unit]);
      }
    }
    this.#inputsEnd[0] = at.INPUTS_AT + inputs.length * at.INPUT_BYTES;
  }

  /** How many inputs were last fed. */
  get inputCount(): number {
    return (this.#inputsEnd[0] - at.INPUTS_AT) / at.INPUT_BYTES;
  }

  /** One of the inputs that were last fed. */
  input(index: number): number {
    return this.#inputs[index * INPUT_STRIDE];
  }

  /** The hidden units weighed by a row. The square of the shape's `one` stands for 1. */
  output(row: number): number {
    const { table, sums, shape: { units, leakBits } } = this;
    let total = 0;
    for (let unit = 0; unit < units; unit++) {
      const hidden = Math.max(sums[unit], leakBits > 0 ? sums[unit] >> leakBits : 0);
      total = total + hidden * table[row * units + unit] | 0;
    }
    return total;
  }

  /** The slope of a hidden unit's ReLU, where its sum now stands. */
  slope(unit: number): number {
    // Looked up, since a branch would be mispredicted for every other unit.
    return this.#slopes[(0 - this.sums[unit]) >>> 31];
  }

  /** Adds `rate` times the `direction` to a row's exact weights, and rounds them into the table. */
  move(row: number, rate: number): void {
    const { table, exact, direction, simd, shape: { units } } = this;
    const first = row * units;
    if (simd) return simd.move(units, at.TABLE_AT + 2 * first, exact.byteOffset + 4 * first, rate);
    for (let unit = 0; unit < units; unit++) {
      exact[first + unit] += fround(fround(rate) * direction[unit]);
      table[first + unit] = saturated(fround(exact[first + unit] + ROUNDER) - ROUNDER);
    }
  }
}

function saturated(value: number): number {
  return Math.max(Math.min(value, 32767), -32768);
}
