import type { AgentSpec } from "../plugins/spec.ts";
import { gamesDue, HOPELESS_AFTER } from "./dropping_out.ts";
import { gamesIn, type Shard } from "./plan.ts";
import type { Results } from "./results.ts";

/** The most agents that a worker keeps loaded: a user's agent holds a process. */
export const MOST_LOADED = 8;
/** How many times longer each round of a large run is than the one before. */
const ROUND_GROWTH = 4;
const LONGEST_ROUND = 1024;

/** Whether an agent is of a kind that can ask for batches. */
export function mayBatch(spec: AgentSpec | undefined): boolean {
  return spec?.kind === "module" || spec?.kind === "program" && !spec.isBot;
}

/**
 * The games that are left, each as its number × the number of series + its series.
 *
 * All series advance together, so that a stopped run still compares them. Where a worker cannot
 * keep every agent loaded, or may play many games of one at once, they advance in ever longer
 * rounds instead of game by game.
 */
export function jobsLeft(
  results: Results,
  shard: Shard,
  agents: number,
  hasBatches = false,
): Uint32Array {
  const { tables } = results;
  const most = tables.reduce((sum, table) => sum + gamesIn(table, shard) - table.count, 0);
  const jobs = new Uint32Array(new SharedArrayBuffer(most * Uint32Array.BYTES_PER_ELEMENT));
  const queues = tables.map((table) => gamesDue(table, shard, results));
  const [first, growth] = hasBatches || agents > MOST_LOADED
    ? [HOPELESS_AFTER, ROUND_GROWTH]
    : [1, 1];
  let count = 0;
  for (let round = first, before = -1; count > before; round *= growth) {
    before = count;
    queues.forEach((queue, series) => {
      for (let taken = 0; taken < Math.min(round, LONGEST_ROUND); taken++) {
        const { done, value: game } = queue.next();
        if (done) break;
        jobs[count++] = game * tables.length + series;
      }
    });
  }
  return jobs.subarray(0, count);
}
