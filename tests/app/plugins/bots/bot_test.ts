import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { playGame } from "../../../../agents/play_game.ts";
import { gameStart, turnOf } from "../../../../agents/turn.ts";
import type { LoadedAgent, LoadOptions } from "../../../../app/plugins/load.ts";
import { classic, modern } from "../../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../../engine/turn_game.ts";
import { needsProcesses } from "../../../support/needs.ts";
import { inScratch, stackwell, startStackwell } from "../../../support/stackwell.ts";
import { untilGone, withAgent } from "../support.ts";

const SCRIPT = fileURLToPath(new URL("../../../support/tbp_bot.ts", import.meta.url));
const command = (quirk = "") => `"${Deno.execPath()}" run --no-config "${SCRIPT}" ${quirk}`;

function withBot(
  quirk: string,
  body: (bot: LoadedAgent, log: string[]) => Promise<void>,
  options: LoadOptions = {},
) {
  return withAgent(`tbp:${command(quirk)}`, body, { thinkMs: 0, ...options });
}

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
  silence: /^gave no answer in 1500 ms .*; its last words: I give up$/,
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
      withBot(quirk, async (bot) => {
        const [first, second] = [await play(bot), await play(bot)];
        assert.match(first.error!, cause);
        assert.equal(second.pieces, first.pieces, "a fresh process gets as far");
      }, { moveTimeoutMs: quirk === "silence" ? 1500 : 60_000 }),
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
  const spec = `tbp:(while :; do :; done) & echo $! >&2; exec ${command()}`;
  return withAgent(spec, async (bot, log) => {
    await bot.start!(gameStart({ rules: modern }, DEFAULT_LIMITS));
    await bot.cpuMs!();
    await bot.choose(turnOf(new TurnGame({ rules: modern })));
    await new Promise((resolve) => setTimeout(resolve, 100));
    const used = await bot.cpuMs!();
    await new Promise((resolve) => setTimeout(resolve, 400));
    assert.ok(used > 0);
    assert.equal(await bot.cpuMs!(), used);
    await bot.close();
    await untilGone(log[0]);
  }, { thinkMs: 400 });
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
  const agent = `tbp:echo $$ >&2; exec ${command()} 2>/dev/null`;
  const options = ["--rules", "modern", "--board", "XXXX__XXXX", "--piece", "O", "--think", "1000"];
  const run = startStackwell(["analyze", "--agent", agent, ...options]);
  const errors = run.stderr.getReader();
  const pid = new TextDecoder().decode((await errors.read()).value).trim();
  run.kill("SIGSTOP");
  try {
    const look = new Deno.Command("ps", { args: ["-o", "stat=", "-p", pid] });
    for (let tries = 0; !new TextDecoder().decode((await look.output()).stdout).includes("T");) {
      assert.ok(++tries < 300, "the bot still runs");
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  } finally {
    run.kill("SIGCONT");
  }
  await Promise.all([new Response(run.stdout).text(), run.stdin.close()]);
  assert.equal((await run.status).code, 0);
  await errors.cancel();
});
