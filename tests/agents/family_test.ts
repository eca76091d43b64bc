import assert from "node:assert/strict";
import { builtInAgent } from "../../agents/built_in.ts";
import { createAgent, defaultCap, type Family } from "../../agents/family.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { agentFactsOf, resolveAgent } from "../../app/plugins/spec.ts";
import { nes, research } from "../../engine/rules/builtin.ts";

Deno.test("a run is capped only where its agents could play for hours", async () => {
  const cases: [object, string[], number | null][] = [
    [{}, ["dt10", "lookahead"], null],
    [{ height: 8 }, ["ace"], null],
    [{}, ["dt10", "ace"], 100_000],
    [{ height: 15 }, ["lee"], 100_000],
    [{ height: 11 }, ["ace", "lee+1"], 10_000],
    [{ previews: 1 }, [], 10_000],
    [nes, ["ace", "lookahead"], 230],
  ];
  for (const [change, names, cap] of cases) {
    const players = await Promise.all(names.map(resolveAgent).map(agentFactsOf));
    assert.equal(defaultCap({ ...research, height: 10, ...change }, players), cap, `${names}`);
  }
});

Deno.test("an agent gets an effort only within its family's range", async () => {
  const effortUnder = async (efforts: Family["efforts"], effort: number) => {
    const create: Family["create"] = (_name, _model, options) => ({
      name: `${options.effort}`,
      choose: (turn) => turn.placements[0],
    });
    return (await createAgent({ agents: {}, efforts, create }, "a", undefined, { effort })).name;
  };
  assert.equal(await effortUnder({ max: 5 }, 5), "5");
  assert.equal(await effortUnder(undefined, 5), "undefined");
  for (const effort of [6, -1, 0.5]) {
    await assert.rejects(effortUnder({ max: 5 }, effort), /a's effort must be from 0 to 5/);
  }
});

Deno.test("the library takes NAME+N for a linear agent only", async () => {
  assert.equal((await builtInAgent("bcts+1")).name, "bcts+1");
  assert.equal((await BUILT_IN_AGENTS.lookahead.load()).name, "lookahead");
  await assert.rejects(builtInAgent("ace+1"), /takes no \+1/);
  await assert.rejects(builtInAgent("bcts+4"), /looks too far ahead/);
  await assert.rejects(builtInAgent("nobody+1"), /unknown agent/);
});
