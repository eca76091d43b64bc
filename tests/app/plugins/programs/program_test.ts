import assert from "node:assert/strict";
import { needsProcesses } from "../../../support/needs.ts";
import { startStackwell } from "../../../support/stackwell.ts";
import { ANSWER, play, sampleTurn, shellAgent, untilGone, withAgent } from "../support.ts";

const FAULTS = {
  "exit": ["echo 'Oops: bad' >&2; exit 3", /^exited with code 3: Oops: bad$/],
  "crash": ["kill -s KILL $$", /^was ended by SIGKILL/],
  "junk": ["echo thinking", /^printed "thinking" in place of an answer/],
  "illegal placement": [`echo '{"placement":99}'`, /^chose the illegal placement 99/],
  "flood of lines": [`yes '{"placement":0}'`, /^printed more lines than it was asked for/],
  "flood without line breaks": ["cat /dev/zero", /^flooded its output/],
} as const;

for (const [name, [misdeed, cause]] of Object.entries(FAULTS)) {
  Deno.test(`a program's ${name} fails that game only`, needsProcesses, async () => {
    const spec = shellAgent(`if [ $game = 1 ]; then ${misdeed}; else ${ANSWER}; fi`);
    await withAgent(spec, async (agent) => {
      assert.equal((await play(agent, 0)).end, "over");
      assert.match((await play(agent, 1)).error!, cause);
      assert.equal((await play(agent, 2)).end, "over");
    });
  });
}

Deno.test("a program that hangs is ended, with all that it started", needsProcesses, async () => {
  const spec = shellAgent(`sleep 600 & echo $! >&2; ${ANSWER}; read -r next; wait`);
  await withAgent(spec, async (agent, log) => {
    assert.match((await play(agent)).error!, /^gave no answer in \d+ ms/);
    await agent.close();
    await untilGone(log[0]);
  }, { moveTimeoutMs: 50 });
});

Deno.test("a program has as long to start as a module", needsProcesses, async () => {
  await withAgent(shellAgent(ANSWER).replace("exec:", "exec:sleep 4; "), async (agent) => {
    const turn = sampleTurn();
    assert.equal(await agent.choose(turn), turn.placements[0]);
  }, { moveTimeoutMs: 200 });
});

Deno.test("a program hears how each game ended, even the last", needsProcesses, async () => {
  const spec = shellAgent(`echo "{\\"placement\\":$((game * 99))}"`, 'echo "$line" >&2');
  await withAgent(spec, async (agent, log) => {
    for (const game of [1, 0]) await play(agent, game);
    await agent.close();
    assert.deepEqual(log.map((line) => JSON.parse(line).reason), ["failed", "over"]);
  });
});

Deno.test("a program may leave after each game", needsProcesses, async () => {
  await withAgent(shellAgent(ANSWER, "exit 0"), async (agent) => {
    for (const game of [0, 1, 2]) assert.equal((await play(agent, game)).end, "over");
  });
});

Deno.test("a program's log is made harmless, and cut if it floods", needsProcesses, async () => {
  const noise = String.raw`printf '\033[31mred\033[2J\r\n' >&2; seq 100000 >&2`;
  await withAgent(shellAgent(`${noise}; echo; ${ANSWER}`), async (agent, log) => {
    await agent.choose(sampleTurn());
    await agent.close();
    assert.equal(log[0], "red\ufffd[2J");
    assert.match(log.at(-1)!, /log is cut/);
    assert.ok(log.length < 30_000);
  });
});

Deno.test("closing an agent fails the move that it is pondering", needsProcesses, async () => {
  await withAgent("exec:exec sleep 600", async (agent) => {
    const move = assert.rejects(async () => await agent.choose(sampleTurn()), /closed/);
    await agent.close();
    await move;
  });
});

for (const signal of ["SIGINT", "SIGKILL"] as const) {
  Deno.test(`no child or grandchild outlives ${signal} to us`, needsProcesses, async () => {
    const spec = "exec:trap '' INT TERM HUP; sleep 600 & echo $$ $! >&2; wait";
    const run = startStackwell(["agents", "check", spec, "--move-timeout", "60000"]);
    const errors = run.stderr.getReader();
    const pids = new TextDecoder().decode((await errors.read()).value).trim().split(" ");
    run.kill(signal);
    await Promise.all([run.status, errors.cancel(), run.stdout.cancel(), run.stdin.close()]);
    assert.match(pids.join(), /^\d+,\d+$/);
    for (const pid of pids) await untilGone(pid);
  });
}
