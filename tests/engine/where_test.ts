import assert from "node:assert/strict";
import { builtInAgent, DEFAULT_LIMITS, Environment, playDuel, playGame } from "../../agents/mod.ts";
import { modern, research } from "../../engine/mod.ts";

Deno.test("the library refuses the limits that the commands refuse", async () => {
  const agent = await builtInAgent("random");
  const sprint = { rules: modern, seed: 1, mode: { name: "sprint" } };
  const cases = [
    [{ rules: research, seed: 1 }, { tapGap: 5 }, /^tapGap is for rules with frames.*research$/],
    [{ rules: research, seed: 1 }, { misdrop: 0.1 }, /^misdrop is for rules with frames/],
    [{ rules: { ...modern, previews: 0 }, seed: 1 }, { reaction: 9 }, /with a preview$/],
    [sprint, { maxLines: 10 }, /^maxLines is for modes without a goal of lines, not for sprint$/],
  ] as const;
  for (const [setup, limits, message] of cases) {
    const error = { name: "InputError", message };
    await assert.rejects(playGame(agent, setup, { ...DEFAULT_LIMITS, ...limits }), error);
    assert.throws(() => new Environment(setup, { ...DEFAULT_LIMITS, ...limits }), error);
    assert.equal((await playGame(agent, setup, DEFAULT_LIMITS)).end, "over");
  }
  assert.throws(
    () => new Environment({ rules: modern }, { actions: "buttons", tapGap: 5 }),
    /tapGap is for placements, not for buttons/,
  );
});

Deno.test("the library refuses a level, an effort or a duel's cap that has no effect", async () => {
  const agents = [await builtInAgent("random"), await builtInAgent("random")] as const;
  await assert.rejects(
    playGame(agents[0], { rules: research, level: 5 }),
    /level is for rules with/,
  );
  await assert.rejects(builtInAgent("lee", { effort: 1 }), /agents that search, not for lee$/);
  await assert.rejects(builtInAgent("ace", { effort: 9 }), /from 0 to 2, not 9$/);
  await assert.rejects(
    playDuel(agents, { rules: modern }, { ...DEFAULT_LIMITS, maxLines: 5 }),
    /maxLines is for games alone, not for a duel$/,
  );
});
