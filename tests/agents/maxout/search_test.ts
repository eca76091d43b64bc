import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { weightsOf } from "../../../agents/maxout/kernel.ts";
import { ODDS, PIECES } from "../../../agents/maxout/ply.ts";
import { columnsOf } from "../../../agents/maxout/rater.ts";
import { Expectimax, ROOT_SLOT } from "../../../agents/maxout/search.ts";
import { simdKernel as kernel } from "../../../agents/maxout/simd_kernel.ts";
import { StageTable } from "../../../agents/maxout/stage.ts";
import shipped from "../../../agents/maxout/weights.json" with { type: "json" };
import { emptyBoardFor } from "../../../engine/create.ts";
import { parseBoard } from "../../../engine/notation.ts";
import { nes } from "../../../engine/rules/builtin.ts";

const T = 0;

/** A search at a T's turn. Chances from 1% up are all the same to the network. */
function searchWith(misdrop: number): Expectimax {
  kernel.network.install(weightsOf(shipped));
  kernel.slots.set(columnsOf(parseBoard(Array(6).fill("#########."), emptyBoardFor(nes))));
  const stage = new StageTable(nes, { ...DEFAULT_LIMITS, misdrop }, true).stageAt(18, 0);
  const search = new Expectimax(kernel);
  search.root.expand(ROOT_SLOT, T, stage);
  return search;
}

Deno.test("a position's loss grows evenly with the chance of a misdrop", () => {
  const [low, middle, high] = [0.01, 0.02, 0.03].map((chance) =>
    searchWith(chance).root.expectedLoss(ODDS[T])
  );
  assert.ok(middle > low);
  assert.ok(Math.abs(high - middle - (middle - low)) < 1e-9);
});

Deno.test("the search counts the misdrops of every piece that it places", () => {
  const best = (chance: number, next: number, depth: number) =>
    Math.min(...searchWith(chance).losses(next, depth));
  const [none, one, two] = [0, 1, 2].map((depth) => {
    let added = 0;
    for (let next = 0; next < PIECES; next++) {
      added += best(0.05, next, depth) - best(0.01, next, depth);
    }
    return added;
  });
  assert.ok(none === 0 && one > 0 && two > 1.3 * one, `${[none, one, two]}`);
});
