import assert from "node:assert/strict";
import { budgetOf, isOutOfTime, isSlow, spend } from "../../../app/bench/budget.ts";
import { WHOLE } from "../../../app/bench/plan.ts";
import { planOf, tournamentOf } from "./samples.ts";

/** 6 ms a move. */
const PLAN = planOf(["a", "b"], 200, { budget: 120 });

Deno.test("only time a move makes an agent slow, however long it lasts", () => {
  for (const moves of [1000, 20_000, 1e8]) {
    const budget = budgetOf(PLAN, WHOLE)!;
    spend(budget, 0, 5.9 * moves, moves);
    spend(budget, 1, 7.1 * moves, moves);
    assert.deepEqual([isSlow(budget, 0), isSlow(budget, 1)], [false, true]);
    assert.deepEqual([isOutOfTime(budget, 0), isOutOfTime(budget, 1)], [false, moves > 1000]);
  }
});

Deno.test("a shard stops a slow agent after its part of the budget, at the same time a move", () => {
  const budget = budgetOf(PLAN, { index: 2, count: 4 })!;
  assert.equal(budget.msPerMove, 6);
  spend(budget, 0, 29_999, 100);
  assert.equal(isOutOfTime(budget, 0), false);
  spend(budget, 0, 2, 1);
  assert.equal(isOutOfTime(budget, 0), true);
});

Deno.test("in a tournament, the budget is for the duels against every opponent", () => {
  const plan = { ...tournamentOf(["a", "b", "c"], 10), budget: 8 };
  assert.equal(budgetOf(plan, WHOLE)!.msPerMove, 4);
});

Deno.test("neither a warm-up nor a failure before any move makes an agent slow", () => {
  const budget = budgetOf(PLAN, WHOLE)!;
  spend(budget, 0, 1e6, 0);
  spend(budget, 1, 900, 10);
  assert.deepEqual([isSlow(budget, 0), isSlow(budget, 1)], [false, false]);
});
