import type { Board } from "../board.ts";
import type { Reachable } from "../game.ts";
import type { Piece } from "../piece.ts";
import { restingPieces } from "./flood.ts";
import type { Query } from "./query.ts";
import { searchPlacements } from "./search.ts";

/** Rates pieces that lock on a board, by their squares alone; higher is better. It may decline. */
export type PieceRater = (board: Board, pieces: readonly Piece[]) => readonly number[] | undefined;

/**
 * Of the placements that these queries would list one after another, the first with the highest
 * rating. It rates every place where a piece could rest, and then searches only until the best is
 * reached. Undefined if taps do not reach that, or if `rate` declines.
 */
export function bestPlacement(queries: readonly Query[], rate: PieceRater): Reachable | undefined {
  let highest = -Infinity;
  let best: { readonly query: Query; readonly pieces: Piece[] }[] = [];
  for (const query of queries) {
    const pieces = restingPieces(query);
    const ratings = rate(query.board, pieces);
    if (ratings === undefined) return undefined;
    for (let i = 0; i < pieces.length; i++) {
      if (ratings[i] < highest) continue;
      if (ratings[i] > highest) best = [];
      highest = ratings[i];
      if (best.at(-1)?.query === query) best.at(-1)!.pieces.push(pieces[i]);
      else best.push({ query, pieces: [pieces[i]] });
    }
  }
  for (const { query, pieces } of best) {
    const found = searchPlacements(query, pieces);
    if (found.length > 0) return found[0];
  }
}
