import assert from "node:assert/strict";
import { Animations } from "../../../render/web/well/animations.ts";

Deno.test("an effect plays once, and not if it is from before the well was shown", () => {
  const animations = new Animations();
  const [old, fresh] = [1, 2].map((frame) => ({ type: "garbage", count: 1, frame } as const));
  animations.follow([old], 0);
  assert.equal(animations.isRunning, false);
  animations.follow([old, fresh], 10);
  assert.notEqual(animations.jolt(50).x, 0);
  animations.follow([old, fresh], 400);
  assert.deepEqual([animations.isRunning, animations.jolt(400)], [false, { x: 0, y: 0 }]);
});
