import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS, type Turn } from "../../../../agents/agent.ts";
import { gameStart, turnOf } from "../../../../agents/turn.ts";
import { overlooking } from "../../../../app/ui/seats/oversight.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../../engine/turn_game.ts";

const TURN = turnOf(new TurnGame({ rules: modern }));
const prefersFirst: Agent = { name: "first", choose: ({ placements }: Turn) => placements[0] };

/** How far down the agent's own order each of many choices is. */
async function choices(chance: number, seed = 1) {
  const agent = overlooking(prefersFirst, chance);
  await agent.start?.(gameStart({ rules: modern, seed }, DEFAULT_LIMITS));
  const chosen = await Promise.all(Array.from({ length: 2000 }, () => agent.choose(TURN)));
  return chosen.map((placement) => TURN.placements.indexOf(placement));
}

Deno.test("an agent that overlooks its best move plays the next best", async () => {
  const places = await choices(0.4);
  for (const [place, expected] of [0.6, 0.24, 0.096].entries()) {
    const share = places.filter((other) => other === place).length / places.length;
    assert.ok(Math.abs(share - expected) < 0.03, `${share} for place ${place}`);
  }
});

Deno.test("the game's seed decides the oversights, and some move is always seen", async () => {
  assert.deepEqual(await choices(0.4), await choices(0.4));
  assert.notDeepEqual(await choices(0.4), await choices(0.4, 2));
  assert.deepEqual(new Set(await choices(1)), new Set([0]));
});
