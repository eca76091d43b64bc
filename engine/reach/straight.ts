// The straight drops among a query's placements, for a learner that wants no others.
import { bitsIn, WIDTH } from "../board.ts";
import type { Reachable } from "../game.ts";
import type { Shape } from "../piece.ts";
import { type Drop, measureColumns, restingRow } from "../research/drops.ts";
import { gridPieceOf, shiftColumns, turnOfPlace } from "./grid.ts";
import { type Descent, keptDescent } from "./open_air.ts";
import type { KeptProgress } from "./progress.ts";
import type { Query } from "./query.ts";
import { searchPlacements } from "./search.ts";

const verdicts = new WeakMap<Descent, boolean>();
const heights: number[] = [];

/**
 * Whether the piece is known to reach every orientation and column in the open air, and so every
 * straight drop. That is known once a search has begun in the same way over a stack of this height.
 */
export function reachesEveryDrop(query: Query): boolean {
  const descent = keptDescent(gridPieceOf(query.rotation, query.piece.shape.kind), query);
  if (descent === undefined) return false;
  let verdict = verdicts.get(descent);
  if (verdict === undefined) verdicts.set(descent, verdict = isEverywhere(query, descent.progress));
  return verdict;
}

function isEverywhere({ rotation, piece }: Query, { layers, lift }: KeptProgress): boolean {
  const { shapes, toTwin } = gridPieceOf(rotation, piece.shape.kind);
  const twins = rotation.twins[piece.shape.kind];
  const columns = shapes.map(() => 0);
  for (let i = 0; i < layers.length; i += 4 + bitsIn(layers[i + 1])) {
    const turn = turnOfPlace(layers[i] - lift);
    columns[twins[turn].turn] |= shiftColumns(layers[i + 1], toTwin[turn].dx);
  }
  return twins.every(({ turn, left, right }) => bitsIn(columns[turn]) === WIDTH - (right - left));
}

/** The first placement that the search lists on the squares in which a drop ends. */
export function searchDrop(query: Query, drop: Drop): Reachable | undefined {
  const { board: { rows, height }, rotation, piece } = query;
  const shape = rotation.shapes[piece.shape.kind].find((each) => sameOutline(each, drop.shape));
  if (shape === undefined) return undefined;
  const row = restingRow(measureColumns(rows, rows.length, heights), drop);
  const target = { shape, x: drop.x - shape.left, y: height - 1 - row - shape.bottom };
  return searchPlacements(query, [target])[0];
}

function sameOutline({ rows }: Shape, other: Shape): boolean {
  return rows.length === other.rows.length && rows.every((row, i) => row === other.rows[i]);
}
