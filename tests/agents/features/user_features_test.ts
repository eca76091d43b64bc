import * as fc from "fast-check";
import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { Afterstate } from "../../../agents/features/afterstate.ts";
import { FEATURE_NAMES, featuresOf } from "../../../agents/features/features.ts";
import { type Features, UserFeatures } from "../../../agents/features/user_features.ts";
import { Evaluator } from "../../../agents/linear/evaluator.ts";
import { linearAgent, linearPlayer, lookaheadAgent } from "../../../agents/linear/linear.ts";
import { playGame } from "../../../agents/play_game.ts";
import { turnOf } from "../../../agents/turn.ts";
import { emptyBoard } from "../../../engine/board.ts";
import { parseBoard } from "../../../engine/notation.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { boardAfter } from "../../../engine/placement.ts";
import { dropPlacements } from "../../../engine/research/drops.ts";
import { classic, research } from "../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { boards, weightSets } from "../../support/linear.ts";

const rules = { ...research, height: 8 };
const board = parseBoard([".#........", "##.##....#", "#.###..###"], emptyBoard(8));
const turn = turnOf(new TurnGame({ rules, board, pieces: ["O"] }));

Deno.test("a feature sees the board after the move, and every built-in feature", () => {
  for (const placement of turn.placements) {
    const after = boardAfter(board, placement);
    const heights = [...Array(10).keys()]
      .map((x) => after.rows.findLastIndex((row) => row >> x & 1) + 1);
    const seen: unknown[] = [];
    const features: Features = {
      spoiler: ({ heights, rows }) => heights.fill(9)[0] + rows.fill(1).length + heights.push(1),
      witness: (view) =>
        seen.push(
          [[...view.heights], [...view.rows], view.height],
          Object.fromEntries(FEATURE_NAMES.map((name) => [name, view[name]])),
        ),
    };
    linearAgent("a", { spoiler: 1, witness: 1 }, { features }).explain(turn, placement);
    assert.deepEqual(seen, [[heights, after.rows, 8], featuresOf(board, placement)]);
  }
});

Deno.test("copies of built-in features play the built-in ones' games, however played", async () => {
  const shared = { rowTransitions: -2, columnTransitions: -2, holes: -8, cumulativeWells: -2 };
  const features: Features<"low" | "eroded" | "rough"> = {
    low: ({ landingHeight }) => landingHeight,
    eroded: ({ erodedCells }) => erodedCells,
    rough: ({ heights }) =>
      heights.slice(1).reduce((sum, h, x) => sum + Math.abs(h - heights[x]), 0),
  };
  const cases = [[rules, 0, 150], [rules, 1, 8], [{ ...rules, previews: 1 }, 1, 15], [
    classic,
    0,
    8,
  ]] as const;
  for (const [rules, lookahead, maxLines] of cases) {
    const play = async (agent: ReturnType<typeof linearAgent>, inBulk: boolean) => {
      const player = inBulk ? agent : { name: "", choose: agent.choose };
      return await playGame(player, { rules, seed: 3 }, { ...DEFAULT_LIMITS, maxLines });
    };
    const builtIn = { ...shared, landingHeight: -2, erodedCells: 2, bumpiness: -1 };
    const expected = await play(linearAgent("a", builtIn, { lookahead }), true);
    for (const [simd, inBulk] of [[true, true], [false, true], [true, false]]) {
      const weights = { ...shared, low: -2, eroded: 2, rough: -1 };
      const agent = linearAgent("a", weights, { features, lookahead, simd });
      assert.deepEqual(await play(agent, inBulk), expected);
    }
  }
});

Deno.test("property: the kernel and plain code show a feature the same drops", () => {
  return fc.assert(
    fc.property(weightSets, boards, fc.nat(6), (builtIn, board, piece) => {
      const [fast, plain] = [true, false].map((simd) => {
        const seen: unknown[] = [];
        const users = new UserFeatures({
          spy: ({ heights, rows, cleared }) => seen.push([[...heights], [...rows], cleared]) / 7,
        });
        const player = linearPlayer(new Evaluator({ ...builtIn, spy: 0.5 }, users), { simd });
        return [player.chooseDrop(new Afterstate().load(board), piece, []), seen];
      });
      assert.deepEqual(fast, plain);
    }),
    { seed: 1, numRuns: 200 },
  );
});

Deno.test("every read of the heights gives them, whatever the last call did to its copies", () => {
  const users = new UserFeatures({
    rude(after) {
      const reads = [after.heights, after.heights, after.heights];
      const sum = reads.flat().reduce((sum, height) => sum + height);
      for (const heights of reads) heights.fill(9).push(9);
      return sum;
    },
  });
  for (const placement of turn.placements) {
    const after = new Afterstate().place(new Afterstate().load(board), placement);
    assert.equal(users.measure(0, after), 3 * featuresOf(board, placement).aggregateHeight);
  }
});

Deno.test("an explanation adds up to the rating, with a user's terms", () => {
  const features: Features<"third"> = { third: ({ heights }) => heights[5] / 3 };
  const agent = linearAgent("a", { holes: -4, third: 0.00001 }, { features });
  const reasons = agent.explain(turn, turn.placements[5]);
  assert.deepEqual(reasons.map(({ name, value }) => [name, value]), [["holes", 1], [
    "third",
    2 / 3,
  ]]);
  const total = reasons[0].contribution + reasons[1].contribution;
  assert.ok(Math.abs(agent.rate(turn)[5] - total) < 1e-12 && total > -4);
});

Deno.test("lookaheadAgent rates by the mean of the seven pieces' best boards", () => {
  const expected = turn.placements.map((placement) => {
    const after = boardAfter(board, placement);
    const bests = PIECE_KINDS.map((kind) =>
      Math.max(
        ...dropPlacements(after, kind).map((each) => -1e6 * featuresOf(after, each).bumpiness),
      )
    );
    return Math.round(bests.reduce((sum, best) => sum + best) / 7);
  });
  const agent = lookaheadAgent("a", ({ bumpiness }) => -1e6 * bumpiness);
  assert.deepEqual(agent.rate(turn).map(Math.round), expected);
  assert.throws(() => lookaheadAgent("a", () => 0, { breadth: 0 }), /breadth must be at least 1/);
});

Deno.test("a value that is no finite number names the feature and the board", () => {
  const faults = [[NaN, "NaN"], [true, "true"], [undefined, "nothing"], [
    Promise.resolve(1),
    "a promise",
  ], [2e9, "2000000000"]];
  for (const [value, shown] of faults) {
    const agent = linearAgent("a", { odd: 1 }, { features: { odd: () => value as number } });
    const start = `on the board .#......../##.##OO..#/#.###OO###`.replaceAll("O", "#");
    assert.throws(
      () => agent.explain(turn, turn.placements[5]),
      (error: Error) =>
        error.message.startsWith(`${start} the feature "odd" returned ${shown}, not a finite`),
    );
  }
});

Deno.test("features need new names, and must be functions", () => {
  const zero = () => 0;
  const refusals: [unknown, RegExp][] = [
    [zero, /must map names to functions/],
    [[zero], /must map names to functions/],
    [null, /must map names to functions/],
    [{ a: 1 }, /"a" must be a function, not 1/],
    [{ Hole_Depth: zero }, /needs a new name: there is holeDepth/],
    [{ ab: zero, aB: zero }, /there is ab/],
    [{ "a b": zero }, /needs a name of a letter/],
    [{ constructor: zero }, /reserved/],
    [Object.fromEntries(Array.from({ length: 101 }, (_, i) => [`f${i}`, zero])), /limit of 100/],
  ];
  for (const [features, message] of refusals) {
    assert.throws(() => new UserFeatures(features as Features), { name: "InputError", message });
  }
});
