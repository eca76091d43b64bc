import assert from "node:assert/strict";
import { batchFor } from "../../../../app/bench/estimate/estimate.ts";
import { BENCH_OPTIONS, type BenchValues } from "../../../../app/bench/options.ts";
import { needs, needsProcesses } from "../../../support/needs.ts";
import { ROOT, stackwell } from "../../../support/stackwell.ts";

function batchWith(values: Partial<BenchValues>) {
  const fallbacks = Object.entries(BENCH_OPTIONS).map(([key, option]) => [key, option.fallback]);
  return batchFor({ ...Object.fromEntries(fallbacks), ...values });
}

Deno.test(
  "--estimate has no cap, and refuses what is for whole games",
  needs("read", "env"),
  async () => {
    const { plan } = await batchWith({ height: 20 });
    assert.deepEqual([plan.games, plan.limits.maxLines], [40, null]);
    const cases: [Partial<BenchValues>, RegExp][] = [
      [{ out: "run.jsonl" }, /--out is for whole games, not for --estimate/],
      [{ games: 10_001 }, /over the limit of 10000/],
      [{ rules: "nes" }, /for rules without frames, such as research, not for nes/],
      [{ agent: ["mine=exec:cd a && ./mine"] }, /weights files, not for exec:cd a && .\/mine/],
    ];
    for (const [values, message] of cases) await assert.rejects(batchWith(values), message);
  },
);

Deno.test(
  "an estimate is the same for any workers, in text as in JSON",
  needsProcesses,
  async () => {
    const agents = ["--agent", "random", "--agent", `mine=${ROOT}agents/weights/lee.json`];
    const args = ["bench", "--estimate", "--height", "4", "--games", "8", ...agents];
    const run = async (...more: string[]) => (await stackwell([...args, ...more])).stdout;
    const [one, two] = [await run("--workers=1", "--json"), await run("--workers=2")];
    const { agents: [random, mine], command, complete } = JSON.parse(one);
    assert.ok(complete && random.linesPerDeathCi95[1] < mine.linesPerDeathCi95[0]);
    assert.match(command, /--games 8 --seed 1 .*--height 4 .*--estimate$/);
    assert.match(two, /^Estimated from 8 split games for each agent, seed 1\nresearch rules: 10x4/);
    assert.match(two, new RegExp(`\nrandom +${random.linesPerDeath.toFixed(3)} .* to `));
    assert.match(two, new RegExp(`\nmine +${mine.linesPerDeath.toFixed(2)} .* to `));
  },
);
