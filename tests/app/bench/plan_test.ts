import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { benchCommand, type BenchPlan, differenceOf, gamesIn } from "../../../app/bench/plan.ts";
import { classic, research } from "../../../engine/rules/builtin.ts";
import { planOf } from "./samples.ts";

Deno.test("a shard has as many games as there are indexes that fall to it", async () => {
  const size = fc.integer({ min: 1, max: 40 });
  const property = fc.property(size, size, (games, count) => {
    for (let index = 1; index <= count; index++) {
      const own = Array.from({ length: games }, (_, game) => game % count === index - 1);
      assert.ok(gamesIn(planOf(["a"], games), { index, count }) === own.filter(Boolean).length);
    }
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("two plans differ in whatever changes results, and in nothing else", () => {
  const plan = planOf(["a"], 10);
  const from = (changes: Partial<BenchPlan>) => differenceOf(plan, { ...plan, ...changes });
  const [agent] = plan.agents;
  assert.equal(from({ options: [], agents: [{ ...agent, source: "/elsewhere/a" }] }), undefined);
  assert.equal(from({ mode: { name: "sprint" } }), "mode endless, not sprint:40");
  assert.equal(from({ versus: true }), "mode endless, not versus");
  assert.equal(from({ seed: 2 }), "seed 1, not 2");
  assert.equal(from({ effort: 3 }), "effort none, not 3");
  assert.equal(from({ rules: classic }), "rules research, not classic");
  assert.equal(from({ rules: { ...research, height: 9 } }), "height 20, not 9");
  assert.equal(from({ limits: { ...DEFAULT_LIMITS, maxLines: 5 } }), "--max-lines none, not 5");
  const [slow, fast] = [[9], [1]].map((gravity) => ({ ...plan, rules: { ...classic, gravity } }));
  assert.equal(differenceOf(slow, fast), "rules that differ in gravity");
});

Deno.test("a command quotes what a shell would act on", () => {
  assert.equal(
    benchCommand(planOf(["exec:echo 'a' $(b)", "./c.ts"], 5, { options: [] })),
    `stackwell bench --agent 'exec:echo '\\''a'\\'' $(b)' --agent ./c.ts --games 5 --seed 1`,
  );
});

Deno.test("a command repeats labels, and a class by its folder", () => {
  const plan = planOf(["a", "b", "c"], 5, { options: [], budget: 9, versus: true });
  const agents = plan.agents.map((agent, index) =>
    index === 0 ? { ...agent, source: "lee", labelled: true as const } : { ...agent, folder: "in" }
  );
  assert.equal(
    benchCommand({ ...plan, agents }),
    "stackwell bench --versus --agent 'a=lee' --agents in --games 5 --seed 1 --budget 9",
  );
});
