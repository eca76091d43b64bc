import assert from "node:assert/strict";
import { isPruningDue } from "../../../../app/player/scores/shelving.ts";

Deno.test("the shelf is pruned after each early game, and later within 1% of the games", () => {
  const due = Array.from({ length: 50_000 }, (_, i) => i + 1).filter(isPruningDue);
  assert.equal(due[255], 256);
  assert.ok(due.length < 1500);
  assert.ok(due.slice(256).every((id, i) => id - due[255 + i] <= id / 100));
});
