import assert from "node:assert/strict";
import { dirname } from "node:path";
import { playDuel } from "../../agents/play_duel.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { modern } from "../../engine/rules/builtin.ts";
import { needsProcesses } from "../support/needs.ts";
import {
  denoArguments,
  inScratch,
  ROOT,
  stackwell,
  startStackwell,
  untilWritten,
} from "../support/stackwell.ts";

/** Runs a command in `cwd` with `--json`, and expects this exit code. One worker is the cheapest. */
async function json(cwd: string, line: string, code = 0) {
  const workers = /^merge|--workers/.test(line) ? [] : ["--workers", "1"];
  const output = await stackwell([...line.split(" "), ...workers, "--json"], { cwd });
  assert.equal(output.code, code, output.stderr);
  return JSON.parse(output.stdout);
}

function put(path: string, text: string) {
  Deno.mkdirSync(dirname(path), { recursive: true });
  Deno.writeTextFileSync(path, text, { mode: 0o755 });
}

const linesOf = (path: string) => Deno.readTextFileSync(path).trim().split("\n");
const scenario = (name: string, body: (cwd: string) => Promise<void>) =>
  Deno.test(name, needsProcesses, () => inScratch(body));

scenario("a tournament has one signature for any workers, and for merged shards", async (cwd) => {
  const run = "bench --versus --agent lee,random,random --games 6 --seed 3";
  const whole = await json(cwd, `${run} --workers 1 --csv all.csv`);
  for (const shard of [1, 2]) {
    await json(cwd, `${run} --workers 2 --shard ${shard}/2 --out ${shard}`);
  }
  const merged = await json(cwd, "merge 2 1");
  assert.deepEqual([merged.signature, merged.duels], [whole.signature, whole.duels]);
  const [{ winsA }, , { share }] = whole.duels;
  assert.deepEqual([winsA, share, whole.agents[0].rank, whole.agents[1].rank], [6, 0.5, 1, 2]);

  const { command, pieces } = whole.agents[1].worst;
  const [, a, b, game] = /--agent (\w+) --agent (\w+) --seed 3 --game (\d+)/.exec(command)!;
  const [first, second] = await Promise.all([a, b].map((name) => BUILT_IN_AGENTS[name].load()));
  const { sides } = await playDuel([first, second], { rules: modern, seed: 3, game: Number(game) });
  assert.equal(sides[0].pieces, pieces);
});

scenario("a program that exits forfeits its duels, with its last words", async (cwd) => {
  put(`${cwd}/bot`, "#!/bin/sh\nread line; echo 'no GPU' >&2; exit 4");
  const run = "bench --versus --agent bot=exec:./bot --agent random --games 2";
  const { agents: [bot], duels: [{ winsB }] } = await json(cwd, run, 1);
  assert.deepEqual([bot.failed, bot.msPerMove, bot.rank, winsB], [2, null, null, 2]);
  assert.match(bot.cause, /against random, move 1: .*code 4: no GPU/);
});

scenario("a class is ranked by its names, whatever some of its agents do", async (cwd) => {
  put(`${cwd}/in/ann/weights.json`, Deno.readTextFileSync(`${ROOT}agents/weights/lee.json`));
  put(`${cwd}/in/bob/agent.ts`, "export default { choose: (turn) => turn.placements[0] };");
  put(`${cwd}/in/cy/agent.ts`, "export default {");
  put(`${cwd}/in/dee's $(bot)/bot.sh`, "#!/bin/sh\ncat words.txt >&2; exit 3");
  put(`${cwd}/in/dee's $(bot)/words.txt`, "read from my folder\n");
  put(`${cwd}/in/eve.json`, Deno.readTextFileSync(`${ROOT}agents/maxout/weights.json`));
  const run = "bench --agents in --games 8 --workers 2 --out run --resume";
  const { agents } = await json(cwd, run, 1);
  assert.deepEqual(agents.map(({ name, rank, status }: never) => [name, rank, status]), [
    ["ann", 1, "ok"],
    ["bob", 2, "ok"],
    ["dee's $(bot)", null, "failed"],
    ["cy", null, "unloadable"],
    ["eve", null, "unloadable"],
  ]);
  assert.match(agents[2].cause, /read from my folder/);
  assert.match(agents[4].cause, /cannot play "research"/);

  put(`${cwd}/in/cy/agent.ts`, "export default { choose: (turn) => turn.placements.at(-1) };");
  for (const name of ["dee's $(bot)", "eve.json"]) {
    Deno.removeSync(`${cwd}/in/${name}`, { recursive: true });
  }
  assert.deepEqual((await json(cwd, run)).agents.map(({ games }: never) => games), [8, 8, 8]);
});

/** A module that plays its first placement, after a wait. */
const sleeper = (ms: number) =>
  `export default { async choose({ placements }) {
    await new Promise((resolve) => setTimeout(resolve, ${ms}));
    return placements[0];
  } };`;

scenario("a slow agent is stopped inside its game, and one that lasts long is not", async (cwd) => {
  put(`${cwd}/class/sleepy.ts`, sleeper(300));
  // That is 0.1 ms a move, hundreds of times what dt10 needs.
  const run = "bench --agents class --agent dt10 --height 20 --max-lines 200000 --games 1 --seed 1";
  const { agents: [dt10, sleepy] } = await json(cwd, `${run} --budget 0.01 --out run`, 1);
  assert.deepEqual([dt10.status, dt10.rank, sleepy.status, sleepy.games], ["ok", 1, "slow", 0]);
  assert.ok(dt10.msPerMove * dt10.pieces > 10);
  assert.match((await json(cwd, "merge run", 1)).agents[1].cause, /allows 100 µs a move/);
});

scenario("dying early does not hide a slow agent, even from a resumed run", async (cwd) => {
  put(`${cwd}/sleepy.ts`, sleeper(200));
  const run = "bench --agent ./sleepy.ts --height 20 --games 1 --out run --resume --budget";
  for (const [budget, status] of [[4, "slow"], [4, "slow"], [5000, "ok"]]) {
    const { agents: [sleepy] } = await json(cwd, `${run} ${budget}`, status === "ok" ? 0 : 1);
    assert.equal(sleepy.status, status);
  }
});

scenario("--game plays that game of the run, alone or in both seats", async (cwd) => {
  for (const game of ["--height 6", "--versus"]) {
    const run = `bench --agent lee,random ${game} --force`;
    await json(cwd, `${run} --games 8 --moves all`);
    const one = await json(cwd, `${run} --game 3 --moves one`);
    const wanted = linesOf(`${cwd}/all`).filter((line) => JSON.parse(line).game === 3);
    assert.deepEqual(linesOf(`${cwd}/one`).sort(), wanted.sort());
    assert.deepEqual([one.game, one.shard, one.complete], [3, null, true]);
    assert.match(one.command, / --game 3 --seed 1 /);
    const ends = wanted.flatMap((line) => JSON.parse(line).end ?? []).sort();
    assert.deepEqual(ends, game === "--versus" ? ["over", "over", "won", "won"] : ["over", "over"]);
  }
});

scenario("Ctrl-C marks the moves of an unfinished game as stopped", async (cwd) => {
  const run = "bench --agent dt20 --height 20 --max-lines none --games 1 --moves moves";
  const child = startStackwell(run.split(" "), { cwd });
  await untilWritten(`${cwd}/moves`);
  child.kill("SIGINT");
  await child.stdin.close();
  assert.equal((await child.output()).code, 130);
  assert.deepEqual(linesOf(`${cwd}/moves`).flatMap((l) => JSON.parse(l).end ?? []), ["stopped"]);
});

scenario("Ctrl-C marks the moves of an agent that no longer answers", async (cwd) => {
  put(
    `${cwd}/stuck.ts`,
    `let moves = 0;
    export default { choose({ placements }) {
      if (++moves > 3) { console.error("stuck"); for (;;); }
      return placements[0];
    } };`,
  );
  const run = "bench --agent ./stuck.ts --games 1 --move-timeout 600000 --moves moves";
  const child = startStackwell(run.split(" "), { cwd });
  const reader = child.stderr.getReader();
  await reader.read();
  reader.releaseLock();
  child.kill("SIGINT");
  await child.stdin.close();
  assert.equal((await child.output()).code, 130);
  const ends = linesOf(`${cwd}/moves`).map((line) => JSON.parse(line).end);
  assert.deepEqual(ends, [null, null, "stopped"]);
});

scenario("--moves that no disk could hold is refused after the first games", async (cwd) => {
  const run = "bench --agent dt20 --height 20 --max-lines none --games 20000000 --workers 1";
  const { code, stderr } = await stackwell([...run.split(" "), "--moves", "moves"], { cwd });
  assert.equal(code, 1);
  assert.match(stderr, /--moves moves would take about [\d.]+ [GT]B, but its disk has room for/);
});

scenario("the release's run grows, and plays only what it lacks", async (cwd) => {
  const old = linesOf(`${ROOT}tests/fixtures/results_v1.jsonl`);
  put(`${cwd}/run`, `${old.join("\n")}\n`);
  await json(cwd, "bench --out run --resume --games 6");
  const run = "bench --agent dt10,lee,random --games 9 --max-lines 100";
  const grown = await json(cwd, `${run} --out run --resume`);
  assert.equal(grown.signature, (await json(cwd, run)).signature);
  const times = linesOf(`${cwd}/run`).slice(1).map((line) => JSON.parse(line).ms);
  assert.equal(times.length, 27);
  assert.ok(old.slice(1).every((line) => times.includes(JSON.parse(line).ms)));
});

scenario("--moves has every decision, and changes no game", async (cwd) => {
  for (const game of ["--height 6", "--rules modern --max-lines 4"]) {
    const run = `bench --agent lee,random --games 3 --workers 2 ${game}`;
    const { signature, agents: [lee, random] } = await json(cwd, `${run} --moves moves --force`);
    assert.equal(signature, (await json(cwd, run)).signature);
    const moves = linesOf(`${cwd}/moves`).map((line) => JSON.parse(line));
    const own = moves.filter(({ agent }) => agent === "lee");
    assert.deepEqual([own.length, moves.length], [lee.pieces, lee.pieces + random.pieces]);
    assert.equal(own.reduce((sum, { reward }) => sum + reward, 0) / 3, lee.score.mean);
    assert.ok(own.every(({ ratings, choice }) => ratings[choice] === Math.max(...ratings)));
    const promised = JSON.parse(Deno.readTextFileSync(`${ROOT}tests/fixtures/outputs/move-1.json`));
    assert.deepEqual(Object.keys(promised).filter((field) => !(field in own[0])), []);
    assert.equal(moves.filter(({ end }) => end !== null).length, 6);
  }
});

scenario("a full disk leaves the old CSV whole, and the report is still written", async (cwd) => {
  put(`${cwd}/old.csv`, "precious");
  const run = "bench --agent random --games 20000 --csv old.csv --report r.html --force";
  // A limit on the size of files fails a write as a full disk does.
  const script = `trap '' XFSZ; ulimit -f 600; exec "$@"`;
  const args = ["-c", script, "sh", Deno.execPath(), ...denoArguments(run.split(" "))];
  const output = await new Deno.Command("sh", { args, cwd, env: { INIT_CWD: cwd } }).output();
  assert.equal(output.code, 1);
  assert.match(new TextDecoder().decode(output.stderr), /^stackwell: cannot write old.csv: /m);
  assert.match(new TextDecoder().decode(output.stdout), /Signature/);
  assert.deepEqual([...Deno.readDirSync(cwd)].map(({ name }) => name).sort(), [
    "old.csv",
    "r.html",
  ]);
  assert.equal(Deno.readTextFileSync(`${cwd}/old.csv`), "precious");
  assert.match(Deno.readTextFileSync(`${cwd}/r.html`), /<\/html>/);
});

scenario("a long run says so without a terminal", async (cwd) => {
  put(`${cwd}/sleepy.ts`, sleeper(10));
  const run = "bench --agent ./sleepy.ts --games 5000 --workers 1";
  const child = startStackwell(run.split(" "), { cwd });
  const reader = child.stderr.getReader();
  const notice = new TextDecoder().decode((await reader.read()).value);
  child.kill("SIGTERM");
  reader.releaseLock();
  await child.stdin.close();
  await child.output();
  assert.match(notice, /^stackwell: this is a long run, with about [\d.]+ (h|min) left\n/);
});

scenario("a mode is played to its goal, stored, and shown by watch", async (cwd) => {
  const run = "bench --mode sprint:6 --agent lee,random --games 4 --out run --csv csv";
  const { agents: [lee, random], mode, signature } = await json(cwd, run);
  assert.deepEqual([mode, lee.goal.finished, random.goal.time], ["sprint:6", 4, null]);
  assert.ok(lee.goal.time.min > 0 && lee.app >= 0);
  assert.match(lee.worst.command, /^stackwell watch .* --mode sprint:6 --rules modern$/);
  assert.match(linesOf(`${cwd}/csv`)[1], /^lee,0,goal,.*,modern,20,1,sprint:6,\d+,\d+,,,10$/);
  assert.equal((await json(cwd, "bench --out run --resume")).signature, signature);
});

scenario("a rule file narrows the pieces, in the kernel as in plain code", async (cwd) => {
  put(`${cwd}/sz.yaml`, "extends: research\npieces: [z, s]\n");
  const run = "bench --rules sz.yaml --agent dt10 --games 3";
  const { signature, rules } = await json(cwd, `${run} --out run`);
  assert.equal((await json(cwd, `${run} --no-simd --moves moves`)).signature, signature);
  assert.deepEqual((await json(cwd, "merge run")).rules, rules);
  const dealt = new Set(linesOf(`${cwd}/moves`).map((line) => JSON.parse(line).piece));
  assert.deepEqual([...dealt].sort(), ["S", "Z"]);
});
