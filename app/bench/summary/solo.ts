import { OVERSHOOT } from "../../../agents/limits.ts";
import { isRankedByTime, modeRulesOf } from "../../../engine/modes/registry.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import type {
  AgentSummary,
  Distribution,
  GoalSummary,
  SoloFigures,
} from "../../../render/report/summary.ts";
import {
  type Estimate,
  linesPerDeath,
  meanInterval,
  shareInterval,
  studentInterval,
} from "../../jobs/statistics/intervals.ts";
import { deviationOf, momentsOf, quantileOf } from "../../jobs/statistics/moments.ts";
import { type BenchPlan, showCommand } from "../plan.ts";
import type { GameResult, ResultTable } from "../result_table.ts";
import type { BenchRun } from "../results.ts";
import { clockSeconds, compare, mostLines } from "./compare.ts";
import { type Criterion, ranksOf } from "./ranks.ts";
import { isRanked, standingOf, Totals } from "./totals.ts";

/** The figures of agents that play alone. `openLines` are each one's lines in games given up. */
export function soloFigures(run: BenchRun, openLines: readonly number[]): SoloFigures {
  const { plan, results } = run;
  const rankedBy = isRankedByTime(plan.mode) ? "time" : hasFrames(plan.rules) ? "score" : "lines";
  const tables = results.tables.filter((table) => table.count > 0);
  const agents = tables.map((table) => agentSummary(run, table, openLines[table.seats[0]]));
  const comparisons = tables.flatMap((a, i) =>
    tables.slice(i + 1).flatMap((b) => compare(plan, a, b))
  );

  const pairs = new Map(comparisons.map((pair) => [JSON.stringify([pair.a, pair.b]), pair]));
  const by = (
    key: "lines" | "score" | "finished" | "time",
    valueOf: (agent: AgentSummary) => number,
    sign = 1,
  ): Criterion<AgentSummary> => ({
    valueOf,
    isClearlyAhead({ name: a }, { name: b }): boolean {
      const [forth, back] = [[a, b], [b, a]].map((names) =>
        pairs.get(JSON.stringify(names))?.[key]
      );
      return forth ? forth.clear && sign * forth.mean > 0 : !!back?.clear && sign * back.mean < 0;
    },
  });
  const criteria = rankedBy === "time"
    ? [
      by("finished", ({ goal }) => goal!.share),
      by("time", ({ goal }) => -(goal!.time?.mean ?? Number.MAX_VALUE), -1),
    ]
    : [by(rankedBy, (agent) => agent[rankedBy].mean)];
  const ranks = ranksOf(agents.filter(isRanked), criteria);
  const ranked = agents.map((agent) => ({ ...agent, rank: ranks.get(agent) ?? null }));
  return { rankedBy, agents: ranked, comparisons };
}

function agentSummary(run: BenchRun, table: ResultTable, openLines: number): AgentSummary {
  const { plan } = run;
  const totals = new Totals();
  const values = { lines: new Float64Array(table.count), score: new Float64Array(table.count) };
  const isTimed = isRankedByTime(plan.mode);
  let [worst] = table;
  for (const result of table) {
    values.lines[totals.games] = result.lines;
    values.score[totals.games] = result.score;
    totals.add(result, result.game);
    if ((isTimed ? isSlower : scoresLess)(result, worst)) worst = result;
  }
  const { games, ends, pieces, msPerMove, app, failures } = totals;
  const lines = values.lines.reduce((sum, count) => sum + count, 0);
  const deaths = ends.over + ends.failed;
  const survival = linesPerDeath(lines + openLines, deaths, deaths < games || openLines > 0);
  const [singles, doubles, triples, tetrises] = totals.clears;
  const command = showCommand(plan, table.seats, worst.game);
  const ceiling = mostLines(plan) + OVERSHOOT;
  return {
    ...standingOf(run, table.seats[0], totals),
    truncated: ends.capped,
    pieces,
    tetrisRate: lines > 0 ? 4 * tetrises / lines : 0,
    msPerMove,
    lines: distributionOf(values.lines, (sorted) => meanInterval(sorted, ceiling)),
    score: distributionOf(values.score, meanInterval),
    linesPerDeath: survival.mean,
    linesPerDeathCi95: survival.ci95,
    topOutShare: ends.over / games,
    clears: { singles, doubles, triples, tetrises },
    worst: { game: worst.game, lines: worst.lines, score: worst.score, command },
    failures,
    app,
    goal: modeRulesOf(plan.mode).goal ? goalSummary(plan, table) : null,
  };
}

function goalSummary(plan: BenchPlan, table: ResultTable): GoalSummary {
  const games = Array.from(table, ({ end, frames }) => ({ reached: end === "goal", frames }));
  const { mean: share, ci95 } = shareInterval(games.map(({ reached }) => Number(reached)));
  const times = new Float64Array(
    games.flatMap(({ reached, frames = 0 }) => reached ? clockSeconds(plan, frames) : []),
  );
  const time = times.length === 0 ? null : distributionOf(times, timeInterval);
  return { finished: times.length, share, ci95, time };
}

function timeInterval(times: Float64Array): Estimate {
  const { mean, ci95: [low, high] } = (times.length > 1 ? studentInterval : meanInterval)(times);
  return { mean, ci95: [Math.max(low, 0), high] };
}

function scoresLess(one: GameResult, other: GameResult): boolean {
  return (one.score - other.score || one.pieces - other.pieces) < 0;
}

/** A game that missed the goal is worse than any that reached it, and the sooner the worse. */
function isSlower(one: GameResult, other: GameResult): boolean {
  const [reached, otherReached] = [one.end === "goal", other.end === "goal"];
  if (reached !== otherReached) return otherReached;
  return reached ? one.frames! > other.frames! : one.pieces < other.pieces;
}

function distributionOf(
  values: Float64Array,
  intervalOf: (values: Float64Array) => Estimate,
): Distribution {
  const sorted = values.sort();
  const { mean, ci95 } = intervalOf(sorted);
  const [min, p5, p25, median, p75, p95, max] = [0, 0.05, 0.25, 0.5, 0.75, 0.95, 1]
    .map((share) => quantileOf(sorted, share));
  const sd = deviationOf(momentsOf(sorted));
  return { mean, median, ci95, sd, min, max, quantiles: { p5, p25, p75, p95 }, sorted };
}
