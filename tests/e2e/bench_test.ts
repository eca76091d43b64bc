import assert from "node:assert/strict";
import { infoOf } from "../../app/formats/read.ts";
import { needsProcesses } from "../support/needs.ts";
import { inTerminal, needsPty } from "../support/pty.ts";
import { denoArguments, inScratch, ROOT, stackwell, startStackwell } from "../support/stackwell.ts";

const RUN = ["bench", "--agent", "lee,random", "--games", "600", "--seed", "7", "--json"];

async function summaryOf(args: string[], cwd: string) {
  const { code, stdout, stderr } = await stackwell(args, { cwd });
  assert.deepEqual([code, stderr], [0, ""]);
  return JSON.parse(stdout);
}

async function until(condition: () => boolean) {
  for (const deadline = Date.now() + 60_000; !condition();) {
    assert.ok(Date.now() < deadline, `time ran out waiting for ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}

/** Sends the signal as soon as the file has grown past `size`. */
async function stopAt(args: string[], cwd: string, size: number, signal: Deno.Signal) {
  const child = startStackwell([...args, "--out", "run.jsonl", "--resume"], { cwd });
  await until(() => (infoOf(`${cwd}/run.jsonl`)?.size ?? 0) > size);
  child.kill(signal);
  await child.stdin.close();
  return await child.output();
}

Deno.test(
  "the default agents load side by side, and play",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const { agents } = await summaryOf(
        ["bench", "--games", "1", "--workers", "2", "--json"],
        cwd,
      );
      assert.deepEqual(agents.map(({ games }: never) => games), [1, 1, 1, 1]);
    }),
);

Deno.test(
  "one signature for any workers, without SIMD, and after kills",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const { signature, agents } = await summaryOf([...RUN, "--workers", "1"], cwd);
      // The reference simulator's mean is 114.7, with a deviation of 100.
      assert.ok(Math.abs(agents[0].lines.mean - 114.7) < 3 * 100 / Math.sqrt(600));
      const plain = [...RUN, "--workers", "2", "--no-simd"];
      for (const size of [0, 20_000]) await stopAt(plain, cwd, size, "SIGKILL");
      const resumed = ["bench", "--out", "run.jsonl", "--resume", "--json", "--csv", "run.csv"];
      assert.equal((await summaryOf(resumed, cwd)).signature, signature);
      const lines = (name: string) => Deno.readTextFileSync(`${cwd}/${name}`).trim().split("\n");
      assert.deepEqual([lines("run.jsonl").length, lines("run.csv").length], [1201, 1201]);

      const again = await stackwell([...RUN, "--out", "run.jsonl"], { cwd });
      assert.deepEqual([again.code, again.stdout, lines("run.jsonl").length], [2, "", 1201]);
      assert.match(again.stderr, /^stackwell: --out run.jsonl: the file exists; add --resume.*\n$/);
    }),
);

const hasParallel = !needsProcesses.ignore &&
  new Deno.Command("sh", { args: ["-c", "parallel --version | grep GNU"] }).outputSync().success;

/** A shell recipe of the manual, for four games. */
function recipeFrom(start: string): string {
  const manual = Deno.readTextFileSync(`${ROOT}docs/bench.md`);
  const recipe = manual.split("```sh\n").find((block) => block.startsWith(start))!;
  return recipe.split("```")[0].replace(/--games \d+/, "--games 4");
}

/** Runs a script that may call `stackwell`. */
async function runRecipe(script: string, cwd: string): Promise<void> {
  const program = [Deno.execPath(), ...denoArguments([])].map((word) => `'${word}'`).join(" ");
  Deno.writeTextFileSync(`${cwd}/stackwell`, `#!/bin/sh\nexec ${program} "$@"`, { mode: 0o755 });
  const env = { PATH: `${cwd}:${Deno.env.get("PATH")}`, INIT_CWD: cwd, PARALLEL_HOME: cwd };
  const { code, stderr } = await new Deno.Command("sh", { args: ["-ec", script], cwd, env })
    .output();
  assert.equal(code, 0, new TextDecoder().decode(stderr));
}

const PLAIN_RUN = ["bench", "--agent", "bcts,dt10", "--games", "4", "--json"];

Deno.test(
  "the manual's GNU parallel recipe works",
  { ignore: !hasParallel },
  () =>
    inScratch(async (cwd) => {
      const recipe = recipeFrom("parallel ");
      await runRecipe(recipe, cwd);
      const report = Deno.readTextFileSync(`${cwd}/${/--report (\S+)/.exec(recipe)![1]}`);
      assert.ok(report.includes(`Signature ${(await summaryOf(PLAIN_RUN, cwd)).signature}`));
    }),
);

Deno.test("the manual's Slurm recipe works", needsProcesses, () =>
  inScratch(async (cwd) => {
    const recipe = recipeFrom("#!/bin/sh\n#SBATCH");
    const [, first, last, shards] = /--array=(\d+)-(\d+).*\$part\/(\d+)/s.exec(recipe)!.map(Number);
    assert.equal(last - first + 1, shards);
    const job = recipe.replace(`$part/${shards}`, "$part/2");
    for (const task of [first, first + 1]) {
      await runRecipe(`unset SLURM_CPUS_PER_TASK; SLURM_ARRAY_TASK_ID=${task}\n${job}`, cwd);
    }
    const merged = await summaryOf(["merge", "part-1.jsonl", "part-2.jsonl", "--json"], cwd);
    assert.equal(merged.signature, (await summaryOf(PLAIN_RUN, cwd)).signature);
  }));

Deno.test("progress and Ctrl-C work inside an endless game", needsPty, () => {
  const args = ["bench", "--agent", "dt20,random", "--height", "20", "--max-lines", "none"];
  return inTerminal([...args, "--games", "1", "--workers", "2"], { rows: 40 }, async (pty) => {
    await pty.waitFor(/1\/2 games.* one at [\d,]+ lines/);
    pty.tap("ctrl-c");
    assert.equal(await pty.exited(), 130);
    assert.match(pty.screen(), /^1 game for each agent[^]*^random +1 /m);
    assert.match(pty.screen(), /Left out: 1 game that dt20 was still playing/);
    assert.doesNotMatch(pty.screen(), /1\/2 games/);
  });
});

/** A program that plays the first placement, but does `fault` in the games that match `games`. */
function faulty(cwd: string, games: string, fault: string): string[] {
  Deno.writeTextFileSync(
    `${cwd}/agent.sh`,
    `while read -r line; do case "$line" in
      *'"game":'${games}[,}]*) bad=1 ;;
      *'"start"'*) bad= ;;
      *'"move"'*) if [ "$bad" ]; then ${fault}; else echo '{"placement":0}'; fi ;;
    esac; done`,
  );
  return ["bench", "--agent", "exec:sh agent.sh", "--workers", "1", "--json"];
}

Deno.test(
  "a fault loses one game; an agent that always fails drops out, and the others finish",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const once = await stackwell([...faulty(cwd, "2", "echo junk"), "--games", "5"], { cwd });
      const [{ games, failed }] = JSON.parse(once.stdout).agents;
      assert.deepEqual([once.code, games, failed], [1, 5, 1]);
      assert.match(once.stderr, /^stackwell: .*agent.sh failed in game 2, move 1: .*junk.*\n$/);

      const long = ["--agent", "random", "--games", "200", "--out", "run.jsonl", "--resume"];
      const always = await stackwell([...faulty(cwd, "*", "exit 3"), ...long], { cwd });
      const { agents: [bad, good], complete } = JSON.parse(always.stdout);
      assert.deepEqual([always.code, complete, bad.games, good.games], [1, false, 10, 200]);
      assert.deepEqual([bad.status, bad.rank, bad.msPerMove, good.rank], ["failed", null, null, 1]);
      assert.match(bad.cause, /code 3/);
      assert.match(always.stderr, /agent.sh is stopping early/);

      const { agents } = await summaryOf([...faulty(cwd, "none", ":"), ...long], cwd);
      assert.deepEqual([agents[0].games, agents[0].failed, agents[1].games], [200, 0, 200]);
    }),
);

Deno.test(
  "an agent that dies of the signal that stops the run has not failed",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const child = startStackwell(
        faulty(cwd, "1", "until [ -e stopped ]; do touch hung; sleep 0.01; done; kill $$"),
        { cwd },
      );
      await until(() => infoOf(`${cwd}/hung`) !== undefined);
      child.kill("SIGTERM");
      Deno.writeTextFileSync(`${cwd}/stopped`, "");
      await child.stdin.close();
      const { code, stdout } = await child.output();
      const { agents: [{ games, failed }] } = JSON.parse(new TextDecoder().decode(stdout));
      assert.deepEqual([code, games, failed], [130, 1, 0]);
    }),
);

Deno.test(
  "--force replaces nothing for a run that is refused",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      Deno.writeTextFileSync(`${cwd}/a.sh`, "precious");
      const cases = { "maxout": /cannot play/, "exec:sh a.sh": /same file as an input/ };
      for (const [agent, cause] of Object.entries(cases)) {
        const args = ["bench", "--agent", agent, "--workers", "1", "--out", "a.sh", "--force"];
        const { code, stderr } = await stackwell(args, { cwd });
        assert.deepEqual([code, Deno.readTextFileSync(`${cwd}/a.sh`)], [2, "precious"]);
        assert.match(stderr, cause);
      }
    }),
);

Deno.test(
  "an interrupt does not wait for an agent that hangs",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const args = [...faulty(cwd, "1", "touch hung; sleep 900"), "--move-timeout", "900000"];
      const child = startStackwell([...args, "--out", "run.jsonl", "--csv", "run.csv"], { cwd });
      await until(() => infoOf(`${cwd}/hung`) !== undefined);
      child.kill("SIGTERM");
      await child.stdin.close();
      const { code, stdout } = await child.output();
      const { agents, unfinished } = JSON.parse(new TextDecoder().decode(stdout));
      assert.deepEqual([code, agents[0].games, agents[0].failed, unfinished[0].games], [
        130,
        1,
        0,
        1,
      ]);
      assert.equal(infoOf(`${cwd}/run.csv`), undefined);

      const bare = await stackwell(["bench", "--out", "run.jsonl", "--resume"], { cwd });
      assert.equal(bare.code, 2);
      assert.match(bare.stderr, /repeat its options: stackwell bench --agent 'exec:sh agent.sh'/);
    }),
);
