import type { BenchPlan, Shard } from "./plan.ts";

/** A budget is for games of this many moves. Longer games get time in proportion. */
export const MOVES_A_GAME = 100;
/** Every agent gets this on top, since its first moves are slow while its code is compiled. */
const WARM_UP_MS = 1000;

/**
 * What `--budget` allows, and what each agent has used. It is plain data, and all workers draw on
 * the same memory.
 */
export interface Budget {
  readonly msPerMove: number;
  /** The shard's part of the budget. No agent is stopped before it has used that much. */
  readonly partMs: number;
  /** For each agent, its microseconds and then its moves. */
  readonly used: BigInt64Array;
}

/** The time a move that a run's budget allows, in milliseconds. */
export function allowedMsPerMove({ budget = Infinity, games, agents, versus }: BenchPlan): number {
  const gamesEach = versus ? games * (agents.length - 1) : games;
  return budget * 1000 / (gamesEach * MOVES_A_GAME);
}

/** The budget of a shard, with nothing used yet, if the run has one. */
export function budgetOf(plan: BenchPlan, shard: Shard): Budget | undefined {
  if (plan.budget === undefined) return undefined;
  const memory = new SharedArrayBuffer(2 * plan.agents.length * BigInt64Array.BYTES_PER_ELEMENT);
  return {
    msPerMove: allowedMsPerMove(plan),
    partMs: plan.budget * 1000 / shard.count,
    used: new BigInt64Array(memory),
  };
}

/** Records that an agent has taken so long for so many moves. */
export function spend({ used }: Budget, agent: number, ms: number, moves: number): void {
  Atomics.add(used, 2 * agent + 1, BigInt(moves));
  Atomics.add(used, 2 * agent, BigInt(Math.round(ms * 1000)));
}

/** Whether an agent's moves so far took longer, on average, than the budget allows. */
export function isSlow(budget: Budget, agent: number): boolean {
  const moves = Number(Atomics.load(budget.used, 2 * agent + 1));
  return moves > 0 && usedMs(budget, agent) > moves * budget.msPerMove + WARM_UP_MS;
}

/** Whether an agent must stop playing. Until then, a slow start can still be made up for. */
export function isOutOfTime(budget: Budget, agent: number): boolean {
  return usedMs(budget, agent) > budget.partMs && isSlow(budget, agent);
}

function usedMs({ used }: Budget, agent: number): number {
  return Number(Atomics.load(used, 2 * agent)) / 1000;
}
