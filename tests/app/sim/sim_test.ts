import assert from "node:assert/strict";
import { analyze } from "../../../app/sim/analyze.ts";
import { answerLine } from "../../../app/sim/answer_lines.ts";
import { simulate } from "../../../app/sim/sim.ts";
import { untimed } from "../../../engine/rules/untimed.ts";
import { modern, nes } from "../../../engine/rules/builtin.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { needs, needsProcesses } from "../../support/needs.ts";
import { stackwell } from "../../support/stackwell.ts";

const SIM =
  '{"id":"a","rules":"classic","level":3,"board":["####..####"],"pieces":"OT","inputs":"H"}';
const ANALYZE =
  '{"id":"b","rules":"modern","board":["###..#####"],"piece":"S","hold":"T","tapGap":3}';

Deno.test("sim reports the state after the inputs", async () => {
  assert.deepEqual(await answerLine(SIM, simulate), {
    id: "a",
    score: 36 + 160,
    lines: 1,
    level: 3,
    over: false,
    board: ["....##...."],
    locks: [1],
    piece: { kind: "T", cells: [[4, 0], [5, 0], [6, 0], [5, 1]] },
  });
});

Deno.test("sim takes whole rules, a seed, and an agent in place of inputs", async () => {
  const request = { rules: modern, seed: 1, agent: "dellacherie", maxLines: 4 };
  const { lines, placed, locks } = await simulate(request) as Record<string, never>;
  assert.ok(lines >= 4);
  assert.equal(placed, (locks as number[]).length);
});

Deno.test("a request takes a board in any form", async () => {
  const request = JSON.parse(SIM);
  const digits = "1111001111".padStart(200, "0");
  for (const board of [["XXXX__XXXX"], "1/####..####", digits, "v115@bhD8BeD8JeAgH"]) {
    assert.deepEqual(await simulate({ ...request, board }), await simulate(request));
  }
  const full = { rules: "research", piece: "O", board: ["##########"] };
  assert.deepEqual(await analyze(full), await analyze({ ...full, board: [] }));
});

Deno.test("a bad request is answered with its cause", async () => {
  const cases: [object, RegExp][] = [
    [{ inputs: "H . H ." }, /outlast the pieces, which end in frame 3/],
    [{ inputs: undefined }, /needs inputs or an agent/],
    [{ pieces: undefined }, /needs pieces/],
    [{ rules: "nez" }, /did you mean "nes"/],
    [{ levle: 1 }, /unknown key "levle"; did you mean "level"/],
    [{ level: 1.5 }, /level is 1.5; it must be a whole number from 0/],
    [{ rules: "nes", wallKick: true }, /wallKick is for classic rules, not for nes/],
    [{ hold: "T" }, /hold is for rules with hold, such as modern, not for classic/],
    [{ rules: "nes", startDelay: 1e12 }, /startDelay is 1000000000000; .* to 36000/],
    [{ board: ["###"] }, /^board: row 1, "###", has 3 squares/],
    [{ rules: "research", level: 0 }, /has no frames/],
  ];
  for (const [change, cause] of cases) {
    const line = JSON.stringify({ ...JSON.parse(SIM), ...change });
    assert.match((await answerLine(line, simulate) as { error: string }).error, cause);
  }
});

Deno.test("rules with a stopped clock take inputs, but no agent and no analysis", async () => {
  const rules = untimed(nes);
  const refusal = { name: "InputError", message: /^rules: gravity\[0\] is 1000000000/ };
  await assert.doesNotReject(simulate({ rules, pieces: "TO", inputs: "D*9" }));
  await assert.rejects(simulate({ rules, pieces: "TO", agent: "random" }), refusal);
  await assert.rejects(analyze({ rules, piece: "T" }), refusal);
});

Deno.test("a request cannot start a program", needs("read", "env"), async () => {
  for (const agent of ["exec:true", "exec:./nope", "tbp:nope"]) {
    const request = { rules: "research", seed: 1, agent };
    await assert.rejects(simulate(request), /a request never runs code/);
  }
});

Deno.test("a request that nests very deep is refused", async () => {
  for (const key of ["piece", "id"]) {
    const line = `{"rules":"nes","${key}":${"[".repeat(30_000)}${"]".repeat(30_000)}}`;
    assert.deepEqual(await answerLine(line, analyze), {
      id: null,
      error: "values nest over 32 deep",
    });
  }
});

Deno.test("analyze's inputs, given to sim, lock where it says", async () => {
  const position = { rules: "nes", level: 19, board: ["##........", "#...######"] };
  const { placements } = await analyze({ ...position, piece: "T" }) as Record<string, never[]>;
  assert.ok(placements.length > 30);
  for (const { inputs, cleared } of placements) {
    const result = await simulate({ ...position, pieces: "TOO", inputs: `${inputs} .*32` });
    const { lines, locks } = result as { lines: number; locks: number[] };
    assert.deepEqual([lines, locks.length], [cleared, 1]);
  }
});

Deno.test("mutated requests get an answer or our own error", needs("read", "env"), async () => {
  await fuzz(mutationsOf(SIM), (line) => answerLine(line, simulate));
  await fuzz(mutationsOf(ANALYZE), (line) => answerLine(line, analyze), 300);
});

Deno.test(
  "after a bad line the rest is answered, and the exit code is 2",
  needsProcesses,
  async () => {
    const { code, stdout, stderr } = await stackwell(["sim"], {
      stdin: `\ufeff${SIM}\r\n\r\n{oops\r\n${SIM}`,
    });
    const results = stdout.trim().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual([code, results.map(({ lines }) => lines)], [2, [1, undefined, 1]]);
    assert.match(stderr, /^stackwell: standard input:3: the line is not JSON.*\n$/);
  },
);

Deno.test("sim in a mode says whether the goal was reached, and when", async () => {
  const request = { rules: "modern", board: ["####..####"], pieces: "OTT", inputs: ". . H . H" };
  const ends = [];
  for (const mode of ["sprint:1", "Sprint:2"]) {
    const { goal, frames, over } = await simulate({ ...request, mode }) as Record<string, unknown>;
    ends.push([goal, frames, over]);
  }
  assert.deepEqual(ends, [[true, 3, false], [false, 5, false]]);
  await assert.rejects(simulate({ ...request, mode: "ultra:x" }), /seconds must be a whole number/);
  const agent = { rules: "modern", seed: 1, agent: "dellacherie" };
  await assert.rejects(simulate({ ...agent, mode: "zen" }), /needs pieces/);
});
