import assert from "node:assert/strict";
import { CpuMeter, parsePsLine, parseStatLine } from "../../../../app/plugins/child/cpu_time.ts";
import { needsProcesses } from "../../../support/needs.ts";
import { ANSWER, play, sampleTurn, shellAgent, withAgent, withFiles } from "../support.ts";

Deno.test("a process's time is read from Linux's and from macOS's form", () => {
  const stat = "71 (a) b) S 1 70 70 0 -1 4194304 90 0 0 0 120 3 40 1 20 0 1 0 5000";
  assert.deepEqual(parseStatLine(stat), { group: 70, ms: 1640 });
  assert.deepEqual(parsePsLine("  70  12:03.25"), { group: 70, ms: 723_250 });
});

/** User time and system time are each counted in steps of 10 ms. */
const ROUNDING_MS = 20;

const BURN = `const usedSince = (from) => {
  const { user, system } = process.cpuUsage(from);
  return (user + system) / 1000;
};
const burn = (ms) => {
  for (const from = process.cpuUsage(); usedSince(from) < ms;);
};`;

Deno.test("a meter adds up what each group uses after the first look at it", async () => {
  const used: Record<number, number> = { 1: 400, 2: 70 };
  const meter = new CpuMeter((group) => Promise.resolve(used[group]));
  await meter.look(1);
  used[1] += 100;
  await meter.look(1);
  meter.addWait(5000);
  assert.equal(meter.ms, 100, "neither start-up nor waiting counts");
  used[1] = 0;
  await meter.look(1);
  await meter.look(2);
  used[2] += 30;
  await meter.look(2);
  assert.equal(meter.ms, 130, "it does not fall when a process has gone");
});

Deno.test("a module's CPU time counts its work, and not its loading", needsProcesses, () => {
  // The module reads its own CPU clock, so the bounds hold on a machine of any speed.
  const source = `${BURN} burn(100);
  const loaded = process.cpuUsage();
  export default {
    start: () => burn(100),
    choose: (turn) => turn.placements[0],
    rate: (turn) => turn.placements.map(() => usedSince(loaded)),
  };`;
  return withFiles(
    { "mine.js": source },
    (folder) =>
      withAgent(`${folder}/mine.js`, async (agent) => {
        const before = await agent.cpuMs!();
        await play(agent);
        const used = await agent.cpuMs!() - before;
        const [sinceLoading] = await agent.rate!(sampleTurn());
        assert.ok(used >= 100 - ROUNDING_MS, `${used} ms`);
        assert.ok(used <= sinceLoading + ROUNDING_MS, `${used} of ${sinceLoading} ms`);
      }),
  );
});

Deno.test("a program's CPU time counts its children, and outlasts it", needsProcesses, () => {
  const burn = `"${Deno.execPath()}" eval '${BURN} burn(100)'`;
  const spec = shellAgent(`[ $((n += 1)) = 2 ] && ${burn}; ${ANSWER}`, "exit 0");
  return withAgent(spec, async (agent) => {
    assert.equal(await agent.cpuMs!(), 0);
    for (const game of [0, 1]) await play(agent, game);
    assert.ok(await agent.cpuMs!() >= 2 * (100 - ROUNDING_MS));
  });
});
