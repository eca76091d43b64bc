import type { Summary } from "../../../render/report/summary.ts";
import { isSettled } from "../dropping_out.ts";
import { benchCommand, modeName, shardName } from "../plan.ts";
import { type BenchRun, isComplete } from "../results.ts";
import { soloFigures } from "./solo.ts";
import { standingOf, Totals } from "./totals.ts";
import { tournamentFigures } from "./tournament.ts";

/** Works out every figure that is reported of a run. */
export function summarize(run: BenchRun): Summary {
  const { plan, shard, results } = run;
  const unfinished = plan.agents.map(({ name }, agent) => {
    const games = run.abandoned.filter((game) => game.agent === agent);
    return { agent: name, games: games.length, lines: games.reduce((sum, g) => sum + g.lines, 0) };
  });
  const figures = plan.versus
    ? tournamentFigures(run)
    : soloFigures(run, unfinished.map(({ lines }) => lines));
  const played = new Set(figures.agents.map(({ name }) => name));
  const absent = plan.agents.map((_, agent) => standingOf(run, agent, new Totals()))
    .filter(({ name, status }) => !played.has(name) && status !== "ok");
  return {
    format: 1,
    seed: plan.seed,
    signature: results.signature(),
    seconds: run.seconds,
    ...figures,
    absent,
    games: plan.game === undefined ? plan.games : plan.versus ? 2 : 1,
    game: plan.game ?? null,
    shard: shard.count > 1 && plan.game === undefined ? shardName(shard) : null,
    complete: isComplete(run),
    settled: isSettled(shard, results),
    unfinished: plan.versus ? [] : unfinished.filter(({ games }) => games > 0),
    rules: plan.rules,
    level: plan.level,
    limits: plan.limits,
    effort: plan.effort,
    think: plan.think ?? null,
    command: benchCommand(plan),
    mode: modeName(plan),
    isClass: plan.agents.some(({ folder }) => folder !== undefined),
  };
}
