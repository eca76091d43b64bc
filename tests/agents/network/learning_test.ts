import assert from "node:assert/strict";
import { network as ace } from "../../../agents/ace/simd_kernel.ts";
import { simdKernel } from "../../../agents/maxout/simd_kernel.ts";
import { boost, gradientStep } from "../../../agents/network/learning.ts";
import { Network } from "../../../agents/network/network.ts";
import { network as rival } from "../../../agents/rival/simd_kernel.ts";
import { Random } from "../../../engine/random.ts";

const ROWS = 40;
const OUTPUT = ROWS - 1;

function learning(network: Network, rounded: boolean) {
  const random = new Random(1);
  const table = new Int16Array(ROWS * network.shape.units).map(() => random.below(600) - 300);
  network.install(table);
  network.exact.set(table);
  const visits = new Int32Array(ROWS);
  const rateOf = (row: number) => boost(50, visits[row], 3);
  return { random, visits, adjust: gradientStep(network, { visits, rateOf, rounded }) };
}

for (const simd of [ace, simdKernel.network, rival]) {
  for (const rounded of [false, true]) {
    const name = `${simd.shape.kind}'s network, with ${rounded ? "rounded" : "exact"} gradients`;

    Deno.test(`${name}, learns the same bits in plain code and in SIMD`, () => {
      const [plain, fast] = [new Network(simd.shape), simd].map((network) => {
        const { random, visits, adjust } = learning(network, rounded);
        for (let step = 0; step < 200; step++) {
          network.feed(Array.from({ length: 9 }, () => random.below(OUTPUT)));
          adjust(OUTPUT, (random.fraction() - 0.5) / 20);
        }
        const length = ROWS * network.shape.units;
        return [network.table.slice(0, length), network.exact.slice(0, length), visits];
      });
      assert.deepEqual(fast, plain);
    });

    Deno.test(`${name}, reaches its targets`, () => {
      const { adjust } = learning(simd, rounded);
      const cases = [[[0, 1, 2], 1], [[0, 3, 4], -1], [[2, 4, 5], 0.5]] as const;
      let errors: number[] = [];
      for (let round = 0; round < 400; round++) {
        errors = cases.map(([inputs, target]) => {
          simd.feed(inputs);
          const error = target - simd.output(OUTPUT) / simd.shape.one ** 2;
          adjust(OUTPUT, error / 30);
          return Math.abs(error);
        });
      }
      assert.ok(Math.max(...errors) < 0.01, `${errors}`);
    });
  }
}

Deno.test("a sum that outgrows 16 bits stays at the limit, and a negative one leaks", () => {
  const outputOf = (leakBits: number) => {
    const network = new Network({ kind: "any", tables: { a: 2 }, units: 2, one: 1, leakBits });
    network.install(Int16Array.of(30000, -32, 1, 1000));
    network.feed([0, 0]);
    return network.output(1);
  };
  assert.deepEqual([outputOf(0), outputOf(4)], [32767, 32767 - 4000]);
});
