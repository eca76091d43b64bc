import { samePlace } from "../piece.ts";
import type { GridPiece } from "./grid.ts";
import type { KeptProgress } from "./progress.ts";
import type { Query } from "./query.ts";
import type { KeptTrails } from "./trails.ts";

/** A flight down to the last open row. It is the same over any stack of that height. */
export interface Descent {
  /** The query that it was flown for. */
  readonly start: Query;
  readonly progress: KeptProgress;
  readonly trails: KeptTrails;
  /** The places that the piece has passed, each followed by its mask. */
  readonly passed: readonly number[];
}

/** For each piece of each rotation system; a few kilobytes each. Play at all levels needs 850. */
const MOST_KEPT = 1500;

const kept = new WeakMap<GridPiece, Map<number, Descent>>();

/** The descent that was kept for a query that differs from this one only in its stack's squares. */
export function keptDescent(piece: GridPiece, query: Query): Descent | undefined {
  const descent = kept.get(piece)?.get(slotOf(query));
  return descent && startsAlike(query, descent.start) ? descent : undefined;
}

/** Few searches start from any one place but the spawn, and theirs would push its descent out. */
export function isWorthKeeping({ piece: { shape, x, y }, rotation: { spawn } }: Query): boolean {
  return shape.turn === 0 && x === spawn.x && y <= spawn.y + (spawn.fallsAtOnce ? 1 : 0);
}

/** Keeps a descent, which nobody may change from then on. */
export function keepDescent(piece: GridPiece, query: Query, descent: Omit<Descent, "start">): void {
  let descents = kept.get(piece);
  if (descents === undefined || descents.size >= MOST_KEPT) kept.set(piece, descents = new Map());
  // A query's `doubt` would keep its whole game in memory.
  descents.set(slotOf(query), { ...descent, start: { ...query, doubt: undefined } });
}

/** Tells apart the queries that one game makes at its spawns. Others may push each other out. */
function slotOf({ ticksPerRow, board, firstPress, route }: Query): number {
  const wait = (firstPress & 7) << 1 | (route ? 1 : 0);
  return (ticksPerRow % 65_521) << 12 | (board.rows.length & 255) << 4 | wait;
}

/** Compares all that a descent depends on. */
function startsAlike(a: Query, b: Query): boolean {
  return samePlace(a.piece, b.piece) && a.board.rows.length === b.board.rows.length &&
    a.board.height === b.board.height && a.board.hiddenRows === b.board.hiddenRows &&
    a.route?.frame === b.route?.frame && a.tapGap === b.tapGap && a.firstPress === b.firstPress &&
    a.ticksPerRow === b.ticksPerRow && a.fallProgress === b.fallProgress &&
    (a.lockDelay === null) === (b.lockDelay === null) &&
    (a.spin === undefined) === (b.spin === undefined);
}
