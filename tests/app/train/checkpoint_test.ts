import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { formatCheckpoint, restoreCheckpoint } from "../../../app/train/checkpoint.ts";
import { research } from "../../../engine/rules/builtin.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";

const task = {
  rules: { ...research, height: 10 },
  limits: DEFAULT_LIMITS,
  level: 0,
  seed: 1,
  generations: 5,
};
const run = { command: "stackwell train --seed 1", task };
const curve = [{ score: 1.5, pieces: 20 }];

function learnerWith(...values: number[]) {
  const state = { mean: Float64Array.of(9, ...values).subarray(1) };
  return { unit: "lines", state, step: () => curve[0], model: () => ({ weights: {} }) };
}

const text = formatCheckpoint(run, learnerWith(0.1, -Infinity), curve);

Deno.test("a checkpoint gives back the exact state and the curve", () => {
  const learner = learnerWith(0, 0);
  assert.deepEqual(restoreCheckpoint(text, run, learner), curve);
  assert.deepEqual([...learner.state.mean], [0.1, -Infinity]);
});

Deno.test("a checkpoint that is not this run's is refused", () => {
  const otherRules = { ...task, rules: { ...research, height: 9 } };
  const cases = [
    [text, { ...run, command: "other" }, /belongs to another run: stackwell train --seed 1/],
    [text, { ...run, task: otherRules }, /other rules/],
    [text.replace('"format":1', '"format":2'), run, /format 2, which needs a newer/],
    [text.replace("1.5", "2.5"), run, /is damaged/],
    [text.slice(0, 50), run, /is damaged/],
    [formatCheckpoint(run, learnerWith(1), curve), run, /another release/],
  ] as const;
  for (const [saved, wanted, message] of cases) {
    const restore = () => restoreCheckpoint(saved, wanted, learnerWith(0, 0));
    assert.throws(restore, { name: "InputError", message });
  }
});

Deno.test("a damaged checkpoint is refused, or restores the same", () =>
  fuzz(mutationsOf(text), (mutated) => {
    const learner = learnerWith(0, 0);
    assert.deepEqual(restoreCheckpoint(mutated, run, learner), curve);
    assert.deepEqual([...learner.state.mean], [0.1, -Infinity]);
  }));

Deno.test("a checkpoint whose command has an option without effect, and no cap, is restored", () => {
  const typed = {
    command: "stackwell train --hz 12 --seed 1",
    task: { ...task, limits: { ...DEFAULT_LIMITS, tapGap: 5 } },
  };
  const saved = formatCheckpoint(typed, learnerWith(1), curve);
  const today = { ...run, task: { ...task, limits: { ...DEFAULT_LIMITS, maxLines: 100_000 } } };
  assert.deepEqual(restoreCheckpoint(saved, today, learnerWith(0)), curve);
});
