import { WIDTH } from "../../engine/board.ts";
import type { Random } from "../../engine/random.ts";
import { RANDOMIZERS } from "../../engine/randomizers.ts";
import type { Adjust } from "../network/learning.ts";
import type { Curriculum } from "./curriculum.ts";
import { outputRowOf } from "./inputs.ts";
import type { Kernel } from "./kernel.ts";
import { PACE, PHASE, SLOT_LOSSES, SLOT_WORDS } from "./layout.ts";
import { ODDS, PIECES, Ply } from "./ply.ts";
import type { Stage } from "./stage.ts";

/** The share of positions in which every move is rated, so that no kind of move goes untested. */
const THOROUGH_SHARE = 0.2;
/** The relative error is clipped at this. */
const MAX_ERROR = 3;
/** Games are interleaved, so that consecutive learning steps are not correlated. */
const GAMES = 256;

/** Temporal-difference learning from the network's own games, one step for every piece. */
export class TdLearning {
  /** Lines cleared so far, and those of them that tetrises cleared. */
  lines = 0;
  tetrisLines = 0;
  readonly #ply: Ply;
  /** Game `i` has its board in slot `i`. */
  readonly #stages: Stage[] = [];
  readonly #pieces = new Int32Array(GAMES);
  readonly #history = { last: 0, pending: [] };

  constructor(
    private readonly kernel: Kernel,
    private readonly adjust: Adjust,
    private readonly curriculum: Curriculum,
    private readonly random: Random,
  ) {
    this.#ply = new Ply(kernel, GAMES);
    for (let game = 0; game < GAMES; game++) this.#restart(game, true);
  }

  /** Places so many pieces, with a learning step of size `rate` for each. */
  play(pieces: number, rate: number): void {
    for (let placed = 0; placed < pieces; placed++) this.#step(placed % GAMES, rate);
  }

  #step(game: number, rate: number): void {
    const ply = this.#ply;
    const piece = this.#pieces[game];
    const stage = this.#stages[game];
    const roll = this.random.fraction();
    ply.expand(game, piece, stage, roll < THOROUGH_SHARE);
    this.#learn(game, ply.expectedLoss(ODDS[piece]), rate);
    if (ply.count === 0) return this.#restart(game);
    this.#history.last = piece;
    const next = RANDOMIZERS.markov(this.random, this.#history);
    this.#advance(game, this.#strayFrom(ply.best[next], roll, stage), next);
  }

  /** Moves the prediction for a game's position toward `target`. */
  #learn(game: number, target: number, rate: number): void {
    const { kernel } = this;
    const piece = this.#pieces[game];
    kernel.evaluate(game, 1);
    const error = target / kernel.losses[game * SLOT_LOSSES + piece] - 1;
    const at = game * SLOT_WORDS;
    const outputs = outputRowOf(kernel.slots[at + PACE], kernel.slots[at + PHASE]);
    this.adjust(outputs + piece, rate * Math.min(error, MAX_ERROR));
  }

  /** @param roll From 0 to 1. The lowest rolls make the move a random one or a misdrop. */
  #strayFrom(intended: number, roll: number, { misdrop }: Stage): number {
    const { random, curriculum: { course } } = this;
    const { count, best, moves } = this.#ply;
    if (roll < course.randomShare) return random.below(count);
    const move = random.fraction() < course.secondBestShare ? best[random.below(PIECES)] : intended;
    if (roll >= misdrop) return move;
    const misses = moves.nearMisses(move);
    return misses.length === 0 ? move : misses[random.below(misses.length)];
  }

  #advance(game: number, move: number, next: number): void {
    const ply = this.#ply;
    const stage = ply.stageAfter(move);
    this.lines += ply.cleared[move];
    if (ply.cleared[move] === 4) this.tetrisLines += 4;
    if (ply.ends[move] === 1 || this.curriculum.isOver(stage)) return this.#restart(game);

    const from = (ply.first + move) * SLOT_WORDS;
    this.kernel.slots.copyWithin(game * SLOT_WORDS, from, from + SLOT_WORDS);
    this.#stages[game] = stage;
    this.#pieces[game] = next;
  }

  #restart(game: number, isFirst = false): void {
    const stage = this.#stages[game] = this.curriculum.start(game, this.random, isFirst);
    const at = game * SLOT_WORDS;
    this.kernel.slots.fill(0, at, at + WIDTH).set(stage.context, at + WIDTH);
    this.#pieces[game] = this.random.below(PIECES);
  }
}
