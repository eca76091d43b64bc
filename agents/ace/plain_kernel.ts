import { FULL_ROW } from "../../engine/board.ts";
import { DROPS, measureColumns, restingRow } from "../../engine/research/drops.ts";
import { Network } from "../network/network.ts";
import { inputsOf } from "./inputs.ts";
import { type Kernel, type Rows, rowsOf, SHAPE } from "./kernel.ts";
import { LOSES, OUTPUT, RISK_OFFSET, ROWS, UNITS } from "./layout.ts";

/** The definition of the risks and the drops, which the SIMD kernel is held to. */
export class PlainKernel implements Kernel {
  readonly #network = new Network(SHAPE);
  /** The rows that each drop leaves standing. */
  readonly #kept: number[][] = [];

  constructor(private readonly table: Int16Array) {}

  rateBoard(rows: Rows): number {
    this.#network.install(this.table);
    this.#network.feed(([] as number[]).concat(...Object.values(inputsOf(rows))));
    return RISK_OFFSET + this.#network.output(OUTPUT) | 0;
  }

  rateDrops(before: Rows, piece: number, ceiling: number): Int32Array {
    const rows = Array.from(before);
    const heights = measureColumns(rows, ROWS, []);
    return Int32Array.from(DROPS[piece], (drop, i) => {
      const landing = restingRow(heights, drop);
      if (landing + drop.rows.length > ceiling) return LOSES;
      const locked = rows.map((row, y) => y < landing ? row : row | (drop.rows[y - landing] ?? 0));
      this.#kept[i] = locked.filter((row) => row !== FULL_ROW);
      return this.rateBoard(rowsOf(this.#kept[i]));
    });
  }

  follow(drop: number, into: Rows): number {
    into.fill(0).set(this.#kept[drop]);
    return ROWS - this.#kept[drop].length;
  }

  /**
   * What each group of inputs adds to a board's risk, beyond what it would for an empty board.
   * Once it is known which units leak, the network is a plain sum, which can be taken apart.
   */
  riskByInputGroup(rows: Rows): Record<string, number> {
    const network = this.#network;
    const inputs = inputsOf(rows);
    this.rateBoard(rows);
    const slopes = Array.from(
      network.sums,
      (_, unit) => network.slope(unit) * this.table[OUTPUT * UNITS + unit],
    );
    const weigh = (lines: readonly number[]): number => {
      network.feed(lines);
      return network.sums.reduce((risk, sum, unit) => risk + sum * slopes[unit], 0);
    };
    const empty = Object.values(inputsOf(rowsOf())).map(weigh);
    return Object.fromEntries(
      Object.entries(inputs).map(([group, lines], i) => [group, weigh(lines) - empty[i]]),
    );
  }
}
