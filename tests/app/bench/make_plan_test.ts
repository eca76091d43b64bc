import assert from "node:assert/strict";
import { makeBenchPlan } from "../../../app/bench/make_plan.ts";
import { PLAN_OPTIONS } from "../../../app/bench/options.ts";
import { differenceOf } from "../../../app/bench/plan.ts";
import { needs, needsProcesses } from "../../support/needs.ts";
import { ROOT } from "../../support/stackwell.ts";
import { withFiles } from "../plugins/support.ts";

async function planFor(values: object, load: object = { simd: false }) {
  const fallbacks = Object.entries(PLAN_OPTIONS).map(([key, option]) => [key, option.fallback]);
  return (await makeBenchPlan({ ...Object.fromEntries(fallbacks), ...values }, load)).plan;
}

Deno.test("the default run is the papers' small game, uncapped", needs("read", "env"), async () => {
  const { agents, games, rules, limits } = await planFor({});
  assert.deepEqual(agents.map(({ name }) => name), ["random", "dellacherie", "bcts", "dt10"]);
  assert.deepEqual([games, rules.name, rules.height, limits.maxLines], [
    1000,
    "research",
    10,
    null,
  ]);
});

Deno.test("a game that might never end gets a cap", needs("read", "env"), async () => {
  const cases: [object, number | null][] = [
    [{ height: 14 }, null],
    [{ height: 15 }, 100_000],
    [{ randomizer: "bag" }, 100_000],
    [{ previews: 1 }, 10_000],
    [{ agent: ["lookahead"] }, null],
    [{ agent: ["lookahead"], height: 11 }, 10_000],
    [{ agent: ["lee,bcts+1"], height: 20 }, 10_000],
    [{ rules: "modern" }, 230],
    [{ rules: "nes", maxLines: null }, null],
    [{ agent: [`${ROOT}agents/ace/weights.json`] }, 100_000],
    [{ maxLines: 7 }, 7],
    [{ mode: "sprint:1000" }, null],
    [{ mode: "ultra" }, null],
    [{ mode: "zen" }, 230],
  ];
  for (const [values, cap] of cases) {
    const { limits } = await planFor({ agent: ["lee"], ...values });
    assert.equal(limits.maxLines, cap, JSON.stringify(values));
  }
});

Deno.test("a plan keeps the options that its commands need", needs("read", "env"), async () => {
  const values = {
    agent: ["lee", "lee"],
    rules: "classic",
    wallKick: true,
    hz: 12,
    maxLines: null,
  };
  const { options, agents } = await planFor(values);
  assert.equal(options.join(" "), "--rules classic --wall-kick --hz 12 --max-lines none");
  assert.deepEqual(agents.map(({ name }) => name), ["lee", "lee #2"]);
});

Deno.test("a run past the limits is refused", needs("read", "env"), async () => {
  await assert.rejects(planFor({ games: 5_000_001 }), /limit of 20000000 games/);
  await assert.rejects(planFor({ agent: Array(201).fill("lee") }), /limit of 200/);
});

Deno.test("a limit that the rules cannot apply is refused", needs("read", "env"), async () => {
  await assert.rejects(planFor({ misdrop: 0.1 }), /--misdrop is for rules with frames/);
});

Deno.test("a label names its agent, and no two are alike", needs("read", "env"), async () => {
  const { agents } = await planFor({ agent: ["lee", "lee = bcts,new=dt10", "exec:A=1 bot"] });
  assert.deepEqual(agents.map(({ name, source }) => [name, source]), [
    ["lee #2", "lee"],
    ["lee", "bcts"],
    ["new", "dt10"],
    ["exec:A=1 bot", "exec:A=1 bot"],
  ]);
  await assert.rejects(planFor({ agent: ["a=lee", "a=bcts"] }), /two agents have the label "a"/);
  await assert.rejects(planFor({ agent: ["a="] }), /write LABEL=AGENT/);
});

Deno.test("a tournament needs two agents and garbage", needs("read", "env"), async () => {
  const pair = { versus: true, agent: ["lee,dt10"] };
  const { rules, games, limits, options } = await planFor(pair);
  assert.deepEqual([rules.name, games, limits.maxLines], ["modern", 100, null]);
  assert.deepEqual(options, ["--rules", "modern"]);
  await assert.rejects(planFor({ ...pair, agent: ["lee"] }), /needs two agents/);
  await assert.rejects(planFor({ ...pair, rules: "nes" }), /needs rules with garbage/);
  await assert.rejects(planFor({ ...pair, maxLines: 9 }), /--max-lines is for games alone/);
  await assert.rejects(planFor({ ...pair, mode: "dig" }), /--mode is for games alone/);
});

Deno.test(
  "what a class has handed in decides neither its cap nor its options",
  needsProcesses,
  () =>
    withFiles({ "class/ann.yaml": "holes: -1" }, async (folder) => {
      const values = { agents: [`${folder}/class`], seed: 1, effort: 1 };
      const early = await planFor(values);
      assert.deepEqual([early.limits.maxLines, early.effort], [100_000, 1]);
      Deno.copyFileSync(`${ROOT}agents/ace/weights.json`, `${folder}/class/late.json`);
      assert.equal(differenceOf(early, await planFor(values)), undefined);
      const { agents } = await planFor({ ...values, effort: 3 }, { effort: 3 });
      assert.deepEqual(agents.map(({ error }) => /effort must be from 0 to 2/.test(error ?? "")), [
        false,
        true,
      ]);
      await assert.rejects(planFor({ ...values, think: 5 }), /--think is for tbp: bots/);
    }),
);
