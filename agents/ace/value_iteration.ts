import { WIDTH } from "../../engine/board.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import type { Random } from "../../engine/random.ts";
import type { Adjust } from "../network/learning.ts";
import { LOSES, OUTPUT, RISK_ONE } from "./layout.ts";
import { chanceAfter, type Kernel, riskOf, type Rows, rowsOf, safest } from "./kernel.ts";

const PIECES = PIECE_KINDS.length;
/**
 * A piece is dealt in proportion to this power of the danger that it brings. At 0 training would
 * almost never see a death; at 1 it would see only the games that are about to end.
 */
const DANGER_POWER = 0.7;
/** The share of moves that are made at random, so that bad boards get a value too. */
const EXPLORATION = 0.01;
/** The error, in natural logarithms, is clipped to this range. */
const ERROR_RANGE = { min: -1, max: 2 };
/** Every board moves the output weights, so they take shorter steps. */
const OUTPUT_SHARE = 0.1;

const MIRRORED = Uint16Array.from({ length: 1 << WIDTH }, (_, row) => {
  let mirrored = 0;
  for (let x = 0; x < WIDTH; x++) mirrored = mirrored << 1 | row >> x & 1;
  return mirrored;
});

/** Fitted value iteration, along games in which dangerous pieces are dealt more often. */
export class ValueIteration {
  readonly #successors = PIECE_KINDS.map(() => rowsOf());
  readonly #chances = new Float64Array(PIECES);
  readonly #odds = new Float64Array(PIECES);
  readonly #mirror = rowsOf();

  constructor(
    private readonly kernel: Kernel,
    private readonly adjust: Adjust,
    private readonly ceiling: number,
    private readonly random: Random,
  ) {}

  /** Learns the board's risk from the best move for each piece, and then makes one of them. */
  step(rows: Rows, rate: number): void {
    const target = riskOf(this.#expand(rows));
    this.#fit(rows, target, rate);
    // The mirrored board has the same value, so one costly target trains two boards.
    for (let y = 0; y < rows.length; y++) this.#mirror[y] = MIRRORED[rows[y]];
    this.#fit(this.#mirror, target, rate);
    const piece = this.#deal();
    if (this.#chances[piece] === 1) rows.fill(0);
    else if (this.random.fraction() < EXPLORATION) this.#explore(rows, piece);
    else rows.set(this.#successors[piece]);
  }

  /** The board's chance of dying, as seen one piece later. */
  #expand(rows: Rows): number {
    let sum = 0;
    for (let piece = 0; piece < PIECES; piece++) {
      const risks = this.kernel.rateDrops(rows, piece, this.ceiling);
      const drop = safest(risks);
      if (drop >= 0) this.kernel.follow(drop, this.#successors[piece]);
      sum += this.#chances[piece] = chanceAfter(risks, drop);
    }
    return sum / PIECES;
  }

  #fit(rows: Rows, target: number, rate: number): void {
    const error = (target - this.kernel.rateBoard(rows)) / RISK_ONE;
    const step = rate * Math.min(Math.max(error, ERROR_RANGE.min), ERROR_RANGE.max);
    this.adjust(OUTPUT, step, step * OUTPUT_SHARE);
  }

  #deal(): number {
    let sum = 0;
    for (let piece = 0; piece < PIECES; piece++) {
      this.#odds[piece] = sum += Math.exp(DANGER_POWER * Math.log(this.#chances[piece]));
    }
    const drawn = sum * this.random.fraction();
    return this.#odds.findIndex((bound) => bound >= drawn);
  }

  #explore(rows: Rows, piece: number): void {
    const risks = this.kernel.rateDrops(rows, piece, this.ceiling);
    const drops = [...risks.keys()].filter((drop) => risks[drop] !== LOSES);
    this.kernel.follow(drops[this.random.below(drops.length)], rows);
  }
}
