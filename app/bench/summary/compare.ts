import { amountOf, modeRulesOf } from "../../../engine/modes/registry.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import type { Comparison, Difference } from "../../../render/report/summary.ts";
import {
  differenceInterval,
  type Estimate,
  studentInterval,
} from "../../jobs/statistics/intervals.ts";
import type { BenchPlan } from "../plan.ts";
import type { ResultTable } from "../result_table.ts";

/** The lines at which the cap or the goal ends a game. */
export function mostLines({ rules, mode, limits }: BenchPlan): number {
  const { goal } = modeRulesOf(mode);
  const toGoal = goal?.unit === "lines" && hasFrames(rules)
    ? goal.remaining(amountOf(mode), { rules, lines: 0, clock: 0, garbageCleared: 0 })
    : Infinity;
  return Math.min(toGoal, limits.maxLines ?? Infinity);
}

/** A time on the game's clock. */
export function clockSeconds({ rules }: BenchPlan, frames: number): number {
  return hasFrames(rules) ? frames / rules.framesPerSecond : 0;
}

/** Compares two agents game by game, or gives nothing if they share fewer than two games. */
export function compare(plan: BenchPlan, a: ResultTable, b: ResultTable): Comparison[] {
  const all = new Uint32Array(a.count);
  let games = 0;
  for (let game = 0; game < plan.games; game++) if (a.has(game) && b.has(game)) all[games++] = game;
  if (games < 2) return [];
  const shared = all.subarray(0, games);
  const differenceIn = (count: (table: ResultTable, game: number) => number, cap = Infinity) => {
    const countsOf = (table: ResultTable): Float64Array =>
      new Float64Array(games).map((_, i) => Math.min(count(table, shared[i]), cap));
    return judged(differenceInterval(countsOf(a), countsOf(b), cap));
  };
  const [nameOfA, nameOfB] = [a, b].map(({ seats: [agent] }) => plan.agents[agent].name);
  const comparison = {
    a: nameOfA,
    b: nameOfB,
    games,
    // Lines past the cap say nothing about survival, so they are not compared.
    lines: differenceIn((table, game) => table.measure(game, "lines"), mostLines(plan)),
    score: differenceIn((table, game) => table.measure(game, "score")),
  };
  if (modeRulesOf(plan.mode).goal === undefined) return [comparison];

  const reached = (table: ResultTable, game: number): boolean => table.endOf(game) === "goal";
  const gaps = [...shared].filter((game) => reached(a, game) && reached(b, game))
    .map((game) => clockSeconds(plan, a.measure(game, "frames") - b.measure(game, "frames")));
  const finished = differenceIn((table, game) => Number(reached(table, game)), 1);
  const time = gaps.length > 1 ? judged(studentInterval(gaps)) : null;
  return [{ ...comparison, finished, time }];
}

function judged({ mean, ci95 }: Estimate): Difference {
  return { mean, ci95, clear: ci95[0] > 0 || ci95[1] < 0 };
}
