import assert from "node:assert/strict";
import { parsePsLine, parseStatLine } from "../../../../app/plugins/child/cpu_time.ts";
import { needsProcesses } from "../../../support/needs.ts";
import { ANSWER, play, shellAgent, withAgent, withFiles } from "../support.ts";

Deno.test("a process's time is read from Linux's and from macOS's form", () => {
  const stat = "71 (a) b) S 1 70 70 0 -1 4194304 90 0 0 0 120 3 40 1 20 0 1 0 5000";
  assert.deepEqual(parseStatLine(stat), { group: 70, ms: 1640 });
  assert.deepEqual(parsePsLine("  70  12:03.25"), { group: 70, ms: 723_250 });
});

const BURN = `const burn = (ms) => {
  const from = process.cpuUsage();
  for (let used = 0; used < ms * 1000;) {
    const { user, system } = process.cpuUsage(from);
    used = user + system;
  }
};`;

Deno.test("a module's CPU time counts its work, not its loading or waiting", needsProcesses, () => {
  const source = `${BURN} burn(400); export default {
    start: () => new Promise((resolve) => setTimeout(resolve, 400, burn(100))),
    choose: (turn) => turn.placements[0],
  };`;
  return withFiles(
    { "mine.js": source },
    (folder) =>
      withAgent(`${folder}/mine.js`, async (agent) => {
        const before = await agent.cpuMs!();
        await play(agent);
        const used = await agent.cpuMs!() - before;
        assert.ok(used >= 80 && used < 400, `${used} ms`);
      }),
  );
});

Deno.test("a program's CPU time counts its children, and outlasts it", needsProcesses, () => {
  const burn = `"${Deno.execPath()}" eval '${BURN} burn(100)'`;
  const spec = shellAgent(`[ $((n += 1)) = 2 ] && ${burn}; ${ANSWER}`, "exit 0");
  return withAgent(spec, async (agent) => {
    assert.equal(await agent.cpuMs!(), 0);
    for (const game of [0, 1]) await play(agent, game);
    assert.ok(await agent.cpuMs!() >= 160);
  });
});
