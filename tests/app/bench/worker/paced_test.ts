import assert from "node:assert/strict";
import { paced } from "../../../../app/bench/worker/paced.ts";

function slicesAt(msPerPiece: number): number[] {
  const game = { placed: 0 };
  const slices: number[] = [];
  const playBulk = paced((_, pieces) => {
    slices.push(pieces);
    game.placed += pieces;
  }, () => game.placed * msPerPiece);
  for (let call = 0; call < 40; call++) void playBulk(game as never, 4096, Infinity);
  return slices;
}

Deno.test("a fast agent gets whole slices, and a slow one only a moment's worth", () => {
  assert.equal(slicesAt(0.0003).at(-1), 4096);
  assert.equal(Math.max(...slicesAt(3)), 8);
  assert.deepEqual(new Set(slicesAt(500)), new Set([1]));
});
