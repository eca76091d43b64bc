import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import * as layout from "../../../agents/maxout/layout.ts";
import { missCost } from "../../../agents/maxout/miss_cost.ts";
import {
  BASE_LOSS,
  BURN_LOSS,
  DISCOUNT,
  StageTable,
  stageToPlay,
} from "../../../agents/maxout/stage.ts";
import { classic, nes } from "../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";

const match = new StageTable(nes, { ...DEFAULT_LIMITS, maxLines: 230 });
const near = (a: number, b: number) => assert.ok(Math.abs(a - b) < 1e-9, `${a} is not ${b}`);

Deno.test("a burn loses what its lines would have earned in a tetris", () => {
  nes.points.forEach((points, index) => near(BURN_LOSS[index + 1], index + 1 - points / 300));
});

Deno.test("levels follow the rules' own step", () => {
  assert.equal(match.stageAt(18, 8).after(4).level, 18);
  assert.equal(match.stageAt(18, 128).after(2).level, 19);
  assert.equal(new StageTable(classic, DEFAULT_LIMITS).stageAt(18, 8).after(4).level, 19);
});

Deno.test("the pace changes a tetris before the level does, and not at the cap", () => {
  const paceAt = (stages: StageTable, level: number, lines: number) =>
    stages.stageAt(level, lines).context[0];
  assert.equal(paceAt(match, 18, 125), paceAt(match, 18, 0));
  assert.equal(paceAt(match, 18, 126), paceAt(match, 19, 130));
  assert.ok(paceAt(match, 19, 130) > paceAt(match, 18, 0));
  assert.equal(paceAt(match, 28, 228), paceAt(match, 19, 130));
  assert.ok(paceAt(new StageTable(nes, DEFAULT_LIMITS), 28, 228) > paceAt(match, 28, 228));
});

Deno.test("the losses of two ways to the cap differ as their points do", () => {
  const lossOf = (clears: number[]) => {
    let [stage, loss] = [match.stageAt(28, 222), 0];
    for (const rows of clears) {
      loss += stage.lossOf(rows) - BASE_LOSS * (1 - DISCOUNT);
      stage = stage.after(rows);
    }
    assert.ok(stage.finished);
    return loss;
  };
  near(lossOf([4, 4]) - lossOf([4, 3, 4]), 300 / 300);
  near(lossOf([1, 3, 4]) - lossOf([4, 4]), (1200 - 340) / 300);
});

Deno.test("a top-out costs less as the cap nears", () => {
  const losses = [0, 100, 200, 229].map((lines) => match.stageAt(18, lines).topOutLoss);
  assert.deepEqual(losses, losses.toSorted((a, b) => b - a));
  assert.ok(losses[3] > BASE_LOSS + 4);
});

Deno.test("a level that is too fast for the taps counts as a cap, until it comes", () => {
  const stageOf = (tapGap: number, level: number, lines: number) =>
    stageToPlay(nes, { ...DEFAULT_LIMITS, tapGap }, level, lines);
  assert.deepEqual([1, 2].map((rows) => stageOf(5, 28, 228).after(rows).finished), [false, true]);
  assert.equal(stageOf(3, 28, 228).after(4).finished, false);
  assert.equal(stageOf(5, 29, 230).after(4).finished, false);
});

Deno.test("a reaction time counts only where it hides the first preview", () => {
  const reactionWith = (previews: number) =>
    stageToPlay({ ...nes, previews }, { ...DEFAULT_LIMITS, reaction: 18 }, 18, 0).timing.reaction;
  assert.deepEqual([0, 1, 2, 3].map(reactionWith), [Infinity, 18, 0, 0]);
});

Deno.test("any limits give a context that the network has rows for", () => {
  const sizes = [
    layout.PACES,
    layout.PHASES,
    layout.COUNTDOWNS,
    layout.STAKES,
    layout.SPEED_UPS,
    layout.DELAYS,
  ];
  const largest = sizes.map(() => 0);
  for (const [tapGap, reaction, maxLines] of [[1, 0, null], [2, 18, 330], [60, 600, 1]] as const) {
    const stages = new StageTable(
      tapGap === 2 ? classic : nes,
      { tapGap, reaction, maxLines, misdrop: 0 },
      true,
    );
    for (let lines = 0; lines < 300; lines++) {
      stages.stageAt(Math.floor(lines / 10), lines).context.forEach((value, index) => {
        assert.ok(value >= 0);
        largest[index] = Math.max(largest[index], value);
      });
    }
  }
  assert.deepEqual(largest, sizes.map((size) => size - 1));
});

Deno.test("only a polished network is told of misdrops and of a late first tap", () => {
  const phaseOf = (rules: FrameRules, misdrop: number, level: number, isPolished: boolean) =>
    stageToPlay(rules, { ...DEFAULT_LIMITS, misdrop }, level, 0, isPolished).context[1];
  const phases = (isPolished: boolean) => [
    phaseOf(nes, 0, 18, isPolished),
    phaseOf(nes, 0.02, 18, isPolished),
    phaseOf(nes, 0, 29, isPolished),
    phaseOf(classic, 0, 29, isPolished),
  ];
  assert.deepEqual(phases(true), [layout.USUAL, layout.MISDROPS, layout.USUAL, layout.LATE_TAP]);
  assert.deepEqual(phases(false), Array(4).fill(layout.USUAL));
});

Deno.test("a misdrop costs the mean loss of its near misses, less the move's own", () => {
  const misses = [[1], [0, 2], [1], []];
  const costs = misses.map((near, move) => missCost(move, near, (other) => [5, 1, 9, 50][other]));
  assert.deepEqual(costs, [-4, 6, -8, 0]);
});
