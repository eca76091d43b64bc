import type { GridPiece } from "./grid.ts";
import type { KeptProgress } from "./progress.ts";
import type { Query } from "./query.ts";
import type { KeptTrails } from "./trails.ts";

/** A flight down to the last open row. It is the same over any stack of that height. */
export interface Descent {
  readonly query: Query;
  readonly progress: KeptProgress;
  readonly trails: KeptTrails;
  /** The places that the piece has passed, each followed by its mask. */
  readonly passed: readonly number[];
}

/** For each piece of each rotation system; a few kilobytes each. */
const MOST_KEPT = 600;

const kept = new WeakMap<GridPiece, Map<number, Descent>>();

/** The descent that was kept for a query that differs from this one only in its stack's squares. */
export function keptDescent(piece: GridPiece, query: Query): Descent | undefined {
  const descent = kept.get(piece)?.get(slotOf(query));
  return descent && descendsAlike(query, descent.query) ? descent : undefined;
}

/** Keeps a descent, which nobody may change from then on. */
export function keepDescent(piece: GridPiece, descent: Descent): void {
  let descents = kept.get(piece);
  if (descents === undefined || descents.size >= MOST_KEPT) kept.set(piece, descents = new Map());
  descents.set(slotOf(descent.query), descent);
}

/** Tells apart the queries that one game makes at its spawns. Others may push each other out. */
function slotOf({ ticksPerRow, board, firstPress, route }: Query): number {
  const wait = (firstPress & 7) << 1 | (route ? 1 : 0);
  return (ticksPerRow % 65_521) << 12 | (board.rows.length & 255) << 4 | wait;
}

function descendsAlike(a: Query, b: Query): boolean {
  return a.piece.shape === b.piece.shape && a.piece.x === b.piece.x && a.piece.y === b.piece.y &&
    a.board.rows.length === b.board.rows.length && a.board.height === b.board.height &&
    a.board.hiddenRows === b.board.hiddenRows && a.route?.frame === b.route?.frame &&
    a.lockDelay === b.lockDelay && a.spin === b.spin && a.tapGap === b.tapGap &&
    a.firstPress === b.firstPress &&
    a.ticksPerRow === b.ticksPerRow && a.fallProgress === b.fallProgress;
}
