import { DROPS } from "../../engine/research/drops.ts";
import { Network } from "../network/network.ts";
import { type Kernel, type Rows, SHAPE } from "./kernel.ts";
import { memory, move, rateBoard, rateDrops } from "./kernel.wasm";
import * as at from "./layout.ts";

/** The network in this thread's kernel. */
export const network: Network = new Network(SHAPE, { memory, move });

const { buffer } = memory;
const BOARD = new Uint16Array(buffer, at.BOARD_AT, at.ROWS);
const BOARDS = new Uint16Array(buffer, at.BOARDS_AT, at.ROWS * at.LANES);
const CLEARED = new Uint16Array(buffer, at.CLEARED_AT, at.LANES);
const RISKS = DROPS.map((drops) => new Int32Array(buffer, at.RISKS_AT, drops.length));

describeDrops(new Uint16Array(buffer, at.DROPS_AT));

/** The kernel that `kernel.as.ts` compiles to. */
export class SimdKernel implements Kernel {
  constructor(private readonly table: Int16Array) {}

  rateBoard(rows: Rows): number {
    this.#load(rows);
    return rateBoard();
  }

  rateDrops(rows: Rows, piece: number, ceiling: number): Int32Array {
    this.#load(rows);
    rateDrops(piece, DROPS[piece].length, ceiling);
    return RISKS[piece];
  }

  follow(drop: number, into: Rows): number {
    for (let y = 0; y < at.ROWS; y++) into[y] = BOARDS[y * at.LANES + drop];
    return CLEARED[drop];
  }

  #load(rows: Rows): void {
    network.install(this.table);
    for (let y = 0; y < at.ROWS; y++) BOARD[y] = rows[y];
  }
}

/** A lane without a drop gets a height that never fits. */
function describeDrops(fields: Uint16Array): void {
  DROPS.forEach((drops, piece) => {
    for (let lane = 0; lane < at.LANES; lane++) {
      const rows = drops[lane]?.rows ?? [];
      const values = [0, 1, 2, 3].map((y) => rows[y] ?? 0).concat(rows.length || at.ROWS + 1);
      values.forEach((value, i) => fields[(piece * at.DROP_FIELDS + i) * at.LANES + lane] = value);
    }
  });
}
