import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Kernel, outlookOf } from "../../../agents/rival/kernel.ts";
import * as at from "../../../agents/rival/layout.ts";
import { PlainKernel } from "../../../agents/rival/plain_kernel.ts";
import { SimdKernel } from "../../../agents/rival/simd_kernel.ts";
import { stateAfter } from "../../../agents/rival/state.ts";
import { FULL_ROW, withRows } from "../../../engine/board.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import { placementsOf, startingPosition } from "../../../engine/position.ts";
import { Random } from "../../../engine/random.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import { SIMULATOR_GARBAGE } from "../../../engine/versus/garbage.ts";

const random = new Random(1);
const table = Int16Array.from(
  { length: at.ALL_ROWS * at.UNITS },
  () => random.below(999) - 499,
);
const ODD_RULES = {
  ...modern,
  attack: {
    ...{ lines: [1, 3, 5, 9], spin: [7, 8, 11], miniSpin: [2, 6], combo: [1, 0, 4] },
    ...{ backToBack: 3, perfectClear: 17 },
  },
  garbage: { ...SIMULATOR_GARBAGE, cap: 3 },
};
const [simd, plain] = [new SimdKernel(table), new PlainKernel(table)];

/** Rows with a gap or two, which make for tucks, spins and clears. */
const gap = fc.tuple(fc.constantFrom(1, 1, 3, 3, 7, 15, 63), fc.nat(9)).map(([bits, x]) =>
  bits << x
);
const row = fc.noBias(fc.tuple(gap, gap, fc.boolean())).map(([a, b, two]) =>
  FULL_ROW & ~(two ? a | b : a)
);
/** Rows beside a shaft of four columns, some with a residue in it. */
const shaftRows = fc.tuple(
  fc.constantFrom(0, 6),
  fc.array(fc.nat(14), { maxLength: 3 }),
  fc.nat(16),
)
  .map(([x, residues, depth]) =>
    [...residues, ...Array<number>(depth).fill(0)].map((bits) => FULL_ROW & ~((15 ^ bits) << x))
  );
const piece = fc.noBias(fc.constantFrom(0, 0, 0, 1, 2, 3, 4, 5, 6));
const cases = fc.record({
  rows: fc.noBias(fc.oneof(
    { arbitrary: fc.array(row, { maxLength: 19, size: "max" }), weight: 3 },
    { arbitrary: shaftRows, weight: 1 },
  )),
  pieces: fc.array(piece, { minLength: 3, maxLength: 8 }),
  pending: fc.constantFrom(0, 0, 0, 2, 13),
  combo: fc.nat(13),
  backToBack: fc.boolean(),
  style: fc.nat(3),
  rules: fc.constantFrom(modern, ODD_RULES),
});

Deno.test("the SIMD kernel finds the engine's moves, and values them as plain code does", async () => {
  const attacks = new Set<number>();
  await fc.assert(
    fc.property(
      cases,
      ({ rows, pieces: [first, hold, piece, ...rest], pending, style, rules, ...chain }) => {
        for (const kernel of [simd, plain]) kernel.playBy(rules);
        const board = withRows(emptyBoardFor(modern), rows);
        const start = startingPosition({
          rules: modern,
          board,
          pieces: [PIECE_KINDS[first]],
          ...chain,
        });
        const placement = placementsOf(start).at(-1);
        const state = placement && stateAfter({ ...start, pending }, placement, PIECE_KINDS[hold]);
        if (state === undefined) return;
        state[at.COMBO] = chain.combo;
        const childrenBy = (kernel: Kernel) =>
          Array.from({ length: kernel.expand(state, piece, outlookOf(rest, style)) }, (_, i) => {
            attacks.add(kernel.children[i * at.STATE + at.ATTACK]);
            return kernel.children.subarray(i * at.STATE, (i + 1) * at.STATE).join();
          }).sort();
        assert.deepEqual(childrenBy(simd), childrenBy(plain));
      },
    ),
    { seed: 1, numRuns: 400 },
  );
  assert.ok(attacks.size >= 4);
});
