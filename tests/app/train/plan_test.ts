import assert from "node:assert/strict";
import type { Weights } from "../../../agents/linear/evaluator.ts";
import { parseArguments } from "../../../app/cli/parse.ts";
import { parseFeatures } from "../../../app/plugins/modules/features/option.ts";
import { TRAIN_OPTIONS, type TrainValues } from "../../../app/train/options.ts";
import { makeTrainingPlan } from "../../../app/train/plan.ts";

const command = { options: TRAIN_OPTIONS, examples: [], run: () => Promise.resolve() };

async function planOf(line: string, stored?: string[]) {
  const request = parseArguments(command, line.split(" ").filter(Boolean));
  assert.ok(typeof request === "object");
  return await makeTrainingPlan(request.options as TrainValues, stored);
}

Deno.test("features come by set or by name, in any spelling and order", () => {
  assert.equal(parseFeatures("dt").length, 9);
  assert.deepEqual(parseFeatures("DT"), parseFeatures("dt20"));
  assert.deepEqual(parseFeatures(" Holes, landing_height,holes"), ["landingHeight", "holes"]);
  assert.equal(parseFeatures("lee,holeDepth").length, 5);
  assert.throws(() => parseFeatures("holes,bumpy"), /unknown name "bumpy"/);
  assert.throws(() => parseFeatures("constructor"), /unknown name/);
  assert.throws(() => parseFeatures(","), /must name/);
});

Deno.test("the recorded command spells out every default, and gives the same plan", async () => {
  const lines = ["", "--height 20", "--method ace", "--rules nes", "--rules classic --hz 12"];
  for (const line of lines) {
    const plan = await planOf(`${line} --workers 3 --out a.json`);
    const again = await planOf(plan.command.replace("stackwell train", ""));
    assert.deepEqual([again.command, again.task], [plan.command, plan.task]);
    assert.match(plan.command, /--method \S+ .*--generations \d+ --seed 1$/);
  }
});

Deno.test("the method and the practice board suit the rules", async () => {
  const methodOf = async (line: string) => /--method (\S+)/.exec((await planOf(line)).command)![1];
  assert.equal(await methodOf(""), "cma");
  assert.equal(await methodOf("--rules nes"), "maxout");
  assert.equal(await methodOf("--rules nes --features dt"), "cma");
  assert.equal((await planOf("--method rival")).task.rules.name, "modern");
  assert.equal((await planOf("--height 20")).training.search?.practiceHeight, 10);
  assert.equal((await planOf("--height 8")).training.search?.practiceHeight, undefined);
});

Deno.test("options that do not fit together are refused", async () => {
  const cases = [
    ["--out weights.txt", /must end in \.json/],
    ["--method ace --rules classic", /ace cannot learn "classic": it needs the research rules/],
    ["--method ace --features dt", /--features is for cma and cross-entropy/],
    ["--method ace --from dt10", /--from is for cma, cross-entropy and maxout/],
    ["--rules nes --method maxout --from ace", /--from: "ace" has no maxout network/],
    ["--from random", /--from: "random" has no linear weights/],
    ["--from dt10+1", /leave out \+1/],
    ["--features dt,./nowhere.ts", /"\.\/nowhere.ts", which does not exist/],
    ["--method maxout", /maxout cannot play "research": it needs rules like nes/],
    ["--rules classic --practice-height 8", /for rules without frames/],
    ["--population 5", /from 10 to 10000/],
  ] as const;
  for (const [line, message] of cases) {
    await assert.rejects(planOf(line), { name: "InputError", message });
  }
});

Deno.test("--from starts at its weights, and adds its features to those named", async () => {
  for (const method of ["cma", "cross-entropy"]) {
    const { training, task } = await planOf(`--from lee --features holeDepth --method ${method}`);
    const tried: Weights[] = [];
    const learner = training.begin(task, () => (candidates) => {
      tried.push(...candidates);
      return Promise.resolve(candidates.map(() => ({ score: 0, pieces: 0 })));
    });
    await learner.step(0);
    const mean = (name: keyof Weights) => tried.reduce((sum, each) => sum + each[name]!, 0) / 101;
    // In `lee`, holes weigh 0.7 of aggregateHeight.
    assert.ok(Math.abs(mean("holes") / mean("aggregateHeight") - 0.7) < 0.1, method);
    assert.ok(Math.abs(mean("holeDepth")) < 0.5 && mean("holes") < -2, method);
  }
  assert.notEqual(
    (await planOf("--from lee")).task.inputs,
    (await planOf("--from bcts")).task.inputs,
  );
});

Deno.test("the final games have the cap that bench gives the trained file", async () => {
  assert.equal((await planOf("--method ace")).task.limits.maxLines, 100_000);
  assert.equal((await planOf("")).task.limits.maxLines, null);
});

Deno.test("a long file name gives a name that a weights file may have", async () => {
  assert.equal((await planOf(`--out ${"x".repeat(120)}.json`)).name, "x".repeat(100));
});
