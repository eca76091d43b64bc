import assert from "node:assert/strict";
import { DEFAULT_LIMITS, type GameStart } from "../../../agents/agent.ts";
import { builtInAgent } from "../../../agents/built_in.ts";
import { playDuel } from "../../../agents/play_duel.ts";
import { playGame, playTurn } from "../../../agents/play_game.ts";
import { rivalLearner } from "../../../agents/rival/learner.ts";
import { pressesFor } from "../../../agents/rival/presses.ts";
import { gameStart, turnAtPosition, turnOf } from "../../../agents/turn.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { parseBoard, parsePieces } from "../../../engine/notation.ts";
import { startingPosition } from "../../../engine/position.ts";
import { modern, nes } from "../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { hashOf } from "../../pins/pins.ts";

Deno.test("the kernel and plain code rate every move alike, through spins and garbage", async () => {
  const [fast, plain] = await Promise.all(
    [true, false].map((simd) => builtInAgent("rival", { simd, effort: 600 })),
  );
  const game = new TurnGame({ rules: modern, seed: 1, mode: { name: "versus" } });
  const spins = new Set<string | undefined>();
  while (game.placed < 40) {
    if (game.placed % 9 === 8) game.receive(game.placed === 17 ? 11 : 2);
    const turn = turnOf(game, game);
    assert.deepEqual(await fast.rate!(turn), await plain.rate!(turn));
    const choice = await fast.choose(turn);
    spins.add(choice.spin);
    game.place(choice);
  }
  assert.ok(spins.has("full"));
});

Deno.test("it holds for a T-spin double, and its reasons add up to its rating", async () => {
  const agent = await builtInAgent("rival");
  const board = parseBoard(["##........", "#...######", "##.#######"], emptyBoardFor(modern));
  const game = new TurnGame({ rules: modern, board, hold: "T", pieces: parsePieces("SZSZSZ") });
  const turn = turnOf(game);
  const choice = await agent.choose(turn);
  const total = (await agent.explain!(turn, choice)).reduce((sum, r) => sum + r.contribution, 0);
  assert.ok(Math.abs(total - Math.max(...await agent.rate!(turn))) < 1e-9);
  while (game.placed < 3) await playTurn(agent, game);
  assert.ok(game.attack >= 4);
});

Deno.test("it plays to the goal in a race, and for attack otherwise", async () => {
  const agent = await builtInAgent("rival", { effort: 1500 });
  const play = (name: string, amount: number) =>
    playGame(agent, { rules: modern, seed: 2, mode: { name, amount } });
  const [sprint, marathon, dig] = [
    await play("sprint", 40),
    await play("marathon", 40),
    await play("dig", 18),
  ];
  assert.ok(sprint.goal && sprint.pieces <= 104);
  assert.ok(dig.goal && dig.pieces < 70);
  assert.ok(marathon.attack! > 1.5 * sprint.attack!);
  await assert.rejects(playGame(agent, { rules: nes }), /rival cannot play "nes"/);
});

Deno.test("against the clock it plays four-wide, unless it is coaching", async () => {
  const agent = await builtInAgent("rival");
  const longestCombo = async (more: Partial<GameStart>) => {
    const setup = { rules: modern, seed: 2, mode: { name: "ultra" } };
    const game = new TurnGame(setup);
    await agent.start!({ ...gameStart(setup, DEFAULT_LIMITS), ...more });
    let longest = 0;
    while (game.placed < 60) {
      await playTurn(agent, game);
      longest = Math.max(longest, game.position.combo);
    }
    return longest;
  };
  assert.ok(await longestCombo({}) >= 14);
  assert.ok(await longestCombo({ coaching: true }) < 12);
});

Deno.test("it beats the best linear agent from either seat", async () => {
  const [rival, linear] = [
    await builtInAgent("rival", { effort: 600 }),
    await builtInAgent("lookahead"),
  ];
  assert.equal((await playDuel([rival, linear], { rules: modern })).winner, 0);
  assert.equal((await playDuel([linear, rival], { rules: modern })).winner, 1);
});

Deno.test("learning repeats itself, also from a copy of its state", async () => {
  const [first, second] = [0, 1].map(() => rivalLearner({ seed: 3, generations: 2 }, 1500));
  await first.step(0);
  for (const [name, view] of Object.entries(first.state)) {
    new Uint8Array(second.state[name].buffer).set(new Uint8Array(view.buffer));
  }
  assert.deepEqual(await first.step(1), await second.step(1));
  assert.deepEqual(first.model(), second.model());
  // A pin: a whole generation of `train` would take seconds.
  assert.equal(hashOf(first.model()), "5034b7ddf84d");
});

Deno.test("with no piece in sight, it does not count on another T", async () => {
  const agent = await builtInAgent("rival");
  const board = parseBoard(["##........", "#...######", "##.#######"], emptyBoardFor(modern));
  const turn = turnAtPosition(startingPosition({ rules: modern, board, pieces: ["T"] }), 3)!;
  const ratings = await agent.rate!(turn);
  const double = turn.placements.findIndex(({ cleared, spin }) => cleared === 2 && spin === "full");
  assert.ok(Math.max(...ratings) - ratings[double] < 0.4);
});

Deno.test("it counts a move's presses: shifts, hold, and the way under an overhang", () => {
  const board = parseBoard(["###.......", "..........", ".........."], emptyBoardFor(modern));
  const position = startingPosition({ rules: modern, board, pieces: ["O", "O"] });
  const square = (x: number, y: number, useHold = false) =>
    pressesFor(position, {
      cells: [0, 1, 2, 3].map((i) => [x + i % 2, y - 1 + (i >> 1)]),
      cleared: 0,
      useHold,
    });
  assert.deepEqual([square(4, 19), square(7, 19), square(7, 19, true)], [0, 3, 4]);
  assert.deepEqual([square(0, 16), square(0, 19)], [4, 4 + 20]);
});

Deno.test("it sprints faster than the best linear agent", async () => {
  const framesOf = async (name: string) => {
    const agent = await builtInAgent(name, name === "rival" ? { effort: 1500 } : {});
    return (await playGame(agent, { rules: modern, seed: 4, mode: { name: "sprint" } })).frames!;
  };
  assert.ok(await framesOf("rival") < await framesOf("lookahead"));
});
