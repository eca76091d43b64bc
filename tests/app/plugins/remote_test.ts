import assert from "node:assert/strict";
import type { Agent } from "../../../agents/agent.ts";
import { agentInfo, proxyAgent, serveCall, valueOf } from "../../../app/plugins/calls.ts";
import { loadAgent } from "../../../app/plugins/load.ts";
import { InputError } from "../../../engine/errors.ts";
import { needsProcesses } from "../../support/needs.ts";
import { play, sampleTurn, withAgent, withFiles } from "./support.ts";

const turn = sampleTurn();

Deno.test(
  "an agent in a worker plays, rates and explains as it does here",
  needsProcesses,
  () =>
    withAgent("bcts", async (away) => {
      const here = await loadAgent("bcts");
      const [placement] = turn.placements;
      assert.deepEqual(await play(away), await play(here));
      assert.deepEqual(
        await Promise.all([away.rate!(turn), away.explain!(turn, placement)]),
        [here.rate!(turn), here.explain!(turn, placement)],
      );
      await away.close();
      await assert.rejects(async () => await away.choose(turn), { name: "AgentError" });
    }, { offThread: true }),
);

Deno.test(
  "a bad weights file is bad input in a worker too",
  needsProcesses,
  () =>
    withFiles(
      { "w.yaml": "weights: { hole: -1 }" },
      (folder) =>
        assert.rejects(loadAgent(`${folder}/w.yaml`, { offThread: true }), {
          name: "InputError",
          message: /holes/,
        }),
    ),
);

Deno.test("a stand-in passes on refusals, and rejects ill-formed opinions", async () => {
  const agent = {
    name: "odd",
    choose() {
      throw new InputError("plays nes only");
    },
    rate: () => [1, NaN],
    explain: () => [{ name: "holes" }],
  } as unknown as Agent;
  const proxy = proxyAgent(agentInfo(agent), (call) => serveCall(agent, call).then(valueOf));
  await assert.rejects(async () => await proxy.choose(turn), { name: "InputError" });
  await assert.rejects(async () => await proxy.rate!(turn), /a number for each of 9 placements/);
  await assert.rejects(async () => await proxy.explain!(turn, turn.placements[0]), /contribution/);
});
