import assert from "node:assert/strict";
import { needsProcesses } from "../support/needs.ts";
import { inScratch, ROOT, stackwell } from "../support/stackwell.ts";

function run(line: string, cwd?: string) {
  return stackwell([...line.split(" "), "--workers", "1", "--json"], { cwd });
}

/** Copies a stored run, at a tap speed that a game can have. */
function copyAt30Hz(sample: string, path: string) {
  const text = Deno.readTextFileSync(`${ROOT}tests/fixtures/${sample}`);
  Deno.writeTextFileSync(path, text.replace('"tapGap":1,', '"tapGap":2,'));
}

Deno.test("train stores commands that bench takes", needsProcesses, () =>
  inScratch(async (cwd) => {
    const small = "--height 6 --generations 1 --population 10 --test-games 3";
    const { stdout } = await run(`train ${small}`, cwd);
    const { command, mean } = JSON.parse(stdout).trained.score;
    const check = JSON.parse((await run(command.replace("stackwell ", ""), cwd)).stdout);
    assert.equal(Number(check.agents[0].lines.mean.toFixed(2)), mean);
  }));

Deno.test(
  "watch refuses an option before it looks for a terminal",
  needsProcesses,
  () =>
    inScratch(async (home) => {
      const env = { XDG_DATA_HOME: home, XDG_CONFIG_HOME: home };
      const args = "watch --rules research --hz 12".split(" ");
      const { code, stderr } = await stackwell(args, { env });
      assert.equal(code, 2);
      assert.match(stderr, /^stackwell: --hz is for rules with frames, .* not for research\n$/);
    }),
);

Deno.test(
  "stored games with a press on every frame are read, but not mixed with today's",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const same = " --agent lookahead --rules nes --games 2 --max-lines 4 --hz 60";
      for (const options of ["", same]) {
        Deno.copyFileSync(`${ROOT}tests/fixtures/results_v1_fast_taps.jsonl`, `${cwd}/run.jsonl`);
        const { stderr } = await run(`bench --out run.jsonl --resume${options}`, cwd);
        assert.match(stderr, /it holds a run with frames between presses 1, not 2/);
      }
      const { stdout } = await stackwell(["merge", "run.jsonl", "--partial", "--json"], { cwd });
      assert.equal(JSON.parse(stdout).agents[0].games, 1);
    }),
);

Deno.test(
  "the first release's games of maxout are read, but not mixed with today's",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      copyAt30Hz("results_v1_networks.jsonl", `${cwd}/run.jsonl`);
      const { stderr } = await run("bench --out run.jsonl --resume", cwd);
      assert.match(stderr, /another version of the agent maxout/);
      const { stdout } = await stackwell(["merge", "run.jsonl", "--partial", "--json"], { cwd });
      assert.equal(JSON.parse(stdout).agents[1].score.mean, 1340);
    }),
);

Deno.test(
  "the first release's games of ace are continued only on boards where it still plays alike",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const resume = (sample: string) => {
        copyAt30Hz(sample, `${cwd}/${sample}`);
        return run(`bench --out ${sample} --resume`, cwd);
      };
      assert.equal(JSON.parse((await resume("results_v1_ace.jsonl")).stdout).complete, true);
      const { code, stderr } = await resume("results_v1_tall_ace.jsonl");
      assert.match(
        stderr,
        /another version of the agent ace, which another release .* differently/,
      );
      assert.equal(code, 2);
    }),
);

Deno.test(
  "a stored run resumes with options that a new run is refused",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const runs = {
        "results_v2_capped_sprint.jsonl": "--agent lee --mode sprint --max-lines 4",
        "results_v1_cut_effort.jsonl": "--agent ace --max-lines 4 --effort 9",
      };
      for (const [sample, options] of Object.entries(runs)) {
        const resume = `bench --games 2 --out ${sample} --resume`;
        assert.equal((await run(`${resume} ${options}`, cwd)).code, 2);
        for (const line of [resume, `${resume} ${options} --think 5`]) {
          Deno.copyFileSync(`${ROOT}tests/fixtures/${sample}`, `${cwd}/${sample}`);
          const { stdout, stderr } = await run(line, cwd);
          assert.ok(stdout, stderr);
          assert.partialDeepStrictEqual(JSON.parse(stdout), { complete: true, games: 2 });
        }
      }
    }),
);

Deno.test(
  "a checkpoint resumes by a command with an option that had no effect",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const sample = `${ROOT}tests/fixtures/checkpoint_v1.json`;
      const { command } = JSON.parse(Deno.readTextFileSync(sample));
      const line = `${command.replace("stackwell ", "")} --test-games 0 --hz 12 --resume`;
      assert.match((await run(line, cwd)).stderr, /^stackwell: --hz is for .* research\n$/);
      Deno.copyFileSync(sample, `${cwd}/weights.json.checkpoint`);
      const { code, stderr } = await run(line, cwd);
      assert.match(stderr, /--hz is for .*; the run goes on without it/);
      assert.equal(code, 0);
    }),
);
