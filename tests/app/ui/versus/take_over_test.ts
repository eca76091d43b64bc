import assert from "node:assert/strict";
import { LADDER } from "../../../../app/player/ladder.ts";
import { agentOn } from "../../../../app/ui/versus/plan.ts";
import { agentsFor, standInFor } from "../../../../app/ui/versus/take_over.ts";
import { Match, scripted } from "../../../../engine/match.ts";
import { VERSUS } from "../../../../engine/modes/versus.ts";
import { parseFrames } from "../../../../engine/notation.ts";
import { modern } from "../../../../engine/rules/builtin.ts";

function standIn(name: string) {
  const match = new Match({ rules: modern, mode: VERSUS });
  match.players = ["You", name];
  for (const seat of match.seats) seat.controller = scripted(parseFrames("H .*19 H .*19 H .*19"));
  while (match.step());
  return standInFor(match);
}

Deno.test("a replay's opponent comes back as its rung, or as a built-in agent at its pace", () => {
  assert.deepEqual(standIn(LADDER[2].name), agentOn(LADDER[2]));
  assert.deepEqual([standIn("bcts").agent, standIn("bcts").pps], ["bcts", 3]);
});

Deno.test("no other name in a replay is loaded", () => {
  assert.ok(!agentsFor(modern).includes("maxout"));
  for (const name of ["exec:true", "./mine.ts", "maxout", "constructor"]) {
    assert.equal(standIn(name).agent, undefined);
  }
});
