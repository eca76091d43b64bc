import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { playGame } from "../../../../agents/play_game.ts";
import { gameStart, turnOf } from "../../../../agents/turn.ts";
import { botAgent } from "../../../../app/plugins/bots/bot.ts";
import { byTimer } from "../../../../app/plugins/child/deadline.ts";
import type { LoadedAgent } from "../../../../app/plugins/load.ts";
import { type ProgramSpec, resolveAgent } from "../../../../app/plugins/spec.ts";
import { classic, modern } from "../../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../../engine/turn_game.ts";
import { needsProcesses } from "../../../support/needs.ts";
import { inScratch, stackwell, startStackwell } from "../../../support/stackwell.ts";
import { untilGone, untilState, withAgent } from "../support.ts";

const SCRIPT = fileURLToPath(new URL("../../../support/tbp_bot.ts", import.meta.url));
const command = (quirk = "") => `"${Deno.execPath()}" run --no-config "${SCRIPT}" ${quirk}`;

/**
 * Runs `body` with a bot whose clock stands still: a wait or a time limit of so many milliseconds
 * ends only once `mayPass` says so. By default, waits end at once and time limits never.
 */
async function withBot(
  quirk: string,
  body: (bot: LoadedAgent, log: string[]) => Promise<void>,
  mayPass = (ms: number, _log: string[]) => isWait(ms),
  before = "",
) {
  const log: string[] = [];
  const bot = await botAgent(resolveAgent(`tbp:${before}${command(quirk)}`) as ProgramSpec, {
    thinkMs: 0,
    moveTimeoutMs: 60_000,
    onStderr: (line) => log.push(line),
    repeat: (step, ms) => byTimer(() => mayPass(ms, log) && step(), 1),
  });
  try {
    await body(bot, log);
  } finally {
    await bot.close();
  }
}

/** Thinking, a second chance, and the wait for a lagging log. */
const isWait = (ms: number) => [0, 500, 50].includes(ms);

const play = (bot: LoadedAgent, maxLines = 8, game = 0) =>
  playGame(bot, { rules: modern, game }, { ...DEFAULT_LIMITS, maxLines });

const count = (log: string[], type: string) => log.filter((line) => line === type).length;

Deno.test(
  "a bot keeps its search through a game",
  needsProcesses,
  () =>
    withBot("", async (bot, log) => {
      const games = [await play(bot, 8, 0), await play(bot, 8, 1)];
      await bot.close();
      assert.equal(bot.name, "Dropper");
      assert.deepEqual(games.map(({ end }) => end), ["capped", "capped"]);
      assert.deepEqual(["rules", "start", "stop"].map((type) => count(log, type)), [1, 2, 2]);
      assert.equal(count(log, "play"), games[0].pieces + games[1].pieces - 2);
      assert.equal(log[log.indexOf("play") - 1], "new_piece");
      assert.equal(log.at(-1), "quit");
    }),
);

Deno.test(
  "a bot starts afresh when its move was not played, and copes with a spent hold",
  needsProcesses,
  () =>
    withBot("", async (bot, log) => {
      const game = new TurnGame({ rules: modern });
      await bot.start!(gameStart(game.setup, DEFAULT_LIMITS));
      for (let move = 0; move < 6; move++) {
        const placements = game.placements().filter(({ useHold }) => !useHold);
        const advice = await bot.choose({ ...turnOf(game), placements });
        assert.ok(placements.includes(advice));
        game.place(placements.find((other) => other !== advice)!);
      }
      await bot.close();
      assert.deepEqual([count(log, "start"), count(log, "play")], [6, 0]);
    }),
);

const FAULTS = {
  exit: /^exited with code 3: I give up$/,
  silence: /^gave no answer in 60000 ms .*; its last words: I give up$/,
  nonsense: /^printed "hmm" in place of the message "suggestion"; its last words: I give up$/,
  illegal: /^suggested only illegal moves, such as .*"y":15.*I give up$/,
  empty: /^suggested no move/,
  refusal: /^refused to play: "unsupported_rules"/,
};

for (const [quirk, cause] of Object.entries(FAULTS)) {
  Deno.test(
    `a bot's fault fails its game: ${quirk}`,
    needsProcesses,
    () =>
      withBot(quirk, async (bot, log) => {
        const first = await play(bot);
        log.length = 0;
        const second = await play(bot);
        assert.match(first.error!, cause);
        assert.equal(second.pieces, first.pieces, "a fresh process gets as far");
      }, (ms, log) => {
        const hasSpoken = quirk === "refusal" || log.includes("I give up");
        return ms === 0 || hasSpoken && (isWait(ms) || quirk === "silence");
      }),
  );
}

Deno.test(
  "a bot that never says its name fails each game",
  needsProcesses,
  () =>
    withAgent("tbp:echo no weights >&2; exit 1", async (bot) => {
      assert.equal((await play(bot)).error, "exited with code 1: no weights");
      assert.equal((await play(bot)).error, "exited with code 1: no weights");
    }),
);

Deno.test(
  "a bot with no move yet is asked again",
  needsProcesses,
  () => withBot("slow", async (bot) => assert.equal((await play(bot, 1)).end, "capped")),
);

Deno.test(
  "a bot's name stays text, and rules that it cannot know are refused",
  needsProcesses,
  () =>
    withBot("name", async (bot) => {
      assert.equal(bot.name, "<b>\ufffd[2J");
      const refusal = { name: "InputError", message: /cannot play "classic": it needs .*hold/ };
      await assert.rejects(playGame(bot, { rules: classic }), refusal);
    }),
);

Deno.test("a bot runs only on its own turns, and ends when closed", needsProcesses, () => {
  let hasThought = false;
  const helper = "sleep 900 & echo $! >&2; exec ";
  return withBot(
    "",
    async (bot, log) => {
      await bot.start!(gameStart({ rules: modern }, DEFAULT_LIMITS));
      const choice = bot.choose(turnOf(new TurnGame({ rules: modern })));
      while (!log.includes("start")) await new Promise((resolve) => setTimeout(resolve, 5));
      await untilState(log[0], /^[RS]/);
      hasThought = true;
      await choice;
      await untilState(log[0], /^T/);
      await bot.close();
      await untilGone(log[0]);
    },
    (ms) => hasThought && isWait(ms),
    helper,
  );
});

Deno.test("agents check passes a bot, under the rules that it plays", needsProcesses, async () => {
  const args = ["agents", "check", `tbp:${command()} 2>/dev/null`, "--think", "0"];
  const { stdout, code } = await stackwell(args);
  assert.match(stdout, /skip {2}plays classic[^]*passed every check/);
  assert.equal(code, 0);
});

Deno.test(
  "a run with bots resumes only with the same --think",
  needsProcesses,
  () =>
    inScratch(async (cwd) => {
      const bench = (...more: string[]) =>
        stackwell([
          ...[
            "bench",
            "--agent",
            `tbp:${command()} 2>/dev/null`,
            "--games",
            "1",
            "--max-lines",
            "1",
          ],
          ...["--out", "run.jsonl", ...more],
        ], { cwd });
      assert.match(
        (await bench("--rules", "research")).stderr,
        /^stackwell: .*cannot play "research"/,
      );
      const { stdout } = await bench("--think", "1", "--json");
      assert.equal(JSON.parse(stdout).agents[0].name, "Dropper");
      const resumed = await bench("--rules", "modern", "--think", "2", "--resume");
      assert.match(resumed.stderr, /think 1, not 2/);
    }),
);

Deno.test("a bot coaches a player", needsProcesses, () =>
  inScratch(async (folder) => {
    const env = { XDG_DATA_HOME: folder, XDG_CONFIG_HOME: folder };
    const args = ["play", "--text", "--agent", `tbp:${command()}`];
    const { stdout, stderr } = await stackwell(args, { env, stdin: "hint\n" });
    assert.match(stdout, /^Try: .*drop$/m);
    assert.match(stderr, /^suggest$/m);
  }));

Deno.test(
  "in a tournament a faulty bot forfeits, and the run goes on",
  needsProcesses,
  async () => {
    const agents = ["--agent", `good=tbp:${command()}`, "--agent", `bad=tbp:${command("exit")}`];
    const options = ["--games", "2", "--think", "0", "--workers", "1", "--json"];
    const { stdout, code } = await stackwell(["bench", "--versus", ...agents, ...options]);
    const [good, bad] = ["good", "bad"]
      .map((name) =>
        JSON.parse(stdout).agents.find((agent: { name: string }) => agent.name === name)
      );
    assert.deepEqual([good.wins, bad.failed, code], [2, 2, 1]);
    assert.match(stdout, /exited with code 3: I give up/);
  },
);

Deno.test("a thinking bot is suspended with us, and goes on after", needsProcesses, async () => {
  const agent = `tbp:echo $$ >&2; exec ${command()}`;
  const options = ["--rules", "modern", "--board", "XXXX__XXXX", "--piece", "O"];
  const run = startStackwell(["analyze", "--agent", agent, ...options, "--think", "60000"]);
  const errors = run.stderr.pipeThrough(new TextDecoderStream()).getReader();
  let log = "";
  while (!log.includes("start")) log += (await errors.read()).value ?? assert.fail(log);
  const [pid] = log.split("\n");
  try {
    run.kill("SIGSTOP");
    await untilState(pid, /^T/);
    run.kill("SIGCONT");
    await untilState(pid, /^[RS]/);
  } finally {
    run.kill("SIGKILL");
  }
  await Promise.all([run.stdout.cancel(), run.stdin.close(), errors.cancel(), run.status]);
  await untilGone(pid);
});
