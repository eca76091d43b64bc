import assert from "node:assert/strict";
import { needsProcesses } from "../support/needs.ts";
import { inScratch, ROOT, stackwell } from "../support/stackwell.ts";

async function run(cwd: string, line: string, stdin?: string): Promise<string> {
  const { code, stdout, stderr } = await stackwell(line.split(" "), { cwd, stdin });
  assert.equal(code, 0, stderr);
  return stdout;
}

Deno.test(
  "--width and a rule file give one narrow game, which is stored and resumed",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      await Deno.writeTextFile(`${cwd}/six.yaml`, "extends: research\nwidth: 6\nheight: 10\n");
      await Deno.copyFile(`${ROOT}docs/examples/flat.ts`, `${cwd}/flat.ts`);
      const bench = "bench --agent dt10,flat.ts --workers 1";
      await run(cwd, `${bench} --width 6 --games 2 --out run.jsonl`);
      const resumed = await run(cwd, `${bench} --width 6 --games 4 --out run.jsonl --resume`);
      const byFile = await run(cwd, `${bench} --rules six.yaml --games 4 --csv run.csv`);
      const linesOf = (report: string) => report.match(/^(dt10|flat) +[\d.]+ /gm)!.slice(0, 2);
      assert.deepEqual(linesOf(resumed), linesOf(byFile));
      assert.match(resumed, /rules: 6x10,/);
      assert.match(await Deno.readTextFile(`${cwd}/run.csv`), /,width\n.*,6\n/);
    }),
);

Deno.test(
  "train learns on a narrow board, with a feature that knows no other",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const feature = "({ heights }) => heights.length === 5 ? Math.max(...heights) : NaN";
      await Deno.writeTextFile(`${cwd}/own.ts`, `export default { tall: ${feature} };`);
      const search = "--generations 1 --population 10 --games 1 --test-games 2 --workers 1";
      await run(cwd, `train --width 5 --features holes,own.ts ${search} --out five.json`);
      assert.match(await Deno.readTextFile(`${cwd}/five.json`), /--width 5/);
    }),
);

Deno.test("requests take a width", needsProcesses, async () => {
  const request = { rules: "research", width: 4, board: ["#..#"], piece: "O" };
  const { placements } = JSON.parse(await run(ROOT, "analyze", JSON.stringify(request)));
  assert.deepEqual(placements.map(({ cleared }: { cleared: number }) => cleared), [0, 1, 0]);
});

Deno.test("a width alone asks for research", needsProcesses, async () => {
  const shown = await run(ROOT, "analyze --width 4 --board #..# --piece O");
  assert.match(shown, /^O under research.* of 3 placements/);
  const { stderr } = await inScratch((home) =>
    stackwell("watch --width 4 --hz 12".split(" "), {
      env: { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home },
    })
  );
  assert.match(stderr, /--hz is for rules with frames, .* not for research/);
});
