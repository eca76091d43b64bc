import assert from "node:assert/strict";
import { DEFAULT_LIMITS } from "../../agents/agent.ts";
import { misdrops } from "../../agents/misdrop.ts";
import { gameStart } from "../../agents/turn.ts";
import { secretSeed } from "../../app/random_seed.ts";
import { dealerFor } from "../../engine/dealer.ts";
import { Random } from "../../engine/random.ts";
import { RANDOMIZER_NAMES } from "../../engine/randomizers.ts";
import { nes, research } from "../../engine/rules/builtin.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { TurnGame } from "../../engine/turn_game.ts";

/** The largest seed, and each that differs from it in one bit. */
const NEIGHBOURS = [MAX_SEED, ...Array.from({ length: 53 }, (_, bit) => MAX_SEED - 2 ** bit)];

const assertAllDiffer = (outcome: (seed: number) => unknown, what: string) =>
  assert.equal(new Set(NEIGHBOURS.map((seed) => String(outcome(seed)))).size, 54, what);

Deno.test("keys of up to 32 bits give the numbers that stored games rest on", () => {
  const first = [[0], [1, 7], [2 ** 31, 3], [2 ** 32 - 1, 2 ** 32 - 1, 1]]
    .map((keys) => new Random(...keys).uint32());
  assert.deepEqual(first, [1314986539, 2126034965, 3241152399, 1721316139]);
});

Deno.test("every bit of a seed reaches every randomizer, in both seats", () => {
  for (const randomizer of RANDOMIZER_NAMES) {
    for (const seat of [0, 1]) {
      // The cartridge has few starts, so one game could be the same by chance.
      assertAllDiffer((seed) =>
        [0, 1, 2].map((game) => {
          const dealer = dealerFor({ rules: { ...nes, randomizer }, seed, game, seat });
          return Array.from({ length: 20 }, () => dealer.draw());
        }), randomizer);
    }
  }
});

Deno.test("a large key gives another stream than its two halves", () => {
  assert.notDeepEqual(new Random(5 + 2 ** 32, 1).state, new Random(5, 1, 1).state);
});

Deno.test("an agent's own seed cannot be searched for by either half of a large seed", () => {
  assertAllDiffer((seed) => gameStart({ rules: research, seed }, DEFAULT_LIMITS).seed, "seed");
});

Deno.test("with a large seed, misdrops do not follow from the agent's own seed", () => {
  const all = new TurnGame({ rules: research }).placements();
  const missesOf = (seed: number) => {
    const nextHand = misdrops(7, 0.5, seed);
    return Array.from({ length: 40 }, () => all.indexOf(nextHand()(all[2], all)));
  };
  assert.notDeepEqual(missesOf(MAX_SEED), missesOf(MAX_SEED - 1));
  assert.deepEqual(missesOf(1), missesOf(2 ** 32 - 1));
});

Deno.test("a secret seed uses all 53 bits", () => {
  const seeds = Array.from({ length: 100 }, () => BigInt(secretSeed()));
  assert.equal(seeds.reduce((all, seed) => all | seed), BigInt(MAX_SEED));
});
