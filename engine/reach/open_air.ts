import type { GridPiece } from "./grid.ts";
import type { KeptProgress } from "./progress.ts";
import type { Query } from "./query.ts";
import type { KeptTrails } from "./trails.ts";

/** A flight down to the last open row. It is the same over any stack of that height. */
export interface Descent {
  /** As `startOf` gives it. */
  readonly start: readonly number[];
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
  return descent && isSame(startOf(query), descent.start) ? descent : undefined;
}

/** Few searches start from any one place but the spawn, and theirs would push its descent out. */
export function isWorthKeeping({ piece: { shape, x, y }, rotation: { spawn } }: Query): boolean {
  return shape.turn === 0 && x === spawn.x && y <= spawn.y + (spawn.fallsAtOnce ? 1 : 0);
}

/** Keeps a descent, which nobody may change from then on. */
export function keepDescent(piece: GridPiece, query: Query, descent: Omit<Descent, "start">): void {
  let descents = kept.get(piece);
  if (descents === undefined || descents.size >= MOST_KEPT) kept.set(piece, descents = new Map());
  descents.set(slotOf(query), { ...descent, start: startOf(query) });
}

/** Tells apart the queries that one game makes at its spawns. Others may push each other out. */
function slotOf({ ticksPerRow, board, firstPress, route }: Query): number {
  const wait = (firstPress & 7) << 1 | (route ? 1 : 0);
  return (ticksPerRow % 65_521) << 12 | (board.rows.length & 255) << 4 | wait;
}

/** All that a descent depends on. */
function startOf(query: Query): number[] {
  const { piece: { shape, x, y }, board, route, lockDelay, spin } = query;
  // deno-fmt-ignore
  return [
    shape.turn, x, y, board.rows.length, board.height, board.hiddenRows, route?.frame ?? 0,
    query.tapGap, query.firstPress, query.ticksPerRow, query.fallProgress,
    lockDelay === null ? 0 : 1, spin === undefined ? 0 : 1,
  ];
}

function isSame(a: readonly number[], b: readonly number[]): boolean {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
