import assert from "node:assert/strict";
import { spreadsOf } from "../../../agents/learn/spreads.ts";

Deno.test("features with a wide range get large units, and none gets a tiny one", () => {
  const [cleared, rows, holes, heights] = spreadsOf(
    ["cleared", "rowsWithHoles", "holes", "aggregateHeight"],
    10,
  );
  assert.equal(cleared, 3);
  assert.ok(holes > 3 * rows && heights > holes);
});
