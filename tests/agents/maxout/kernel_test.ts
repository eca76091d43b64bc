import assert from "node:assert/strict";
import { inputsOf } from "../../../agents/maxout/inputs.ts";
import { columnsOf } from "../../../agents/maxout/rater.ts";
import type { Kernel } from "../../../agents/maxout/kernel.ts";
import * as layout from "../../../agents/maxout/layout.ts";
import { plainKernel } from "../../../agents/maxout/plain_kernel.ts";
import { simdKernel } from "../../../agents/maxout/simd_kernel.ts";
import { Random } from "../../../engine/random.ts";
import { roughBoard } from "./boards.ts";

const { PACES, PHASES, COUNTDOWNS, STAKES, SPEED_UPS, DELAYS, ROWS, UNITS, SLOT_WORDS } = layout;
const POSITIONS = 1500;

const random = new Random(1);
const slots = new Int32Array(POSITIONS * SLOT_WORDS);
for (let slot = 0; slot < POSITIONS; slot++) {
  const context = [PACES, PHASES, COUNTDOWNS, STAKES, SPEED_UPS, DELAYS].map((n) =>
    random.below(n)
  );
  slots.set([...columnsOf(roughBoard(random, 20)), ...context], slot * SLOT_WORDS);
}

function bothKernels(spread: number) {
  const table = new Int16Array(ROWS * UNITS).map(() => random.below(2 * spread) - spread);
  return [plainKernel(), simdKernel].map((kernel) => {
    kernel.network.install(table);
    kernel.slots.set(slots);
    return kernel;
  });
}

function predictions(kernel: Kernel, count: number) {
  kernel.evaluate(0, count);
  return kernel.losses.slice(0, 8 * count).filter((_, index) => index % 8 < 7);
}

Deno.test("the kernels predict the same bits", () => {
  const [plain, simd] = bothKernels(300).map((kernel) => predictions(kernel, POSITIONS));
  assert.deepEqual(simd, plain);
  assert.ok(new Set(plain).size > 6 * POSITIONS);
});

Deno.test("the kernels agree where sums overflow", () => {
  const [plain, simd] = bothKernels(32767).map((kernel) => predictions(kernel, 100));
  assert.deepEqual(simd, plain);
  assert.ok(plain.every((loss) => loss >= 2 ** -10 && loss <= 2 ** 10));
});

Deno.test("an untrained network predicts two to the power of its bias", () => {
  const kernel = plainKernel();
  assert.deepEqual([...predictions(kernel, 1)], Array(7).fill(2 ** layout.OUTPUT_BIAS));
});

Deno.test("each family of inputs keeps to its own rows", () => {
  const starts = Object.entries(layout).filter(([name]) => /(?<!BASIC)_ROWS$/.test(name));
  const familyOf = (row: number) =>
    starts.filter(([, start]) => start <= row).sort(([, a], [, b]) => b - a)[0][0].slice(0, -5);
  const order = new RegExp(
    "^(HEIGHT ){10}WELL READY COUNTDOWN STAKE (SPEED_UP )?(DELAY )?(HANDICAP )?" +
      "((HOLE (TUCK ){0,2})+DAMAGE BURIAL LID )?(SURFACE ){7}$",
  );
  for (let slot = 0; slot < POSITIONS; slot++) {
    const inputs = inputsOf(slots.subarray(slot * SLOT_WORDS, (slot + 1) * SLOT_WORDS));
    assert.match(inputs.map((row) => `${familyOf(row)} `).join(""), order);
  }
});
