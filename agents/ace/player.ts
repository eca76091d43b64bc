import { DROPS, restingRow } from "../../engine/research/drops.ts";
import { inChunks, playDrops } from "../bulk.ts";
import { Afterstate } from "../features/afterstate.ts";
import { LOSES, ROWS } from "./layout.ts";
import { type Kernel, type Rows, rowsOf, safest } from "./kernel.ts";
import { NextPieceSearch, type SearchLimits } from "./search.ts";

/** The highest that the stack stands in the window: every piece still fits on it. */
const HIGHEST_STACK = ROWS - 2;

/**
 * The lowest row of the window that the network sees. It rises with the stack until it meets the
 * ceiling. All moves of a turn are seen through one window, so their risks can be compared.
 */
export function windowFloor({ top, height }: Afterstate): number {
  return Math.max(Math.min(top - HIGHEST_STACK, height - ROWS), 0);
}

/** What a move leaves in the window that starts at `floor`, unless the piece reaches above it. */
export function viewOf(after: Afterstate, floor: number): Rows | undefined {
  return after.highestRow < floor + ROWS ? cut(after, floor, rowsOf()) : undefined;
}

function cut({ rows }: Afterstate, floor: number, into: Rows): Rows {
  for (let y = 0; y < ROWS; y++) into[y] = rows[floor + y];
  return into;
}

/** Rates and plays moves on a board of any height, with a network that sees `ROWS` rows. */
export class Placer {
  readonly #search: NextPieceSearch;
  readonly #window = rowsOf();
  readonly #after = new Afterstate();

  constructor(private readonly kernel: Kernel, limits: SearchLimits) {
    this.#search = new NextPieceSearch(kernel, limits);
  }

  /** An agent's `playBulk`. */
  readonly playBulk = inChunks((game, moves, lines) => {
    const pieces = game.upcoming(moves);
    return playDrops(game.board, pieces.length, lines, (stack, move) => {
      const drop = safest(this.#rateDrops(stack, pieces[move]));
      return drop < 0 ? undefined : DROPS[pieces[move]][drop];
    });
  });

  /** The risks of moves on a board of this height, from their `viewOf`. */
  rate(views: readonly (Rows | undefined)[], height: number): Int32Array {
    const risks = new Int32Array(views.map((rows) => rows ? this.kernel.rateBoard(rows) : LOSES));
    const moves = { follow: (move: number, into: Rows) => into.set(views[move]!) };
    return this.#search.refine(risks, moves, Math.min(height, ROWS));
  }

  #rateDrops(stack: Afterstate, piece: number): Int32Array {
    const floor = windowFloor(stack);
    if (floor === 0 || Math.min(...stack.heights) >= floor) {
      const ceiling = Math.min(stack.height, ROWS);
      return this.#search.rateDrops(cut(stack, floor, this.#window), piece, ceiling);
    }
    // A well goes on under the window, where the network's own drops would not fall.
    const views = DROPS[piece].map((drop) =>
      viewOf(this.#after.land(stack, drop.rows, restingRow(stack.heights, drop)), floor)
    );
    return this.rate(views, stack.height);
  }
}
