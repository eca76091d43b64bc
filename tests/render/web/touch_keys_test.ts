import assert from "node:assert/strict";
import { touchKeysOf } from "../../../render/web/touch_keys.ts";
import { CLASSIC, SCORES } from "../scenes.ts";

Deno.test("the game's buttons lie under the thumbs, where somebody plays", () => {
  const { left, right, actions } = touchKeysOf(CLASSIC);
  assert.deepEqual([...left, ...right].map((row) => row.map(({ button }) => button)), [
    ["left", "right"],
    ["softDrop"],
    ["counterClockwise", "clockwise"],
    ["hardDrop"],
  ]);
  assert.deepEqual([actions, touchKeysOf(SCORES).left.flat()], [CLASSIC.actions, []]);
});
