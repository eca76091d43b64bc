import assert from "node:assert/strict";
import { type Agent, DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { playGame } from "../../../agents/play_game.ts";
import { BUILT_IN_AGENTS } from "../../../agents/registry.ts";
import { turnOf } from "../../../agents/turn.ts";
import { emptyBoard, withRows } from "../../../engine/board.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { classic, modern, nes, research } from "../../../engine/rules/builtin.ts";

const { load } = BUILT_IN_AGENTS.ace;
const RUBBLE = [0b1111011111, 0b0111111111, 0b1111111011, 0b1101111111, 0b1111101111];
const WELL = RUBBLE.map((row) => row & ~1);

/** A game that starts in trouble, where the search has work to do and a tall board's window rises. */
function troubled(height: number, game: number, pattern = RUBBLE) {
  const rows = Array.from({ length: Math.floor(height * 0.6) }, (_, y) => pattern[y % 5]);
  const board = withRows(emptyBoard(height), rows);
  return new TurnGame({ rules: { ...research, height }, game, board });
}

const standing = (game: TurnGame) => [game.board.rows, game.placed, game.clears, game.over];

Deno.test("bulk play, choose, rate and plain code all make the same moves", async () => {
  for (const [effort, pieces] of [[0, 150], [1, 40], [2, 5]]) {
    const [fast, plain] = await Promise.all([load({ effort }), load({ effort, simd: false })]);
    for (const [height, pattern] of [[5], [10], [16], [20, WELL]] as [number, number[]?][]) {
      const [sprinted, slow, chosen] = [0, 0, 0].map(() => troubled(height, effort, pattern));
      await fast.playBulk!(sprinted, pieces, Infinity);
      await plain.playBulk!(slow, pieces, Infinity);
      while (chosen.placed < pieces && !chosen.end) {
        const turn = turnOf(chosen);
        const ratings = await fast.rate!(turn);
        const choice = await fast.choose(turn);
        assert.equal(choice, turn.placements[ratings.indexOf(Math.max(...ratings))]);
        chosen.place(choice);
      }
      assert.deepEqual(standing(sprinted), standing(chosen));
      assert.deepEqual(standing(slow), standing(chosen));
    }
  }
});

Deno.test("bulk play stops at the line cap", async () => {
  const game = troubled(20, 0);
  await (await load()).playBulk!(game, Infinity, 500);
  assert.ok(game.lines >= 500 && game.lines < 504);
});

Deno.test("it digs a tall board out, also where a well runs under its window", async () => {
  const ace = await load({ effort: 0 });
  for (const pattern of [RUBBLE, WELL]) {
    const game = troubled(20, 1, pattern);
    await ace.playBulk!(game, 400, Infinity);
    assert.ok(game.placed === 400 && game.board.rows.length < 7);
  }
});

Deno.test("the reasons add up to the rating, and blame the holes for a bad move", async () => {
  const ace = await load();
  const turn = turnOf(new TurnGame({ rules: research, pieces: ["L"] }))!;
  const ratings = await ace.rate!(turn);
  const blamed: number[] = [];
  for (const [i, placement] of turn.placements.entries()) {
    const reasons = await ace.explain!(turn, placement);
    const total = reasons.reduce((sum, { contribution }) => sum + contribution, 0);
    assert.ok(Math.abs(total - ratings[i]) < 1e-9);
    const [holes, rows] = ["holes", "rows"].map((key) => reasons.find(({ name }) => name === key)!);
    blamed[holes.value] = holes.contribution + rows.contribution;
  }
  assert.ok(blamed[2] < blamed[0]);
});

Deno.test("it outlives dt10 by far", async () => {
  const rules = { ...research, height: 10 };
  const deaths = async (agent: Agent) => {
    let count = 0;
    for (let game = 0; game < 20; game++) {
      const { end } = await playGame(agent, { rules, game }, { ...DEFAULT_LIMITS, maxLines: 5000 });
      if (end === "over") count++;
    }
    return count;
  };
  assert.ok(await deaths(await load({ effort: 0 })) <= 3);
  assert.ok(await deaths(await BUILT_IN_AGENTS.dt10.load()) >= 8);
});

Deno.test("it plays under frame rules", async () => {
  for (const rules of [classic, nes, modern]) {
    const { end } = await playGame(await load(), { rules }, { ...DEFAULT_LIMITS, maxLines: 20 });
    assert.equal(end, "capped");
  }
});
