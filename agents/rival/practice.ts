import { WIDTH } from "../../engine/board.ts";
import type { GarbageSource } from "../../engine/modes/mode.ts";
import { dig } from "../../engine/modes/dig.ts";
import { versus } from "../../engine/modes/versus.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import type { Random } from "../../engine/random.ts";
import { RANDOMIZERS } from "../../engine/randomizers.ts";
import { modern } from "../../engine/rules/builtin.ts";
import type { Adjust } from "../network/learning.ts";
import { outputRow } from "./inputs.ts";
import { discountOf, type Kernel, outlookOf, rewardOf, type State } from "./kernel.ts";
import * as at from "./layout.ts";

/** The sizes of an opponent's attacks, each as likely as the next. */
const ATTACKS = [1, 1, 2, 2, 4, 4, 4, 5, 5, 5, 5, 6, 7, 10];
/** The chance that a duel's opponent attacks after a piece lies between these. */
const ATTACK_CHANCE = { least: 0.04, most: 0.22 };
/** An attack is followed at once by another this much more often. */
const SPIKE_CHANCE = 0.12;
/** The chance of playing any move at all, as a person might, so that bad boards get values too. */
const SLIP_CHANCE = 0.006;
/** Games are short, so that openings and boards full of garbage are met often. */
const GAME_PIECES = 200;
/** The share of `FOUR_WIDE`'s games that start with a shaft. Play from nothing would never find one. */
const SHAFT_CHANCE = 0.7;
/** `SOLO` learns as if no combo grew past this. Otherwise it too would take to playing four-wide. */
const LONGEST_SOLO_COMBO = 4;
/** The output layer's share of the learning rate. */
const OUTPUT_RATE = 0.1;
/** Errors beyond this, in units of reward, count as this. */
const LARGEST_ERROR = 16;

/** The best moves of a state, which are each tried with the next piece before one is chosen. */
const CANDIDATES = 3;
/** By style: what is taken off every reward, so that values stay small but well above `LOST`. */
const BASELINES = [0.4, 0.5, -0.375, 0.6].map((units) => Math.round(units * at.VALUE_ONE));

/** Each piece's mirror image, by their numbers. */
const MIRRORED = (["T", "L", "S", "O", "Z", "J", "I"] as const).map((kind) =>
  PIECE_KINDS.indexOf(kind)
);

/** The state after a move, and the move's reward with that state's value. */
interface Move {
  readonly state: State;
  readonly worth: number;
}

/** One game that the network plays and learns from, by temporal differences over two pieces. */
export class PracticeGame {
  /** The pieces placed so far, and their attack. */
  placed = 0;
  attack = 0;
  /** The state before the last piece, if there was one, and that piece's best moves. */
  #parent: State | undefined;
  #candidates: State[] = [];
  /** The last piece, and the ones in sight after it. */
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

  /** Tries the next piece on each candidate, and goes on from the best. Gives how many it tried. */
  step(rate: number): number {
    if (this.#piecesLeft-- === 0 || this.#candidates.length === 0) this.#begin();
    const [candidates, earlier, incoming] = [this.#candidates, this.#pieces, this.#incoming()];
    const pieces = this.#pieces = [...earlier.slice(1), this.#draw()];
    const outlook = outlookOf(pieces.slice(1), this.style);
    const replies = candidates.map((state) =>
      this.#bestMoves(this.#withGarbage(state, incoming), pieces[0], outlook)
    );
    const values = replies.map((moves) => Math.max(moves[0]?.worth ?? at.LOST, at.LOST));
    const worths = candidates.map((state, i) => this.#worthOf(state, 0, values[i]));
    // No player knows of an attack or of the garbage's holes in advance, so they must not decide.
    const isSurprise = incoming > 0 || candidates.some((state) => state[at.BURIED] > 0);
    const best = isSurprise ? 0 : worths.indexOf(Math.max(...worths));

    if (this.#parent !== undefined) this.#learn(this.#parent, earlier, worths[best], rate);
    candidates.forEach((state, i) => {
      // The chosen state waits for its better target, unless the game ends with it.
      if (i !== best || replies[i].length === 0) this.#learn(state, pieces, values[i], rate);
    });
    this.#parent = candidates[best];
    this.#candidates = replies[best].map(({ state }) => state);
    this.placed++;
    this.attack += this.#parent[at.ATTACK];
    if (this.random.fraction() < SLIP_CHANCE) this.#slip(candidates[best], incoming, outlook);
    return candidates.length;
  }

  #worthOf(states: Int32Array, offset: number, value: number): number {
    const { style } = this;
    return rewardOf(states, offset, style) - BASELINES[style] + discountOf(style) * value;
  }

  /** Best first. */
  #bestMoves(state: State, piece: number, outlook: Int32Array): Move[] {
    const { children } = this.kernel;
    const end = this.kernel.expand(state, piece, outlook) * at.STATE;
    const best: { child: number; worth: number }[] = [];
    for (let child = 0; child < end; child += at.STATE) {
      const worth = this.#worthOf(children, child, children[child + at.VALUE]);
      let rank = best.length;
      while (rank > 0 && best[rank - 1].worth < worth) rank--;
      if (rank === CANDIDATES) continue;
      best.splice(rank, 0, { child, worth });
      if (best.length > CANDIDATES) best.pop();
    }
    const longest = this.style === at.SOLO ? LONGEST_SOLO_COMBO : Infinity;
    return best.map(({ child, worth }) => {
      const state = children.slice(child, child + at.STATE);
      state[at.COMBO] = Math.min(state[at.COMBO], longest);
      return { state, worth };
    });
  }

  /** Plays any move at all, from which the state before it must not learn. */
  #slip(state: State, incoming: number, outlook: Int32Array): void {
    const count = this.kernel.expand(this.#withGarbage(state, incoming), this.#pieces[0], outlook);
    if (count === 0) return;
    const child = this.random.below(count) * at.STATE;
    this.#candidates = [this.kernel.children.slice(child, child + at.STATE)];
    this.#parent = undefined;
  }

  /** Moves a state's value toward the target, and that of its mirror image, which is as good. */
  #learn(state: State, pieces: readonly number[], target: number, rate: number): void {
    // A search sees fewer pieces the deeper it goes, so values are learned for every length.
    const seen = pieces.slice(0, this.random.below(at.SIGHT + 3));
    this.#fit(state, outlookOf(seen, this.style), target, rate);
    const reflected = seen.map((piece) => MIRRORED[piece]);
    this.#fit(mirrored(state), outlookOf(reflected, this.style), target, rate);
  }

  #fit(state: State, outlook: Int32Array, target: number, rate: number): void {
    const error = (target - this.kernel.rate(state, outlook)) / at.VALUE_ONE;
    const step = rate * Math.max(-LARGEST_ERROR, Math.min(error, LARGEST_ERROR)) / at.OUTPUT_SCALE;
    this.adjust(outputRow(outlook), step, step * OUTPUT_RATE);
  }

  /** The rows that the opponent sends before this piece. */
  #incoming(): number {
    const { random } = this;
    if (this.style !== at.DUEL) return 0;
    this.#wasAttacked =
      random.fraction() < this.#attackChance + (this.#wasAttacked ? SPIKE_CHANCE : 0);
    return this.#wasAttacked ? ATTACKS[random.below(ATTACKS.length)] : 0;
  }

  #begin(): void {
    const { random } = this;
    this.#bag.pending.length = 0;
    const state = new Int32Array(at.STATE);
    [this.#parent, this.#candidates] = [undefined, [state]];
    state[at.HOLD] = this.#draw();
    this.#pieces = Array.from({ length: 1 + at.SIGHT }, () => this.#draw());
    this.#piecesLeft = random.below(2 * GAME_PIECES);
    const { least, most } = ATTACK_CHANCE;
    this.#attackChance = this.style === at.DUEL ? least + random.fraction() * (most - least) : 0;
    if (this.style === at.CLEAR) this.#beginRace(state);
    if (this.style === at.FOUR_WIDE && random.fraction() < SHAFT_CHANCE) this.#beginShaft(state);
  }

  #beginRace(state: State): void {
    this.#piecesLeft = this.random.below(GAME_PIECES / 2);
    const rows = dig.firstRows!(this.random.below(12), this.#source());
    state.fill((1 << rows.length) - 1, 0, WIDTH);
    state[at.SQUARES] = (WIDTH - 1) * rows.length;
    punchHoles(state, rows);
  }

  /** A shaft at either side with three squares on its floor. Half of them are partway down a combo. */
  #beginShaft(state: State): void {
    const { random } = this;
    this.#piecesLeft = random.below(GAME_PIECES / 2);
    const [left, depth] = [random.below(2) * (WIDTH - 4), 2 + random.below(16)];
    const residue = left + random.below(2);
    state.fill((1 << depth) - 1, 0, WIDTH).fill(0, left, left + 4).fill(1, residue, residue + 3);
    state[at.COMBO] = random.below(2) * random.below(at.WELL_ROWS - depth);
  }

  /** The state with the holes of its risen garbage drawn, and any new attack pending. */
  #withGarbage(before: State, incoming: number): State {
    if (incoming === 0 && before[at.BURIED] === 0) return before;
    const state = before.slice();
    const lock = { rules: modern, rows: 0, garbageRows: 0, rising: state[at.BURIED] };
    punchHoles(state, versus.risingRows!(0, this.#source(), lock));
    state[at.BURIED] = 0;
    state[at.PENDING] += incoming;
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

function mirrored(state: State): State {
  const mirror = state.slice();
  for (let x = 0; x < WIDTH; x++) mirror[x] = state[WIDTH - 1 - x];
  mirror[at.HOLD] = MIRRORED[state[at.HOLD]];
  return mirror;
}
