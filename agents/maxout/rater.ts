import { type Board, WIDTH } from "../../engine/board.ts";
import { type Cell, PIECE_KINDS, type PieceKind } from "../../engine/piece.ts";
import type { Turn } from "../agent.ts";
import { nearMisses } from "../misdrop.ts";
import type { Kernel } from "./kernel.ts";
import { SLOT_WORDS } from "./layout.ts";
import { missCost } from "./miss_cost.ts";
import { ODDS, type Ply } from "./ply.ts";
import { ROWS_IN_WELL, SPAWN_ROW } from "./poses.ts";
import { Expectimax, ROOT_SLOT } from "./search.ts";
import type { Stage } from "./stage.ts";

/** Between targets that keep equally good moves in reach, this favours the better move itself. */
const TIE_BREAK = 0.01;

/** Rates the placements of a `Turn`, by converting them for the search. */
export class TurnRater {
  readonly #search: Expectimax;

  constructor(
    readonly kernel: Kernel,
    private readonly table: Int16Array,
    search: Expectimax = new Expectimax(kernel),
  ) {
    this.#search = search;
  }

  /** The loss of each of the turn's placements, searching `depth` pieces past the visible ones. */
  losses(turn: Turn, stage: Stage, depth: number): number[] {
    const losses = this.#lossesIfPlayed(turn, stage, depth);
    if (stage.misdrop === 0) return losses;
    const { placements } = turn;
    return placements.map((placement, move) => {
      const misses = nearMisses(placement, placements).map((miss) => placements.indexOf(miss));
      return losses[move] + stage.misdrop * missCost(move, misses, (miss) => losses[miss]);
    });
  }

  #lossesIfPlayed(turn: Turn, stage: Stage, depth: number): number[] {
    const root = this.rateRoot(turn, stage);
    if (turn.next !== "") return this.#search.losses(numberOf(turn.next[0]), depth);

    const odds = oddsOfNext(turn);
    const canAdjust = Number.isFinite(stage.timing.reaction);
    if (!canAdjust && depth > 0) this.#search.sharpen();
    const blind = turn.placements.map((_, move) => meanLoss(root, move, odds));
    return canAdjust ? this.#lossesAsAims(turn, stage, blind, depth) : blind;
  }

  /** Has the network rate the turn's placements, which become the moves of the ply. */
  rateRoot({ stack, placements }: Turn, stage: Stage): Ply {
    const { root } = this.#search;
    this.kernel.network.install(this.table);
    this.kernel.slots.set(columnsOf(stack), ROOT_SLOT * SLOT_WORDS);
    root.begin(ROOT_SLOT, stage);
    for (const { cells } of placements) root.add(flattened(cells));
    root.evaluate();
    return root;
  }

  /**
   * While the next piece is hidden, a placement is rated by the moves still in reach on the way.
   */
  #lossesAsAims(turn: Turn, stage: Stage, blind: readonly number[], depth: number): number[] {
    const { root } = this.#search;
    root.expand(ROOT_SLOT, numberOf(turn.piece), stage, true);
    if (depth > 1) this.#search.sharpen();
    const moves = new Map<number, number>();
    for (let move = 0; move < root.count; move++) {
      const { poses, pose, row } = root.moves;
      moves.set(keyOf(poses.squares.subarray(8 * pose[move], 8 * pose[move] + 8), row[move]), move);
    }
    return turn.placements.map(({ cells }, index) => {
      const move = moves.get(keyOf(flattened(cells), SPAWN_ROW));
      const loss = move === undefined ? blind[index] : root.lossAimingAt(move, oddsOfNext(turn));
      return loss + TIE_BREAK * Math.min(blind[index] - loss, 1);
    });
  }
}

/** The chance of each piece being the next, for all that the turn shows. */
export function oddsOfNext({ piece, next }: Turn): Float64Array {
  if (next === "") return ODDS[numberOf(piece)];
  return Float64Array.from(PIECE_KINDS, (kind) => kind === next[0] ? 1 : 0);
}

/** A move's predicted loss, averaged over the next piece. */
export function meanLoss(ply: Ply, move: number, odds: Float64Array): number {
  return odds.reduce((mean, chance, next) => mean + chance * ply.loss(move, next), 0);
}

function numberOf(letter: string): number {
  return PIECE_KINDS.indexOf(letter as PieceKind);
}

/** The board's visible rows as one bit mask a column, floor in bit 0. */
export function columnsOf({ rows }: Board): Int32Array {
  const columns = new Int32Array(WIDTH);
  for (let row = 0; row < Math.min(rows.length, ROWS_IN_WELL); row++) {
    for (let x = 0; x < WIDTH; x++) columns[x] |= (rows[row] >> x & 1) << row;
  }
  return columns;
}

const squares = new Int8Array(8);

/** The cells as `Ply.add` takes them, until the next call. */
function flattened(cells: readonly Cell[]): Int8Array {
  for (let i = 0; i < 4; i++) {
    squares[2 * i] = cells[i][0];
    squares[2 * i + 1] = cells[i][1];
  }
  return squares;
}

/** One number for four squares that are sorted by y, then x. */
function keyOf(squares: Int8Array, row: number): number {
  let key = 0;
  for (let i = 0; i < 8; i += 2) key = key * 256 + (row - squares[i + 1]) * WIDTH + squares[i];
  return key;
}
