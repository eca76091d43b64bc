// deno-fmt-ignore-file
// AssemblyScript. Plays as `PlainDropper` does, move for move, but rates few of a piece's drops.
// V8 skips the bounds check on a constant address only if the memory is declared, not grown:
// asc: --initialMemory 1
import { lock, prepareShapes } from "./drop.as.ts";
import { NO_RATING, PIECES_AT, TALLY_AT } from "./layout.ts";
import { prepareLowRating } from "./low_rating.as.ts";
import { columns, firstSummary, HEIGHT_AT, prepareConstants, present, setWidth, summary, Summary } from "./memory.as.ts";
import { searchPair } from "./pair.as.ts";
import { setPrices } from "./prices.as.ts";
import { prepareRating, rate, weighLanes } from "./rating.as.ts";
import { dropOf, ratingOf, search } from "./search.as.ts";
import { rateDrops, rateMoves, tabulateDrops, tabulateMoves } from "./table.as.ts";

export { rateDrops, rateMoves, tabulateDrops, tabulateMoves };

prepareConstants();
prepareLowRating();
prepareShapes();

/** Loads the weights at `WEIGHTS_AT`, for boards of this height. */
export function configure(height: i32): void {
  store<i32>(HEIGHT_AT, height);
  weighLanes();
  setPrices();
}

/** Loads the board at `ROWS_AT`, which has `top` rows and no full one. */
export function takeBoard(top: i32, width: i32, height: i32): void {
  if (width != columns().width) {
    setWidth(width);
    prepareRating();
  }
  store<i32>(HEIGHT_AT, height);
  rate(top, 0, 0, 0, present());
}

/** The highest rating among the piece's drops, doubled, or `NO_RATING`. */
export function best(piece: i32): i32 {
  return i32(ratingOf(search(piece, NO_RATING)));
}

/**
 * Plays the pieces at `PIECES_AT` until one has no place or `lines` are cleared. Gives how many.
 * @param looksAhead Whether each move also weighs the next piece, so that one more is read.
 */
export function play(pieces: i32, lines: i32, looksAhead: bool): i32 {
  for (let rows = 0; rows <= 4; rows++) store<i32>(4 * rows, 0, TALLY_AT);
  let placed = 0;
  for (; placed < pieces && lines > 0; placed++) {
    const piece: i32 = load<u8>(placed, PIECES_AT);
    let drop: i32, after: Summary;
    if (looksAhead) {
      drop = searchPair(piece, load<u8>(placed, PIECES_AT + 1));
      if (drop < 0) break;
      after = firstSummary(drop);
    } else {
      const rated = search(piece, NO_RATING);
      if (ratingOf(rated) == NO_RATING) break;
      drop = dropOf(rated);
      after = summary(drop);
    }
    lock(piece, drop, after);
    const cleared: i32 = after.cleared;
    store<i32>(4 * cleared, load<i32>(4 * cleared, TALLY_AT) + 1, TALLY_AT);
    lines -= cleared;
  }
  return placed;
}
