import assert from "node:assert/strict";
import type { Agent, Turn } from "../../../../agents/agent.ts";
import { BUILT_IN_AGENTS } from "../../../../agents/registry.ts";
import { agentInfo, proxyAgent, serveCall, valueOf } from "../../../../app/plugins/calls.ts";
import { openingsOf, POSITIONS } from "../../../../app/plugins/check/positions.ts";
import { checkAgent } from "../../../../app/plugins/check/run.ts";
import { InputError } from "../../../../engine/errors.ts";
import { RULE_SETS } from "../../../../engine/rules/builtin.ts";
import { needs } from "../../../support/needs.ts";

const RULES = Object.values(RULE_SETS);
const first = (turn: Turn) => turn.placements[0];

/** The verdicts other than "passed". Each copy of the agent is reached as a module is. */
async function complaints(make: () => Partial<Agent> | Promise<Agent>) {
  const load = async () => {
    const agent = { name: "a", choose: first, ...await make() };
    const proxy = proxyAgent(
      agentInfo(agent),
      (call) => serveCall(agent, structuredClone(call)).then(valueOf),
    );
    return { ...proxy, close: () => Promise.resolve() };
  };
  const results = await Array.fromAsync(checkAgent(load, RULES));
  return results.filter(({ status }) => status !== "passed")
    .map(({ name, status, detail }) => `${status}: ${name}: ${detail}`);
}

Deno.test("the positions hold what their names say", () => {
  const turns = (name: string) =>
    RULES.flatMap((rules) => openingsOf(POSITIONS.find((p) => p.name.includes(name))!, rules))
      .map(({ turn }) => turn.placements);
  assert.ok(turns("single").some((placements) => placements.length === 1));
  assert.ok(turns("four rows").flat().some(({ cleared }) => cleared === 4));
  assert.ok(turns("ceiling").flat().some(({ cells }) => cells[0][1] < 0));
});

for (const [name, { load }] of Object.entries(BUILT_IN_AGENTS)) {
  Deno.test(`${name} passes every check`, needs("read"), async () => {
    const found = await complaints(() => load({ effort: 0 }));
    assert.deepEqual(found.filter((line) => line.startsWith("failed")), []);
  });
}

let moves = 0;
const FLAWS: Record<string, [Partial<Agent>, RegExp]> = {
  "needs a row on the board": [
    { choose: (turn) => turn.placements[turn.board[0].length % 1] },
    /^failed: plays on an empty board: under classic: threw TypeError.*\(piece T\)$/,
  ],
  "needs a second placement": [
    { choose: (turn) => turn.placements[turn.piece === "O" ? 1 : 0] },
    /failed: plays on a single placement: .*chose nothing.*\n####\.\.####/,
  ],
  "sorts the turn's own list": [
    { choose: (turn) => (turn.placements as []).reverse().at(0)! },
    /^failed: leaves the turn unchanged: .*copy a list before changing it/,
  ],
  "rates too few placements": [{ rate: () => [1] }, /^failed: rates every placement/],
  "remembers earlier games": [
    { choose: (turn) => turn.placements[moves++ % turn.placements.length] },
    /^failed: makes the same moves in the same game: .*at move \d+/,
  ],
  "refuses some rules": [{
    start({ rules }) {
      if (rules.step === "cartridge") throw new InputError("not those");
    },
  }, /^skipped: plays nes: not those\nskipped: plays pal: not those$/],
};

for (const [name, [agent, expected]] of Object.entries(FLAWS)) {
  Deno.test(`the checker reports an agent that ${name}`, async () => {
    assert.match((await complaints(() => agent)).join("\n"), expected);
  });
}
