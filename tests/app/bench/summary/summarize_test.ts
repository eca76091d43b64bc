import assert from "node:assert/strict";
import { modern } from "../../../../engine/rules/builtin.ts";
import { summaryJson } from "../../../../render/report/summary.ts";
import { summaryText } from "../../../../render/report/text.ts";
import { FAILED, planOf, resultOf, runOf, runWith, soloSummary } from "../samples.ts";

Deno.test("an agent's figures are over all its games, however they ended", () => {
  const { agents: [agent], complete } = soloSummary(runOf(planOf(["a"], 4), [
    resultOf(0, 0, 10),
    resultOf(0, 1, 40, { end: "capped", clears: [3, 1, 1, 8], score: 900 }),
    resultOf(0, 2, 0, { end: "failed", error: "move 11: it threw" }),
    resultOf(0, 3, 30),
  ]));
  const { lines, score } = agent;
  assert.ok(complete);
  assert.deepEqual([lines.mean, lines.median, lines.min, lines.max], [20, 20, 0, 40]);
  assert.deepEqual([lines.quantiles.p25, lines.quantiles.p75, score.mean], [7.5, 32.5, 235]);
  assert.deepEqual([agent.truncated, agent.failed, agent.topOutShare], [1, 1, 0.5]);
  assert.deepEqual(agent.clears, { singles: 43, doubles: 1, triples: 1, tetrises: 8 });
  assert.deepEqual([agent.tetrisRate, agent.pieces, agent.msPerMove], [0.4, 280, 8 / 280]);
  assert.equal(agent.linesPerDeath, 80 / 3);
  assert.deepEqual(agent.failures, [{ game: 2, error: "move 11: it threw" }]);
  assert.equal(agent.worst.command, "stackwell watch --agent a --seed 1 --game 2 --rules research");
});

Deno.test("pairing shows a small steady lead, and no clear difference between equals", () => {
  const base = Array.from({ length: 300 }, (_, game) => game);
  const { comparisons } = soloSummary(runWith({
    a: base,
    b: base.map((lines, game) => lines + 7 + game % 2),
    c: base.toReversed(),
  }));
  const verdicts = comparisons.map(({ a, b, lines }) => [a, b, lines.mean, lines.clear]);
  assert.deepEqual(verdicts, [["a", "b", -7.5, true], ["a", "c", 0, false], [
    "b",
    "c",
    7.5,
    false,
  ]]);
});

Deno.test("a stopped run pairs only shared games, and accounts for those it gave up", () => {
  const games = [[0, 0, 10], [0, 1, 20], [0, 2, 60], [1, 0, 5], [1, 2, 15]];
  const abandoned = [{ agent: 1, lines: 980 }, { agent: 2, lines: 7 }, { agent: 2, lines: 8 }];
  const results = games.map(([agent, game, lines]) => resultOf(agent, game, lines));
  const summary = soloSummary(runOf(planOf(["a", "b", "c"], 9), results, { abandoned }));
  assert.equal(summary.complete, false);
  assert.deepEqual(summary.comparisons.map((pair) => [pair.games, pair.lines.mean]), [[2, 25]]);
  assert.deepEqual(summary.agents.map((a) => [a.lines.mean, a.linesPerDeath]), [[30, 30], [
    10,
    500,
  ]]);
  assert.deepEqual(summary.unfinished, [
    { agent: "b", games: 1, lines: 980 },
    { agent: "c", games: 2, lines: 15 },
  ]);
});

Deno.test("the signature follows every part of an outcome, but not time or arrival", () => {
  const plan = planOf(["a", "b"], 20_000);
  const first = resultOf(0, 0, 5);
  const sign = (...games: typeof first[]) => runOf(plan, games).results.signature();
  const last = (changes = {}) => resultOf(1, 19_999, 1e10, changes);
  const signature = sign(first, last());
  assert.equal(sign(last({ ms: 99 }), first), signature);
  const changes = { agent: 0, game: 7, end: "capped", lines: 1e10 + 1, score: 0, pieces: 1 };
  for (const [key, value] of Object.entries({ ...changes, clears: [1e10, 0, 0, 1] })) {
    assert.notEqual(sign(first, last({ [key]: value })), signature, key);
  }
});

Deno.test("a game of ten billion lines is counted exactly", () => {
  const [{ lines, pieces }] = soloSummary(runWith({ a: [3, 1e10 + 1, 5] })).agents;
  assert.deepEqual([lines.min, lines.max, pieces], [3, 1e10 + 1, 3e10 + 57]);
});

Deno.test("overshooting the cap is no lead in lines", () => {
  const run = runWith({ a: Array(50).fill(233), b: Array(50).fill(230) });
  const plan = { ...run.plan, limits: { ...run.plan.limits, maxLines: 230 } };
  const [{ lines, score }] = soloSummary({ ...run, plan }).comparisons;
  assert.deepEqual([lines.mean, lines.clear, score.mean], [0, false, 3]);
});

Deno.test("no interval of lines reaches past what the cap allows", () => {
  for (const games of [[230], [230, 90], [231, 230, 230, 40, 230]]) {
    const run = runWith({ a: games });
    const plan = { ...run.plan, limits: { ...run.plan.limits, maxLines: 230 } };
    assert.ok(soloSummary({ ...run, plan }).agents[0].lines.ci95[1] <= 233);
  }
});

Deno.test("an agent that never places a piece has no time a move", () => {
  const stuck = { ...FAILED, pieces: 0, ms: 10_600 };
  const games = [resultOf(0, 0, 0, stuck), resultOf(1, 0, 0, stuck), resultOf(1, 1, 0)];
  const summary = soloSummary(runOf(planOf(["never", "once"], 2), games));
  assert.deepEqual(summary.agents.map(({ msPerMove }) => msPerMove), [null, 2 / 10]);
  assert.match(summaryText(summary), /^never +1 +1 .* 0% +-$/m);
});

Deno.test("agents share a rank until one is clearly behind the best of that rank", () => {
  const base = Array.from({ length: 300 }, (_, game) => 1000 + game);
  const half = base.map((lines) => lines - 500);
  const { agents } = soloSummary(
    runWith({ c: half, a: base, d: half.toReversed(), b: base.toReversed(), e: base.map(() => 1) }),
  );
  assert.deepEqual(agents.map(({ rank }) => rank), [3, 1, 3, 1, 5]);
});

Deno.test("every agent has a status, and one that dropped out has no rank", () => {
  const HANG = "move 300: gave no answer";
  const SLOW = "went over its budget of 30 s, which allows 0.15 s a move";
  const plan = planOf(["good", "shaky", "broken", "slow", "asleep", "absent"], 2, { budget: 30 });
  const agents = plan.agents.with(5, { ...plan.agents[5], error: "no such file" });
  const run = runOf({ ...plan, agents }, [
    ...[resultOf(0, 0, 9), resultOf(0, 1, 9), resultOf(1, 0, 5), resultOf(1, 1, 0, FAILED)],
    ...[resultOf(2, 0, 0, FAILED), resultOf(2, 1, 0, FAILED)],
    resultOf(3, 0, 99, { end: "failed", error: HANG }),
  ]);
  run.results.slow.add(3).add(4);
  const printed = JSON.parse(summaryJson(soloSummary(run)));
  const fields = (agent: Record<string, unknown>) => [agent.rank, agent.status, agent.cause];
  assert.deepEqual(printed.agents.map(fields), [
    [1, "ok", null],
    [1, "failed", "failed 1 of 2 games, first in game 1, move 1: it threw"],
    [null, "failed", "failed 2 of 2 games, first in game 0, move 1: it threw"],
    [null, "slow", `${SLOW}, and failed 1 of 1 game, first in game 0, ${HANG}`],
    [null, "slow", SLOW],
    [null, "unloadable", "no such file"],
  ]);
  assert.deepEqual([printed.complete, printed.settled], [false, true]);
});

Deno.test("a race ranks by the share finished, and then by time", () => {
  const plan = planOf(["slow", "fast", "reckless"], 60, {
    rules: modern,
    mode: { name: "sprint", amount: 40 },
  });
  const finish = (agent: number, game: number, seconds: number) =>
    resultOf(agent, game, 40, { end: "goal", frames: 60 * (seconds + game % 2), attack: 13 });
  const games = Array.from({ length: 60 }, (_, game) => [
    finish(0, game, 50),
    finish(1, game, 40),
    game < 30 ? finish(2, game, 20) : resultOf(2, game, 3, { frames: 99 }),
  ]).flat();
  const summary = soloSummary(runOf(plan, games));
  const { agents: [slow, fast, reckless], comparisons: [pair] } = summary;
  assert.deepEqual([slow.rank, fast.rank, reckless.rank], [2, 1, 3]);
  assert.deepEqual([reckless.goal?.share, reckless.goal?.time?.mean], [0.5, 20.5]);
  assert.deepEqual([pair.time?.mean, pair.time?.clear, pair.finished?.clear], [10, true, false]);
  assert.deepEqual([slow.worst.game, reckless.worst.game], [1, 30]);
  assert.deepEqual([slow.topOutShare, slow.linesPerDeath, reckless.app], [0, null, 0.1]);
  assert.match(summaryText(summary), /^60 games of sprint:40 [^]*^1 +fast +100% +40.5 /m);
});
