import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { fromFormat1 } from "../../../../app/bench/result_file/migrate.ts";
import { nes } from "../../../../engine/rules/builtin.ts";
import { planOf } from "../samples.ts";

Deno.test("a plan of format 1 loses the options that had no effect, and no others", () => {
  const options = "--rules research --hz 12 --max-lines 9 --effort 2".split(" ");
  const limits = { ...DEFAULT_LIMITS, tapGap: 5, maxLines: 9 };
  const linear = fromFormat1(planOf(["lee", "./mine.ts"], 1, { options, limits, effort: 2 }));
  assert.deepEqual([linear.limits, linear.effort], [{ ...DEFAULT_LIMITS, maxLines: 9 }, null]);
  assert.equal(linear.options.join(" "), "--rules research --max-lines 9");
  for (const searcher of ["ace", "mine.json"]) {
    assert.equal(fromFormat1(planOf([searcher], 1, { options, limits, effort: 2 })).effort, 2);
  }
  const timed = planOf(["lee"], 1, { rules: nes, limits });
  assert.deepEqual(fromFormat1(timed), timed);
});
