import assert from "node:assert/strict";
import { type Agent, type BatchAgent, playDuel, playGame } from "../../agents/mod.ts";
import { modern, research } from "../../engine/rules/builtin.ts";

const last: Agent = { name: "last", choose: ({ placements }) => placements.at(-1)! };
const allLast: BatchAgent = {
  name: "last",
  chooseAll: (turns) => turns.map(({ placements }) => placements.at(-1)!),
};

Deno.test("an agent with chooseAll plays the games of one with choose", async () => {
  const [alone, duel] = [{ rules: research }, { rules: modern }];
  assert.deepEqual(await playGame(allLast, alone), await playGame(last, alone));
  assert.deepEqual(await playDuel([allLast, last], duel), await playDuel([last, last], duel));
});

Deno.test("chooseAll must answer each turn", async () => {
  const { error } = await playGame({ name: "mute", chooseAll: () => [] }, { rules: research });
  assert.equal(error, "chooseAll must give a list of 1, one for each turn, not 0 answers");
});
