import { type Board, withGarbage } from "../board.ts";
import type { Dealer } from "../dealer.ts";
import { LfsrDealer } from "../nes/lfsr.ts";
import { Random } from "../random.ts";
import type { Setup } from "../setup.ts";
import type { GarbageSource, ModeProgress, ModeRules } from "./mode.ts";
import { amountOf, modeRulesOf } from "./registry.ts";
import { isDuel } from "./versus.ts";

/** Keeps the garbage's random numbers apart from the pieces' and the agents'. */
const GARBAGE_STREAM = 4;

/** All that a referee remembers, as plain data. */
export type RefereeState = Omit<GarbageSource, "random"> & { readonly random: readonly number[] };

/** Applies a mode to one game, for either driver: it deals the garbage and judges the goal. */
export class Referee implements GarbageSource {
  readonly mode: ModeRules;
  random: Random;
  inWell = 0;
  cleared = 0;
  hole?: number;
  readonly #amount: number;

  constructor(private readonly setup: Setup) {
    const { mode, seed = 0, game = 0, seat = 0 } = setup;
    this.mode = modeRulesOf(mode);
    this.#amount = amountOf(mode);
    this.random = new Random(seed, game, GARBAGE_STREAM, isDuel(mode) ? seat : 0);
  }

  /** The board that the game starts on. */
  firstBoard(board: Board, dealer: Dealer): Board {
    const lfsr = dealer instanceof LfsrDealer ? dealer : undefined;
    return this.#raise(board, this.mode.firstRows?.(this.#amount, this, lfsr) ?? []);
  }

  /**
   * The board for the next piece, with any garbage that rises first. It may overflow.
   * @param clearedRows The `y` of each row that the lock cleared.
   * @param rising The opponent's rows that are due.
   */
  afterLock(board: Board, clearedRows: readonly number[], rising: number): Board {
    if (this.mode.risingRows === undefined) return board;
    // Garbage enters from below, so it is always the lowest rows.
    const garbageRows = clearedRows.filter((y) => y >= board.height - this.inWell).length;
    this.inWell -= garbageRows;
    this.cleared += garbageRows;
    const lock = { rules: this.setup.rules, rows: clearedRows.length, garbageRows, rising };
    return this.#raise(board, this.mode.risingRows(this.#amount, this, lock));
  }

  /** The lines, frames or rows that the goal still asks for, if there is a goal. */
  remaining({ rules, lines, clock }: Omit<ModeProgress, "garbageCleared">): number | undefined {
    const progress = { rules, lines, clock, garbageCleared: this.cleared };
    return this.mode.goal && Math.max(this.mode.goal.remaining(this.#amount, progress), 0);
  }

  /** The points for reaching the goal at this level. */
  bonus(level: number): number {
    return this.mode.goal?.bonus?.(this.#amount, level) ?? 0;
  }

  get state(): RefereeState {
    const { inWell, cleared, hole } = this;
    return { random: this.random.state, inWell, cleared, hole };
  }

  set state({ random, inWell, cleared, hole }: RefereeState) {
    Object.assign(this, { inWell, cleared, hole }).random.state = random;
  }

  clone(): Referee {
    if (this.mode.risingRows === undefined) return this;
    return Object.assign(new Referee(this.setup), this, { random: this.random.clone() });
  }

  #raise(board: Board, rows: readonly number[]): Board {
    this.inWell += rows.length;
    return rows.length === 0 ? board : withGarbage(board, rows);
  }
}
