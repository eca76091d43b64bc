import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playDrops } from "../../../../agents/bulk.ts";
import { Afterstate } from "../../../../agents/features/afterstate.ts";
import { simdDropper } from "../../../../agents/linear/kernel/simd_dropper.ts";
import { PlainDropper } from "../../../../agents/linear/dropper.ts";
import { Evaluator } from "../../../../agents/linear/evaluator.ts";
import { Lookahead } from "../../../../agents/linear/lookahead.ts";
import { emptyBoard, FULL_ROW, withRows } from "../../../../engine/board.ts";
import { Random } from "../../../../engine/random.ts";
import { boardsOfAnyWidth as boards, PUBLISHED, weightSets } from "../../../support/linear.ts";

type Board = ReturnType<typeof emptyBoard>;

function piecesOf(seed: number, length: number) {
  const random = new Random(seed);
  return Uint8Array.from({ length }, () => random.below(7));
}

function assertSamePlay(evaluator: Evaluator, board: Board, pieces: Uint8Array, lines = Infinity) {
  const [fast, plain] = [simdDropper(evaluator)!, new PlainDropper(evaluator)].map((dropper) => {
    const stretch = dropper.play(board, pieces, lines);
    return { ...stretch, rows: withRows(board, stretch.rows).rows };
  });
  assert.deepEqual(fast, plain);
  return fast;
}

Deno.test("the kernel finds the same best rating for any board, height and weights", async () => {
  const property = fc.property(weightSets, boards, (weights, board) => {
    const evaluator = new Evaluator(weights);
    const before = new Afterstate().load(board);
    for (let piece = 0; piece < 7; piece++) {
      const expected = new PlainDropper(evaluator).best(before, piece);
      assert.equal(simdDropper(evaluator)!.best(before, piece), expected);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 2000 });
});

Deno.test("the kernel makes the same moves, ties included, and stops at the same line", async () => {
  const caps = fc.oneof(fc.constant(Infinity), fc.integer({ min: -1, max: 9 }));
  const property = fc.property(weightSets, boards, fc.nat(), caps, (weights, board, seed, cap) => {
    assertSamePlay(new Evaluator(weights), board, piecesOf(seed, 60), cap);
  });
  await fc.assert(property, { seed: 2, numRuns: 2000 });
});

Deno.test("the kernel makes the moves of a two-piece search, where every line loses too", async () => {
  const property = fc.property(weightSets, boards, fc.nat(), (weights, board, seed) => {
    const evaluator = new Evaluator(weights);
    const search = new Lookahead(evaluator, new PlainDropper(evaluator), 1);
    const pieces = piecesOf(seed, 9);
    const [fast, plain] = [
      simdDropper(evaluator)!.playPairs!(board, pieces, 6)!,
      playDrops(board, 8, 6, (stack, i) => search.choose(stack, pieces[i], [pieces[i + 1]])),
    ].map((stretch) => ({ ...stretch, rows: withRows(board, stretch.rows).rows }));
    assert.deepEqual(fast, plain);
  });
  await fc.assert(property, { seed: 3, numRuns: 500 });
});

Deno.test("the kernel plays long stretches of each published agent's game", () => {
  for (const { weights } of PUBLISHED) {
    const { placed } = assertSamePlay(new Evaluator(weights), emptyBoard(20), piecesOf(3, 4096));
    assert.ok(placed > 500);
  }
});

Deno.test("agents that share the kernel do not disturb each other", () => {
  const droppers = PUBLISHED.map(({ weights }) => simdDropper(new Evaluator(weights))!);
  const playAll = (height: number) =>
    droppers.map((one) => one.play(emptyBoard(height), piecesOf(4, 99), 50));
  const first = playAll(20);
  playAll(5);
  assert.deepEqual(playAll(20), first);
  assert.notDeepEqual(first[0], first[1]);
});

Deno.test("boards that the kernel cannot hold are played all the same", () => {
  const evaluator = new Evaluator(PUBLISHED[1].weights);
  const odd = [
    withRows(emptyBoard(10), [FULL_ROW, 1, FULL_ROW]),
    withRows(emptyBoard(30), Array(24).fill(7)),
    withRows(emptyBoard(4, 2), [1, 1, 1, 1, 1]),
  ];
  for (const board of odd) assert.ok(assertSamePlay(evaluator, board, piecesOf(5, 30)).placed > 0);
});

Deno.test("the kernel declines a feature that it does not know", () => {
  const features = ["holes", "novel"];
  assert.equal(simdDropper({ features } as unknown as Evaluator), undefined);
});
