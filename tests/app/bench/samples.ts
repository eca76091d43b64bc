import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { type BenchPlan, WHOLE } from "../../../app/bench/plan.ts";
import type { GameResult } from "../../../app/bench/result_table.ts";
import { type BenchRun, Results } from "../../../app/bench/results.ts";
import { summarize } from "../../../app/bench/summary/summarize.ts";
import { modern, research } from "../../../engine/rules/builtin.ts";
import { withGarbageRules } from "../../../engine/versus/garbage.ts";
import type { SoloSummary, TournamentSummary } from "../../../render/report/summary.ts";

export function planOf(
  names: string[],
  games: number,
  changes: Partial<BenchPlan> = {},
): BenchPlan {
  return {
    agents: names.map((name) => ({ name, source: name, fingerprint: "0" })),
    games,
    seed: 1,
    rules: research,
    level: 0,
    limits: DEFAULT_LIMITS,
    effort: null,
    options: ["--rules", "research"],
    ...changes,
  };
}

/** A lost game of nothing but singles. */
export function resultOf(
  agent: number,
  game: number,
  lines: number,
  changes: Partial<GameResult> = {},
): GameResult {
  const pieces = 3 * lines + 10;
  const clears = [lines, 0, 0, 0];
  return { agent, game, end: "over", lines, score: lines, pieces, clears, ms: 2, ...changes };
}

export function runOf(
  plan: BenchPlan,
  games: GameResult[],
  changes: Partial<BenchRun> = {},
): BenchRun {
  const results = new Results(plan);
  for (const result of games) results.add(result);
  return { plan, shard: WHOLE, results, abandoned: [], seconds: 1, ...changes };
}

/** A whole run from each agent's lines, game by game. */
export function runWith(lines: Record<string, number[]>): BenchRun {
  const rows = Object.values(lines);
  const games = rows.flatMap((row, agent) =>
    row.map((count, game) => resultOf(agent, game, count))
  );
  return runOf(planOf(Object.keys(lines), rows[0].length), games);
}

export const FAILED = { end: "failed", error: "move 1: it threw" } as const;

export function tournamentOf(names: string[], games: number): BenchPlan {
  const rules = withGarbageRules(modern, {});
  return planOf(names, games, { versus: true, rules, options: ["--rules", "modern"] });
}

/** A duel of `a`, in seat 0, with `b`, which ends for `a` as given. */
export function duelOf(a: number, b: number, game: number, end: GameResult["end"]): GameResult {
  const theirs = end === "won" ? "over" : end === "drawn" ? "drawn" : "won";
  const { game: _, ...opponent } = resultOf(b, game, 10, { end: theirs, attack: 10 });
  return resultOf(a, game, 10, { end, attack: 20, opponent, ...end === "failed" && FAILED });
}

export const soloSummary = (run: BenchRun) => summarize(run) as SoloSummary;
export const tournamentSummary = (run: BenchRun) => summarize(run) as TournamentSummary;
