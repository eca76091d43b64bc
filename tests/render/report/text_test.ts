import assert from "node:assert/strict";
import * as fc from "fast-check";
import { summarize } from "../../../app/bench/summary/summarize.ts";
import { nes } from "../../../engine/rules/builtin.ts";
import { textWidth } from "../../../render/layout/text.ts";
import { commandLines, summaryText } from "../../../render/report/text.ts";
import { planOf, resultOf, runOf, runWith } from "../../app/bench/samples.ts";

Deno.test("the report has a row for each agent and each pair, the leader first", () => {
  const text = summaryText(summarize(runWith({ weak: [0, 4, 2], strong: [3000, 10, 20] })));
  assert.match(text, /^3 games for each agent, seed 1\nresearch rules: 10x20, .*no line cap\n/);
  assert.match(text, /^strong +1,010 +\S+ to \S+ .* 20 .*█ +▄ +3,000$/m);
  assert.match(text, /^strong +weak +\+1,008 +-\S+ to \+\S+ +no clear difference$/m);
  assert.doesNotMatch(text, /Score|lines per death|incomplete/);
});

Deno.test("pairs are listed in the order of the ranking, and whole means keep their decimals", () => {
  const text = summaryText(summarize(runWith({ c: [10, 20], b: [30, 41], a: [50, 70] })));
  assert.deepEqual(text.match(/^[abc] +[abc]\b/gm)?.map((row) => row.replace(/ +/, "")), [
    "ab",
    "ac",
    "bc",
  ]);
  assert.match(text, /^a +60\.0 .*\nb +35\.5 /m);
});

Deno.test("capped, failed and abandoned games are said to be so", () => {
  const limits = { tapGap: 5, reaction: 18, misdrop: 0.01, maxLines: 230 };
  const games = [
    resultOf(0, 0, 230, { end: "capped", score: 9 }),
    resultOf(1, 0, 5, { end: "failed", error: "move 3: it\x1b threw" }),
  ];
  const plan = planOf(["a", "b"], 9, { rules: nes, level: 18, limits });
  const run = runOf(plan, games, { abandoned: [{ agent: 0, lines: 139 }] });
  const text = summaryText(summarize(run)).replace(/\s+/g, " ");
  assert.match(text, /level 18, 12 Hz, 18 frames of reaction, misdrop chance 0.01, .*at 230 lines/);
  assert.match(text, /b failed 1 of 1 game, first in game 0, move 3: it\ufffd threw/);
  assert.match(text, / a 1 0% no death over 100.0 /);
  assert.match(
    text,
    /Score .* failed .* incomplete.* 1 game that a was still playing, with 139 lines/,
  );
});

Deno.test("the bots' time is stated, and an agent that never moved gets no mean", () => {
  const plan = planOf(["a", "b"], 1, { think: 10 });
  const agents = plan.agents.map((agent) => ({ ...agent, folder: "in" }));
  const games = [resultOf(0, 0, 7), resultOf(1, 0, 0, { end: "failed", error: "no", pieces: 0 })];
  const text = summaryText(summarize(runOf({ ...plan, agents }, games)));
  assert.match(text, /bots think for 10 ms/);
  assert.match(text, /^1 +a +7\.00 .*\n- +b +- +- +1 +- +failed$/m);
});

Deno.test("any names and figures fit 80 columns, free of control characters", async () => {
  const name = fc.oneof(fc.string({ unit: "grapheme", maxLength: 90 }), fc.constant("\x1b[2J\n"));
  const lines = fc.array(fc.integer({ min: 0, max: 11 }).map((n) => 9 * 10 ** n), { minLength: 3 });
  const property = fc.property(name, name, lines, (one, other, lines) => {
    const agents = [one, other].map((name) => ({
      name,
      source: "exec:a --b 'c d'",
      fingerprint: "",
    }));
    const games = lines.map((count, i) => resultOf(i % 2, i >> 1, count, { score: 2 * count }));
    const text = summaryText(summarize(runOf(planOf([], 9, { agents }), games)));
    for (const line of text.split("\n")) {
      assert.ok(textWidth(line) <= 80 && !/\p{Cc}/u.test(line), line);
    }
    assert.match(text, /singles +doubles +triples +tetrises/);
    assert.ok(text.includes(`--agent 'exec:a --b '\\''c d'\\'''`));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

Deno.test("a long command is broken with a backslash, but not on Windows", () => {
  const start = `stackwell watch --agent ${"a".repeat(50)}`;
  assert.deepEqual(commandLines(`${start} --seed 1`, "linux"), [`${start} \\`, "  --seed 1"]);
  assert.deepEqual(commandLines(`${start} --seed 1`, "windows"), [`${start} --seed 1`]);
});
