import { WIDTH } from "../../engine/board.ts";
import { followerOdds } from "../../engine/nes/lfsr.ts";
import { PIECE_KINDS } from "../../engine/piece.ts";
import type { Kernel } from "./kernel.ts";
import { SLOT_LOSSES, SLOT_WORDS } from "./layout.ts";
import { missCost } from "./miss_cost.ts";
import { MAX_MOVES, MoveGenerator } from "./moves.ts";
import { ROWS_IN_WELL, SPAWN_ROW } from "./poses.ts";
import { BASE_LOSS, DISCOUNT, type Stage } from "./stage.ts";

/** How many kinds of piece there are. */
export const PIECES = PIECE_KINDS.length;

/** The chance of each piece after each piece. Other randomizers' odds are near enough. */
export const ODDS: readonly Float64Array[] = PIECE_KINDS.map((_, last) =>
  Float64Array.from(followerOdds(last))
);

/** Moves that roof over this many more squares than the cleanest one are still worth rating. */
const SLACK = 1;
const VISIBLE = (1 << ROWS_IN_WELL) - 1;

/** One piece's moves from one position, and the loss of each for each piece that may follow. */
export class Ply {
  readonly moves = new MoveGenerator();
  count = 0;
  readonly cleared = new Int32Array(MAX_MOVES);
  /** For each following piece, the best move that is open. Set by `expectedLoss`. */
  readonly best = new Int32Array(PIECES);
  /** 1 for the moves that are in reach when the following piece shows. Set by `expectedLoss`. */
  readonly open = new Uint8Array(MAX_MOVES);
  /** 1 for the moves that end the game, at the line cap or by a top-out. */
  readonly ends = new Uint8Array(MAX_MOVES);
  readonly #ownLoss = new Float64Array(MAX_MOVES);
  readonly #least = new Float64Array(PIECES);
  readonly #tried = new Int32Array(PIECES);
  #parent = 0;
  #stage!: Stage;

  /** @param first The first of `MAX_MOVES` slots in which to keep the boards after the moves. */
  constructor(private readonly kernel: Kernel, readonly first: number) {}

  /** Finds and rates a new piece's moves on the board in slot `parent`: the plausible ones, or all. */
  expand(parent: number, piece: number, stage: Stage, everyMove = false): void {
    const { moves } = this;
    moves.find(this.kernel.slots, parent * SLOT_WORDS, piece, stage.timing);
    // A misdrop plays moves that nobody would choose.
    if (!everyMove && stage.misdrop === 0) {
      moves.prune(this.kernel.slots, parent * SLOT_WORDS, SLACK);
    }
    this.begin(parent, stage);
    for (let move = 0; move < moves.count; move++) {
      this.add(moves.poses.squares, 8 * moves.pose[move], moves.row[move]);
    }
    this.evaluate();
  }

  /** Starts a list of moves that the caller will `add` and then `evaluate`. */
  begin(parent: number, stage: Stage): void {
    this.count = 0;
    this.#parent = parent;
    this.#stage = stage;
  }

  /** Adds the move that fills four squares, each a column and a distance below `row`. */
  add(squares: Int8Array, first = 0, row = SPAWN_ROW): void {
    const { slots } = this.kernel;
    const move = this.count++;
    const from = this.#parent * SLOT_WORDS;
    const at = (this.first + move) * SLOT_WORDS;
    for (let x = 0; x < WIDTH; x++) slots[at + x] = slots[from + x];
    for (let square = first; square < first + 8; square += 2) {
      slots[at + squares[square]] |= 1 << row - squares[square + 1];
    }
    let full = -1;
    let any = 0;
    for (let x = 0; x < WIDTH; x++) {
      full &= slots[at + x];
      any |= slots[at + x];
    }
    const cleared = full === 0 ? 0 : clearRows(slots, at, full);
    const overflows = any >> cleared > VISIBLE;
    if (overflows) { for (let x = 0; x < WIDTH; x++) slots[at + x] &= VISIBLE; }
    this.#settle(move, Math.min(cleared, 4), overflows);
  }

  #settle(move: number, cleared: number, overflows: boolean): void {
    const stage = this.#stage;
    const { context, finished } = stage.after(cleared);
    const { slots } = this.kernel;
    const at = (this.first + move) * SLOT_WORDS + WIDTH;
    for (let word = 0; word < SLOT_WORDS - WIDTH; word++) slots[at + word] = context[word];
    this.cleared[move] = cleared;
    this.ends[move] = finished || overflows ? 1 : 0;
    this.open[move] = 1;
    if (finished) this.#ownLoss[move] = stage.lossOf(cleared) + DISCOUNT * BASE_LOSS;
    else this.#ownLoss[move] = overflows ? stage.topOutLoss : stage.lossOf(cleared);
  }

  /** Predicts what follows each move. */
  evaluate(): void {
    const { kernel, first, count, ends } = this;
    kernel.evaluate(first, count);
    for (let move = 0; move < count; move++) {
      const at = (first + move) * SLOT_LOSSES;
      if (ends[move] === 1) kernel.losses.fill(0, at, at + SLOT_LOSSES);
    }
  }

  /** The stage that a move leads to. */
  stageAfter(move: number): Stage {
    return this.#stage.after(this.cleared[move]);
  }

  /** The loss of a move, if `later` is lost from the next piece on. */
  lossWith(move: number, later: number): number {
    return this.#ownLoss[move] + DISCOUNT * later;
  }

  /** The predicted loss of a move, if `next` follows. */
  loss(move: number, next: number): number {
    return this.lossWith(move, this.kernel.losses[(this.first + move) * SLOT_LOSSES + next]);
  }

  /** What the chance of a misdrop adds to the loss of an expanded move, if `next` follows. */
  misdropLoss(move: number, next: number): number {
    const { misdrop } = this.#stage;
    if (misdrop === 0) return 0;
    return misdrop * missCost(move, this.moves.nearMisses(move), (miss) => this.loss(miss, next));
  }

  /** The loss of the expanded position: the best move's, averaged over the following piece. */
  expectedLoss(odds: Float64Array): number {
    if (this.count === 0) return this.#stage.topOutLoss;
    let loss = this.#pickBestInReach(odds);
    for (let next = 0; next < PIECES; next++) {
      loss += odds[next] * this.misdropLoss(this.best[next], next);
    }
    return loss;
  }

  /**
   * If the following piece shows late, the player must head for one move first, and then choose
   * among those still in reach. Each piece's best move is tried as that target.
   */
  #pickBestInReach(odds: Float64Array): number {
    const unhindered = this.#pickBest(odds);
    if (this.#stage.timing.reaction === 0) return unhindered;

    const tried = this.#tried;
    tried.set(this.best);
    let least = Infinity;
    let aim = 0;
    for (let next = 0; next < PIECES; next++) {
      if (tried.indexOf(tried[next]) < next) continue;
      const loss = this.lossAimingAt(tried[next], odds);
      if (loss === unhindered) return loss;
      if (loss < least) [least, aim] = [loss, tried[next]];
    }
    return this.lossAimingAt(aim, odds);
  }

  /** The expected loss of heading for a move before the following piece shows. */
  lossAimingAt(aim: number, odds: Float64Array): number {
    const { moves, open } = this;
    moves.commitTo(aim, this.#stage.timing);
    for (let move = 0; move < this.count; move++) open[move] = moves.isOpen(move) ? 1 : 0;
    return this.#pickBest(odds);
  }

  #pickBest(odds: Float64Array): number {
    const { count, open, best, kernel: { losses } } = this;
    const least = this.#least;
    for (let next = 0; next < PIECES; next++) least[next] = Infinity;
    for (let move = 0; move < count; move++) {
      if (open[move] === 0) continue;
      const own = this.#ownLoss[move];
      const at = (this.first + move) * SLOT_LOSSES;
      for (let next = 0; next < PIECES; next++) {
        const loss = own + DISCOUNT * losses[at + next];
        if (loss >= least[next]) continue;
        least[next] = loss;
        best[next] = move;
      }
    }
    let mean = 0;
    for (let next = 0; next < PIECES; next++) mean += odds[next] * least[next];
    return mean;
  }
}

/** Takes the `full` rows out of the ten columns at `at`, and counts them. */
function clearRows(columns: Int32Array, at: number, full: number): number {
  let cleared = 0;
  for (let rows = full; rows !== 0; cleared++) {
    const below = (1 << 31 - Math.clz32(rows)) - 1;
    for (let x = at; x < at + WIDTH; x++) {
      columns[x] = columns[x] & below | columns[x] >> 1 & ~below;
    }
    rows &= below;
  }
  return cleared;
}
