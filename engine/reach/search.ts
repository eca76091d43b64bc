import type { Reachable } from "../game.ts";
import type { Piece } from "../piece.ts";
import { COLUMN_MARGIN } from "../rotation.ts";
import { Flight } from "./flight.ts";
import { placeOf } from "./grid.ts";
import { Ground } from "./ground.ts";
import { landsOnTouch, type Query } from "./query.ts";
import { fit, ROW } from "./tables.ts";
import { NO_PRESS } from "./trails.ts";

/**
 * Every placement that taps can reach, each with a route.
 *
 * The search is a series of flights. The first follows the piece through the air to wherever it
 * can land. Where a lock delay lets it move on from there, the next flight starts from all those
 * resting places at once, and so on until none is new, or every placement that could exist is found.
 * @param targets If given, it lists only placements on their squares, and may stop after the first.
 */
export function searchPlacements(query: Query, targets?: readonly Piece[]): Reachable[] {
  const { board, piece: { shape, x, y }, lockDelay, spin = "none" } = query;
  const ground = new Ground(query, targets);
  const flight = new Flight(ground);
  const [place, column] = [placeOf(board, shape.turn, y), x + COLUMN_MARGIN];
  const isResting = (fit[place + ROW] >> column & 1) === 0;
  if (isResting && landsOnTouch(query)) ground.land(place, column, spin, NO_PRESS, 0);
  if (!isResting || lockDelay === null) flight.fromTheAir(place, column);
  while (ground.starts.length > 0 && !ground.isComplete) flight.fromRest();
  return ground.found;
}

/** The placements of one query after another. */
export function searchAll(queries: readonly Query[]): Reachable[] {
  let all = queries.length > 0 ? searchPlacements(queries[0]) : [];
  for (let i = 1; i < queries.length; i++) all = all.concat(searchPlacements(queries[i]));
  return all;
}
