import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import type { ValueModel } from "../../../agents/learn/weights_file.ts";
import { maxoutLearner } from "../../../agents/maxout/learner.ts";
import { isPolished, weightsOf } from "../../../agents/maxout/kernel.ts";
import { BASIC_ROWS, HANDICAP_ROWS, UNITS } from "../../../agents/maxout/layout.ts";
import { plainKernel } from "../../../agents/maxout/plain_kernel.ts";
import { simdKernel } from "../../../agents/maxout/simd_kernel.ts";
import { nes } from "../../../engine/rules/builtin.ts";
import { hashOf } from "../../pins/pins.ts";

const TASK = { rules: nes, limits: DEFAULT_LIMITS, level: 18, seed: 7, generations: 4 };

Deno.test("a resumed run, even on the other kernel, learns the same weights", async () => {
  const whole = maxoutLearner(TASK, simdKernel, 400);
  await whole.step(0);
  const resumed = maxoutLearner(TASK, plainKernel(), 400);
  for (const [name, { buffer }] of Object.entries(whole.state)) {
    new Uint8Array(resumed.state[name].buffer).set(new Uint8Array(buffer));
  }
  const halfWay = structuredClone(whole.state);
  assert.deepEqual(await resumed.step(1), await whole.step(1));
  assert.deepEqual(resumed.state, whole.state);
  assert.notDeepEqual(whole.state, halfWay);
});

Deno.test("the seed decides the weights", () => {
  const stateOf = (seed: number) => maxoutLearner({ ...TASK, seed }).state;
  assert.deepEqual(stateOf(1), stateOf(1));
  assert.notDeepEqual(stateOf(1), stateOf(2));
});

Deno.test("a polish goes on from the basics, and learns the handicaps", async () => {
  const basics = maxoutLearner(TASK, simdKernel, 20_000);
  await basics.step(0);
  const from = basics.model() as ValueModel;
  const polish = maxoutLearner(TASK, simdKernel, 4000, from);
  const tableNow = () => weightsOf(polish.model() as ValueModel);
  const basicRows = (table: Int16Array) => table.subarray(0, BASIC_ROWS * UNITS);
  const knowsHandicaps = () => tableNow().subarray(HANDICAP_ROWS * UNITS).some((w) => w !== 0);
  assert.deepEqual(basicRows(tableNow()), basicRows(weightsOf(from)));
  assert.deepEqual([isPolished(from), knowsHandicaps()], [false, false]);

  await polish.step(0);
  assert.deepEqual([isPolished(polish.model() as ValueModel), knowsHandicaps()], [true, true]);
  // A pin: a whole generation of `train` would take too long for a test.
  assert.equal(hashOf(polish.model()), "439328308c20");
});
