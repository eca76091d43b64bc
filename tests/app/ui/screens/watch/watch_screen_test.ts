import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS } from "../../../../../agents/agent.ts";
import { playGame } from "../../../../../agents/play_game.ts";
import { randomAgent } from "../../../../../agents/random.ts";
import { newGame } from "../../../../../app/ui/screens/new_game.ts";
// The screen imports this late, which must take no real time here.
import "../../../../../app/ui/screens/watch/reasons.ts";
import { usualAgent } from "../../../../../app/ui/versus/take_over.ts";
import type { AgentPlan } from "../../../../../app/ui/session.ts";
import { verifyReplay } from "../../../../../engine/replay/replay.ts";
import { classic, modern, nes, research } from "../../../../../engine/rules/builtin.ts";
import type { Setup } from "../../../../../engine/setup.ts";
import { eventually, startScreens, testAgent } from "../../../../support/screens.ts";

function watch(setup: Setup, plan: Partial<AgentPlan> = {}, agent = testAgent) {
  const whole = { limits: DEFAULT_LIMITS, speed: 1, ...plan };
  const ui = startScreens((context) => context.screens.watch(setup, whole), { agent });
  ui.clock.costOfLooking = 0.01;
  const untilEnd = async () => {
    await ui.tap();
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
  assert.equal(ui.game.well.marks?.[0].kind, ui.game.well.piece?.kind);
  const labels = ui.game.panels![0].figures!.map(({ label }) => label);
  assert.deepEqual([labels.includes("holes"), labels.at(-1)], [true, "total"]);
});

Deno.test("under any rules the target is an outline, and the player's best is left out", async () => {
  for (const rules of [classic, research]) {
    const { ui } = watch({ rules, firstPieces: ["T"] });
    await ui.tap("-", "-", "-", "-", ".");
    assert.deepEqual(ui.game.well.marks?.map(({ role }) => role), ["advice"]);
    assert.ok(ui.game.figures.every(({ label }) => label !== "Best"));
  }
});

Deno.test("a built-in agent's move is explained in a sentence, beside its rates", async () => {
  const cases = [[classic, ["Tetris rate"]], [modern, ["PPS", "APM"]], [research, []]] as const;
  for (const [rules, rates] of cases) {
    const { ui } = watch(
      { rules, firstPieces: ["O"] },
      {},
      () => ({ ...testAgent(), name: "lee" }),
    );
    await ui.tap("-", "-", "-", "-", ".");
    const [{ title, text, figures }] = ui.game.panels!;
    assert.equal(title, "Why here");
    assert.match(String(text), /^It (holds and plays the ., )?makes no hole/);
    assert.deepEqual(figures!.map(({ label }) => label), rates);
  }
});

const SMALL = { rules: { ...research, height: 8 }, seed: 4 };

Deno.test("a research game is stepped back from its end, and reviewed", async () => {
  let ends = 0;
  const agent = () => ({ ...randomAgent(), rate: testAgent().rate, end: () => void ends++ });
  const { ui, untilEnd } = watch(SMALL, { speed: 64 }, agent);
  await untilEnd();
  const [pieces, { board }] = [ui.figure("Pieces"), ui.game.well];
  await ui.tap(",", ",");
  assert.deepEqual([ui.figure("Pieces"), ui.game.overlay], [pieces - 2, undefined]);
  assert.match(String(ui.game.panels![0].text), /^It /);
  await ui.tap(".", ".");
  assert.deepEqual([ui.game.well.board, ui.game.overlay?.title, ends], [board, "Game over", 1]);

  await ui.act("review");
  await eventually(ui, () => /^Accuracy/.test(String(ui.list.text?.[0])));
  assert.match(String(ui.list.text![0]), RegExp(`over ${pieces} moves`));
  assert.deepEqual(ui.rows.map(([label]) => label), [
    "Mistakes",
    "Every move",
    "The move that lost it",
  ]);
  const [, lost] = /^move (\d+) /.exec(ui.rows[2][1])!;
  await ui.tap("down", "down", "enter");
  assert.match(JSON.stringify(ui.seen.scene), RegExp(`Move ${lost} of ${pieces}`));
});

Deno.test("a watch starts at any move of the game that a benchmark plays", async () => {
  const limits = { ...DEFAULT_LIMITS, maxLines: 700 };
  for (const make of [testAgent, randomAgent, () => distant(testAgent())]) {
    const setup = { rules: research, seed: 2 };
    const { pieces, lines } = await playGame(make(), setup, limits);
    for (const from of [5, 1500, -3, -10_000, 99_999]) {
      const { ui, untilEnd } = watch(setup, { limits, from, speed: 0 }, make);
      await ui.tap();
      await eventually(ui, () => /^Single steps/.test(ui.game.status!));
      const first = from > 0 ? Math.min(from, pieces) - 1 : Math.max(pieces + from, 0);
      assert.deepEqual([ui.figure("Pieces"), ui.game.well.marks?.[0].cells.length], [first, 4]);
      for (let i = 0; i < 10; i++) ui.press("+");
      await untilEnd();
      assert.deepEqual([ui.figure("Pieces"), ui.figure("Lines")], [pieces, lines]);
    }
  }
});

Deno.test("so does one under rules with frames, even where the agent fails", async () => {
  const limits = { ...DEFAULT_LIMITS, maxLines: 8 };
  const setup = { rules: classic, seed: 2 };
  const { pieces, score } = await playGame(testAgent(), setup, limits);
  for (const from of [5, -3, -10_000, 99_999]) {
    const { ui, untilEnd } = watch(setup, { limits, from, speed: 0 });
    await eventually(ui, () => /^Single steps/.test(ui.game.status!));
    const dealt = ui.game.statistics!.reduce((all, { count }) => all + count, 0);
    assert.equal(dealt, from > 0 ? Math.min(from, pieces) : Math.max(pieces + from + 1, 1));
    await ui.tap(".");
    assert.equal(ui.game.well.marks?.length, 1);
    for (let i = 0; i < 10; i++) ui.press("+");
    assert.deepEqual([(await untilEnd()).title, ui.figure("Score")], ["Line cap reached", score]);
  }
  for (const rules of [classic, research]) {
    let moves = 0;
    const choose: Agent["choose"] = (turn) =>
      ++moves < 6 ? testAgent().choose(turn) : assert.fail("boom");
    const { untilEnd } = watch({ rules }, { from: -2, speed: 64 }, () => ({ name: "bad", choose }));
    assert.deepEqual([(await untilEnd()).text![0], moves], [
      "bad failed in game 0, move 6: boom",
      6,
    ]);
  }
});

Deno.test("a game is handed only to an agent that can play it", async () => {
  assert.equal(usualAgent({ agent: "maxout" }, nes), "maxout");
  const asked: unknown[] = [];
  const ui = startScreens((context) => {
    context.agents.load = (_, name) => (asked.push(name), Promise.reject(new Error("no file")));
    return newGame(context);
  }, { settings: { rules: "modern", agent: "maxout" } });
  await ui.tap("space", "tab", "enter");
  assert.deepEqual([asked, ui.game.overlay?.title], [[undefined], "The agent failed"]);
  await ui.tap("tab");
  assert.equal(ui.game.title, "Modern", "an agent that never moved gave no aid");
});

Deno.test("the speed goes from single steps to full", async () => {
  const { ui } = watch({ rules: research });
  await ui.tap("-", "-", "-", "-", "-");
  assert.match(ui.game.status!, /^Single steps/);
  await ui.clock.pass(1000);
  await ui.tap(".", ".", ".");
  assert.equal(ui.figure("Pieces"), 2);
  assert.equal(ui.game.well.marks?.[0].cells.length, 4);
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
