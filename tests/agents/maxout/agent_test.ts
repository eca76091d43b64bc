import assert from "node:assert/strict";
import { DEFAULT_LIMITS, type Limits } from "../../../agents/agent.ts";
import { defaultAgentFor } from "../../../agents/built_in.ts";
import { playGame } from "../../../agents/play_game.ts";
import { maxoutAgent } from "../../../agents/maxout/agent.ts";
import { BUILT_IN_AGENTS } from "../../../agents/registry.ts";
import { frameTurn, gameStart } from "../../../agents/turn.ts";
import { createGame, emptyBoardFor } from "../../../engine/create.ts";
import { InputError } from "../../../engine/errors.ts";
import { parseBoard, parsePieces } from "../../../engine/notation.ts";
import { Random } from "../../../engine/random.ts";
import { classic, modern, nes, research, uncapped } from "../../../engine/rules/builtin.ts";
import { roughBoard } from "./boards.ts";

const load = BUILT_IN_AGENTS.maxout.load;
const quick = await load({ effort: 1 });
const MATCH = { rules: uncapped(nes), level: 18, seed: 11 };
const capped = (maxLines: number, more: Partial<Limits> = {}) => ({
  ...DEFAULT_LIMITS,
  maxLines,
  ...more,
});

function turnOn(rows: string[], pieces: string) {
  const board = parseBoard(rows, emptyBoardFor(nes));
  void quick.start!(gameStart(MATCH, DEFAULT_LIMITS));
  return frameTurn(createGame({ ...MATCH, board, pieces: parsePieces(pieces) }), 3)!;
}

Deno.test("a whole match maxes out, and its buttons replay to the same score", async () => {
  const buttons: number[] = [];
  const outcome = await playGame(quick, MATCH, capped(230), {
    onFrame: (held) => buttons.push(held),
  });
  assert.ok(outcome.score > 999_999, `${outcome.score}`);

  const replay = createGame(MATCH);
  for (const held of buttons) replay.step(held);
  assert.deepEqual([replay.score, replay.lines], [outcome.score, outcome.lines]);
  const presses = [...buttons.keys()].filter((frame) => buttons[frame] !== 0);
  assert.ok(presses.every((frame, index) => index === 0 || frame - presses[index - 1] >= 3));
});

Deno.test("it plays the same game without SIMD, beside an agent with other weights", async () => {
  const limits = capped(8, { tapGap: 2, reaction: 18 });
  const plain = await playGame(await load({ effort: 1, simd: false }), MATCH, limits);
  const { tables } =
    (await import("../../../agents/maxout/weights.json", { with: { type: "json" } })).default;
  const other = await maxoutAgent("other", {
    kind: "maxout",
    tables: { rows: { ...tables.rows, scale: 0 } },
  });
  const beside = {
    ...quick,
    choose: (turn: Parameters<typeof quick.choose>[0]) => (other.choose(turn), quick.choose(turn)),
  };
  assert.deepEqual(await playGame(beside, MATCH, limits), plain);
});

for (
  const [title, setup, limits] of [
    ["a late preview", MATCH, capped(40, { tapGap: 2, reaction: 18 })],
    ["slow taps", { ...MATCH, level: 19 }, capped(40, { tapGap: 5 })],
    ["level 29", { ...MATCH, level: 29 }, capped(40, { tapGap: 2 })],
    ["misdrops", MATCH, capped(40, { misdrop: 0.02 })],
    ["no preview", { ...MATCH, rules: { ...nes, previews: 0 } }, capped(40)],
    ["classic", { rules: classic, seed: 11 }, capped(40)],
  ] as const
) {
  Deno.test(`it lasts and makes tetrises in most games with ${title}`, async () => {
    let good = 0;
    for (let game = 0; game < 5; game++) {
      const { end, clears } = await playGame(quick, { ...setup, game }, limits);
      if (end === "capped" && clears[3] >= 3) good++;
    }
    assert.ok(good >= 3, `${good} of 5`);
  });
}

Deno.test("it takes a tetris, and tucks a piece under a roof", async () => {
  const ready = turnOn(Array(8).fill("#########."), "ITO");
  assert.equal((await quick.choose(ready)).cleared, 4);
  const roofed = turnOn(["###.......", "##....###.", "#########."], "LOT");
  assert.ok((await quick.choose(roofed)).cells.some(([x, y]) => x === 2 && y === 18));
});

Deno.test("a tetris that leaves only one row is rated among the best moves", async () => {
  // From a game on a console, at ten taps a second.
  const board = parseBoard(["#...###...", ...Array(4).fill("#########.")], emptyBoardFor(nes));
  const setup = { ...MATCH, level: 22, lines: 168, board, pieces: parsePieces("IZO") };
  for (const tapGap of [4, 5, 6]) {
    await quick.start!(gameStart(setup, { ...DEFAULT_LIMITS, tapGap }));
    const turn = frameTurn(createGame(setup), tapGap)!;
    const ratings = await quick.rate!(turn);
    const tetris = turn.placements.findIndex(({ cleared }) => cleared === 4);
    assert.ok(Math.max(...ratings) - ratings[tetris] < 0.5, `a tap in ${tapGap} frames`);
  }
});

Deno.test("the best rating is the choice, and the reasons add up to a rating", async () => {
  const random = new Random(3);
  for (let effort = 0; effort <= 3; effort++) {
    const agent = await load({ effort });
    for (let trial = 0; trial < 16; trial++) {
      const setup = { ...MATCH, game: trial, board: roughBoard(random, 20), lines: 15 * trial };
      await agent.start!(gameStart(setup, capped(230, { reaction: 18 })));
      const turn = frameTurn(createGame(setup), 3, trial % 2);
      if (turn === undefined) continue;
      const ratings = await agent.rate!(turn);
      assert.ok(ratings.length === turn.placements.length && ratings.every(Number.isFinite));
      assert.equal(
        await agent.choose(turn),
        turn.placements[ratings.indexOf(Math.max(...ratings))],
      );
      const index = random.below(ratings.length);
      const reasons = await agent.explain!(turn, turn.placements[index]);
      const total = reasons.reduce((sum, { contribution }) => sum + contribution, 0);
      assert.ok(Math.abs(total - ratings[index]) < 1e-9);
    }
  }
});

Deno.test("the reasons name a hole and a burn", async () => {
  const turn = turnOn(["####..####"], "OTI");
  const reasonOf = async (left: number, name: string) => {
    const placement = turn.placements.find(({ cells }) => cells[0][0] === left)!;
    return (await quick.explain!(turn, placement)).find((reason) => reason.name === name)!;
  };
  const [holes, burn] = [await reasonOf(3, "holes"), await reasonOf(4, "burn")];
  assert.ok(holes.value === 1 && holes.contribution < 0);
  assert.ok(burn.value === 1 && burn.contribution < 0);
  assert.deepEqual(await reasonOf(0, "holes"), { name: "holes", value: 0, contribution: 0 });
});

Deno.test("other rules, a bad effort and a bad table are refused", async () => {
  for (const rules of [modern, research, { ...classic, hold: true }]) {
    await assert.rejects(
      playGame(quick, { rules }),
      (error) =>
        error instanceof InputError &&
        error.message.startsWith(`maxout cannot play "${rules.name}"`),
    );
  }
  await assert.rejects(load({ effort: 5 }), InputError);
  await assert.rejects(
    maxoutAgent("empty", { kind: "maxout", tables: {} }),
    /tables.rows is missing/,
  );
});

Deno.test("it is the default only where it can play", () => {
  assert.deepEqual([nes, classic].map(defaultAgentFor), ["maxout", "maxout"]);
  for (const rules of [modern, research, { ...classic, hold: true }]) {
    const name = defaultAgentFor(rules);
    assert.ok(name !== "maxout" && name in BUILT_IN_AGENTS);
  }
});
