import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS } from "../../../../../agents/agent.ts";
import { playGame } from "../../../../../agents/play_game.ts";
import { randomAgent } from "../../../../../agents/random.ts";
import type { AgentPlan } from "../../../../../app/ui/session.ts";
import { verifyReplay } from "../../../../../engine/replay/replay.ts";
import { classic, modern, nes, research } from "../../../../../engine/rules/builtin.ts";
import type { Setup } from "../../../../../engine/setup.ts";
import { startScreens, testAgent } from "../../../../support/screens.ts";

function watch(setup: Setup, plan: Partial<AgentPlan> = {}, agent = testAgent) {
  const whole = { limits: DEFAULT_LIMITS, speed: 1, ...plan };
  const ui = startScreens((context) => context.screens.watch(setup, whole), { agent });
  ui.clock.costOfLooking = 0.01;
  const untilEnd = async () => {
    while (ui.game.overlay === undefined) await ui.clock.pass(50);
    return ui.game.overlay;
  };
  return { ui, untilEnd };
}

/** The agent as it is from another thread. */
function distant(agent: Agent): Agent {
  return {
    name: agent.name,
    start: async (game) => await agent.start?.(game),
    choose: async (turn) => await agent.choose(turn),
    explain: async (turn, placement) => await agent.explain?.(turn, placement) ?? [],
  };
}

Deno.test("a watched game is the one that a benchmark plays", async () => {
  for (const rules of [classic, nes, modern, { ...research, height: 8 }]) {
    const hands = rules.step !== "placement" && { tapGap: 4, reaction: 5, misdrop: 0.1 };
    const limits = { ...DEFAULT_LIMITS, ...hands, maxLines: 12 };
    for (const agent of [testAgent, randomAgent]) {
      const setup = { rules, seed: 5, game: 3, level: rules.step === "placement" ? 0 : 9 };
      const { lines, score, pieces, end } = await playGame(agent(), setup, limits);
      const { ui, untilEnd } = watch(setup, { limits, speed: Infinity }, () => distant(agent()));
      assert.equal((await untilEnd()).title, end === "over" ? "Game over" : "Line cap reached");
      assert.equal(ui.figure("Lines"), lines);
      if (rules.step === "placement") assert.equal(ui.figure("Pieces"), pieces);
      else assert.equal(ui.figure("Score"), score);
    }
  }
});

Deno.test("an agent is asked once for each move, whatever happens while it thinks", async () => {
  for (const rules of [classic, research]) {
    let questions = 0;
    const choose = () => (questions++, new Promise<never>(() => {}));
    const { ui } = watch({ rules }, {}, () => ({ name: "slow", choose }));
    for (const key of ["+", "p", "p", ".", "+"]) await ui.tap(key), await ui.clock.pass(500);
    assert.equal(questions, 1);
  }
});

Deno.test("the target and the reasons for it are shown", async () => {
  const { ui } = watch({ rules: classic });
  await ui.clock.pass(20);
  assert.equal(ui.game.well.marks?.[0].role, "advice");
  const labels = ui.game.panels![0].figures!.map(({ label }) => label);
  assert.deepEqual([labels.includes("holes"), labels.at(-1)], [true, "total"]);
});

Deno.test("the speed goes from single steps to full", async () => {
  const { ui } = watch({ rules: research });
  await ui.tap("-", "-", "-", "-", "-");
  assert.match(ui.game.status!, /^Single steps/);
  await ui.clock.pass(1000);
  await ui.tap(".", ".", ".");
  assert.equal(ui.figure("Pieces"), 2);
  assert.equal(ui.game.well.piece?.cells.length, 4);
  for (let i = 0; i < 12; i++) ui.press("+");
  assert.match(ui.game.status!, /^Full speed/);
  await ui.tap("q");
});

Deno.test("a watched game is recorded under the agent's name, not to be continued", async () => {
  const { ui } = watch({ rules: classic });
  await ui.clock.pass(2000);
  await ui.tap("q");
  await ui.ended;
  const [{ replay, name, abandoned }] = ui.store.games;
  assert.ok(verifyReplay(replay).placed > 0);
  assert.deepEqual([name, replay.aided, abandoned, ui.seen.openAgents], ["tester", true, true, 0]);
});

Deno.test("the end of a watched game says why it could not be saved", async () => {
  const { ui, untilEnd } = watch({ rules: classic }, { speed: 64 }, randomAgent);
  ui.store.warning = "could not save";
  assert.equal((await untilEnd()).text?.at(-1), "Could not save");
});

Deno.test("Enter shows the seed's next game", async () => {
  const { ui, untilEnd } = watch({ rules: research, seed: 9, game: 4 }, { speed: 64 }, randomAgent);
  await untilEnd();
  await ui.tap("enter");
  assert.equal(ui.game.status, "Speed 64x, seed 9, game 5");
});

Deno.test("an agent that throws or picks no placement ends its game with the cause", async () => {
  const faults: [Agent["choose"], RegExp][] = [
    [() => assert.fail("\x1b[2Jboom"), /^bad failed in game 0, move 1: \ufffd\[2Jboom$/],
    [() => Promise.resolve({ cells: [], cleared: 0 }), /not one of turn.placements/],
  ];
  for (const rules of [classic, research]) {
    for (const [choose, message] of faults) {
      let told = "";
      const plan = { onFault: (fault: string) => told = fault };
      const overlay = await watch({ rules }, plan, () => ({ name: "bad", choose })).untilEnd();
      assert.deepEqual([overlay.title, overlay.text], ["The agent failed", [told]]);
      assert.match(told, message);
    }
  }
});
