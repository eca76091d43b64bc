import assert from "node:assert/strict";
import { LOSES } from "../../../agents/ace/layout.ts";
import { type Rater, riskOf, rowsOf, safest } from "../../../agents/ace/kernel.ts";
import { NextPieceSearch } from "../../../agents/ace/search.ts";
import { DROPS } from "../../../engine/research/drops.ts";

/** Drop n leaves board n + 1. From the empty board the first looks best, but it is a trap. */
function trap(): Rater {
  const first = [0.010, 0.011, 0.012, 0.1].map(riskOf);
  const later = [NaN, 0.5, 0.2, 0.1, 1e-9].map(riskOf);
  return {
    rateDrops: ([board], piece) =>
      Int32Array.from(DROPS[piece], (_, drop) => board === 0 ? first[drop] ?? LOSES : later[board]),
    follow(drop, into) {
      into[0] = drop + 1;
      return drop;
    },
  };
}

Deno.test("the search looks under as many near rivals as its scope allows", () => {
  const cases = [
    [{ width: 1, danger: 0, margin: 2 }, 0],
    [{ width: 2, danger: 0, margin: 2 }, 1],
    [{ width: 4, danger: 0, margin: 2 }, 2],
    [{ width: 4, danger: 0, margin: 20 }, 3],
    [{ width: 4, danger: 0.02, margin: 20 }, 0],
  ] as const;
  for (const [scope, best] of cases) {
    const risks = new NextPieceSearch(trap(), scope).rateDrops(rowsOf(), 0, 10);
    assert.deepEqual([safest(risks), risks[4]], [best, LOSES]);
  }
});
