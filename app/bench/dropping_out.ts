import type { Shard } from "./plan.ts";
import type { ResultTable } from "./result_table.ts";
import type { Results } from "./results.ts";

/** A series is given up if one agent fails in this many games from its start. */
export const HOPELESS_AFTER = 10;

/**
 * The agent whose failures end this series, if any. The games count by their numbers and not by
 * when they end, so that the number of workers changes nothing.
 */
export function hopelessAgent(table: ResultTable, { index, count }: Shard): number | undefined {
  return table.seats.find((_, seat) => {
    for (let nth = 0; nth < HOPELESS_AFTER; nth++) {
      if (table.endOf(index - 1 + nth * count, seat) !== "failed") return false;
    }
    return true;
  });
}

/** Forgets the games that other workers or shards played after a series had ended. */
export function trimHopeless({ tables }: Results, shard: Shard): void {
  const end = shard.index + (HOPELESS_AFTER - 1) * shard.count;
  for (const table of tables) if (hopelessAgent(table, shard) !== undefined) table.cutAt(end);
}

/** Whether a series gets no more games, since an agent of it is hopeless or out of time. */
export function isDropped(table: ResultTable, shard: Shard, { slow }: Results): boolean {
  return table.seats.some((agent) => slow.has(agent)) || hopelessAgent(table, shard) !== undefined;
}

/** The games of a series that the shard has yet to play. */
export function* gamesDue(table: ResultTable, shard: Shard, results: Results): Generator<number> {
  if (isDropped(table, shard, results)) return;
  for (let game = shard.index - 1; game < table.games; game += shard.count) {
    if (!table.has(game)) yield game;
  }
}

/** Whether nothing is left to play. */
export function isSettled(shard: Shard, results: Results): boolean {
  return results.tables.every((table) => gamesDue(table, shard, results).next().done);
}
