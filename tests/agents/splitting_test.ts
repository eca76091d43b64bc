import assert from "node:assert/strict";
import * as fc from "fast-check";
import { playGame } from "../../agents/play_game.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { resample, splitGame, splitGameLines, STEP } from "../../agents/splitting.ts";
import { Random } from "../../engine/random.ts";
import { research } from "../../engine/rules/builtin.ts";
import type { Rules } from "../../engine/rules/rules.ts";

Deno.test("split games give the mean of whole games, also where pieces depend on earlier ones", async () => {
  const agent = await BUILT_IN_AGENTS.dellacherie.load();
  for (const randomizer of ["uniform", "bag"] as const) {
    const rules: Rules = { ...research, height: 5, randomizer };
    let [whole, lines, deaths] = [0, 0, 0];
    for (let game = 0; game < 2000; game++) {
      whole += (await playGame(agent, { rules, game })).lines / 2000;
    }
    for (let game = 0; game < 6; game++) {
      const { steps, halves } = splitGame(rules, new Random(1, game));
      for (const step of steps) await agent.playBulk!(step, STEP, Infinity);
      for (const half of halves) {
        lines += half.lines;
        deaths += half.deaths;
      }
    }
    assert.ok(Math.abs(lines / deaths / whole - 1) < 0.12, `${lines / deaths} against ${whole}`);
  }
});

Deno.test("a copy goes on with the previews that it was shown, and its weight is kept", async () => {
  const agent = await BUILT_IN_AGENTS.dt10.load();
  const rules = { ...research, height: 6, previews: 2 };
  const shown = new Map<object, string>();
  let [checked, progress] = [0, 0];
  for (const game of splitGame(rules, new Random(2), (lines) => progress = lines).steps) {
    if (shown.has(game.board)) {
      assert.equal(game.position.queue.slice(0, 2).join(""), shown.get(game.board));
      checked++;
    }
    await agent.playBulk!(game, STEP, Infinity);
    if (game.placed === STEP) shown.set(game.board, game.position.queue.join(""));
  }
  assert.ok(checked > 1000);
  // A death takes a few rows with it uncleared.
  assert.ok(progress > 0.85 * splitGameLines(rules) && progress < splitGameLines(rules));
});

Deno.test("resampling keeps the total weight, and gives each item its share to within one", () => {
  const anyWeights = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1 });
  const property = fc.property(anyWeights, fc.nat(), (weights, seed) => {
    const total = weights.reduce((sum, weight) => sum + weight);
    const drawn = resample(weights.map((weight, id) => ({ weight, id })), 4, new Random(seed));
    assert.deepEqual(drawn.map(({ weight }) => weight), Array(4).fill(total / 4));
    weights.forEach((weight, item) => {
      assert.ok(Math.abs(drawn.filter(({ id }) => id === item).length - 4 * weight / total) < 1);
    });
  });
  return fc.assert(property, { seed: 1 });
});

Deno.test("resampling keeps a light item as often as its weight asks", () => {
  const [items, random] = [[{ weight: 1, id: 0 }, { weight: 19, id: 1 }], new Random(3)];
  const kept = Array.from({ length: 4000 }, () => resample(items, 2, random))
    .filter(([first]) => first.id === 0);
  assert.ok(Math.abs(kept.length - 400) < 60, `${kept.length}`);
});
