import { WIDTH } from "../../engine/board.ts";
import type { GarbageSource } from "../../engine/modes/mode.ts";
import { dig } from "../../engine/modes/dig.ts";
import { versus } from "../../engine/modes/versus.ts";
import type { Random } from "../../engine/random.ts";
import { RANDOMIZERS } from "../../engine/randomizers.ts";
import { modern } from "../../engine/rules/builtin.ts";
import { SIMULATOR_GARBAGE, withGarbageRules } from "../../engine/versus/garbage.ts";
import type { Adjust } from "../network/learning.ts";
import { outputRow } from "./inputs.ts";
import { DISCOUNT, type Kernel, outlookOf, rewardOf, type State } from "./kernel.ts";
import * as at from "./layout.ts";

/** Practice is against garbage that nothing blocks. In play, the search knows the game's own rules. */
export const PRACTICE_RULES = withGarbageRules(modern, SIMULATOR_GARBAGE);

/** The sizes of an opponent's attacks, each as likely as the next. */
const ATTACKS = [1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 5, 6, 7, 10];
/** The chance that a duel's opponent attacks after a piece lies between these. */
const ATTACK_CHANCE = { least: 0.04, most: 0.22 };
/** An attack is followed at once by another this much more often. */
const SPIKE_CHANCE = 0.12;
/** The chance of playing any move at all, as a person might, so that bad boards get values too. */
const SLIP_CHANCE = 0.004;
/** Games are short, so that openings and boards full of garbage are met often. */
const GAME_PIECES = 200;
/** The output layer's share of the learning rate. */
const OUTPUT_RATE = 0.1;
/** Errors beyond this, in units of reward, count as this. */
const LARGEST_ERROR = 16;

/** One game that the network plays greedily and learns from, by temporal differences. */
export class PracticeGame {
  /** The reward so far. */
  earned = 0;
  #state: State = new Int32Array(at.STATE);
  #pieces: number[] = [];
  #piecesLeft = 0;
  #attackChance = 0;
  #wasAttacked = false;
  readonly #bag = { last: -1, pending: [] as number[] };

  constructor(
    private readonly kernel: Kernel,
    private readonly adjust: Adjust,
    private readonly random: Random,
    readonly style: number,
  ) {}

  /** Plays a piece, and moves the value of the state before towards what came of it. */
  step(rate: number): void {
    if (this.#piecesLeft-- === 0) this.#begin();
    const { kernel, random, style } = this;
    const before = this.#state;
    // A search sees fewer pieces the deeper it goes, so values are learned for every length.
    const seen = Math.min(random.below(at.SIGHT + 3), at.SIGHT);
    const outlook = outlookOf(this.#pieces.slice(0, seen), style);
    const piece = this.#pieces.shift()!;
    this.#pieces.push(this.#draw());

    const end = kernel.expand(this.#withGarbage(before), piece, outlookOf(this.#pieces, style)) *
      at.STATE;
    let [best, target] = [-1, at.LOST];
    for (let child = 0; child < end; child += at.STATE) {
      const worth = rewardOf(kernel.children, child, style) +
        DISCOUNT * kernel.children[child + at.VALUE];
      if (worth > target) [best, target] = [child, worth];
    }
    const error = (target - kernel.rate(before, outlook)) / at.VALUE_ONE;
    const step = rate * Math.max(-LARGEST_ERROR, Math.min(error, LARGEST_ERROR)) / at.OUTPUT_SCALE;
    this.adjust(outputRow(outlook), step, step * OUTPUT_RATE);

    if (best < 0) return void (this.#piecesLeft = 0);
    const played = random.fraction() < SLIP_CHANCE ? random.below(end / at.STATE) * at.STATE : best;
    this.#state = kernel.children.slice(played, played + at.STATE);
    this.earned += rewardOf(this.#state, 0, style) / at.VALUE_ONE;
  }

  #begin(): void {
    const { random } = this;
    this.#bag.pending.length = 0;
    this.#state = new Int32Array(at.STATE);
    this.#state[at.HOLD] = this.#draw();
    this.#pieces = Array.from({ length: at.SIGHT }, () => this.#draw());
    this.#piecesLeft = random.below(2 * GAME_PIECES);
    const { least, most } = ATTACK_CHANCE;
    this.#attackChance = this.style === at.DUEL ? least + random.fraction() * (most - least) : 0;
    if (this.style !== at.CLEAR) return;
    this.#piecesLeft = random.below(GAME_PIECES / 2);
    const rows = dig.firstRows!(random.below(12), this.#source());
    this.#state.fill((1 << rows.length) - 1, 0, WIDTH);
    this.#state[at.SQUARES] = (WIDTH - 1) * rows.length;
    punchHoles(this.#state, rows);
  }

  /** The state with the holes of its risen garbage drawn, and any new attack pending. */
  #withGarbage(before: State): State {
    if (this.style !== at.DUEL) return before;
    const { random } = this;
    const state = before.slice();
    const lock = { rules: PRACTICE_RULES, rows: 0, garbageRows: 0, rising: state[at.BURIED] };
    punchHoles(state, versus.risingRows!(0, this.#source(), lock));
    state[at.BURIED] = 0;
    this.#wasAttacked =
      random.fraction() < this.#attackChance + (this.#wasAttacked ? SPIKE_CHANCE : 0);
    if (this.#wasAttacked) state[at.PENDING] += ATTACKS[random.below(ATTACKS.length)];
    return state;
  }

  #source(): GarbageSource {
    return { random: this.random, inWell: 0, cleared: 0 };
  }

  #draw(): number {
    return RANDOMIZERS.bag(this.random, this.#bag);
  }
}

/** Makes the state's lowest rows, which are solid, into these, given top first. */
function punchHoles(state: State, rows: readonly number[]): void {
  for (const [index, row] of rows.entries()) {
    for (let x = 0; x < WIDTH; x++) state[x] &= ~((~row >> x & 1) << (rows.length - 1 - index));
  }
}
