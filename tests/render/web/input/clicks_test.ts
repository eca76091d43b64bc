import assert from "node:assert/strict";
import { ClickGuard } from "../../../../render/web/input/clicks.ts";

function click(guard: ClickGuard, timeStamp: number, clientX: number, down: string, up = down) {
  const press = { timeStamp, clientX, clientY: 0 };
  guard.press(press, down);
  return guard.admits(press, up);
}

Deno.test("the rest of a double click counts only on the same screen", () => {
  const guard = new ClickGuard();
  assert.equal(click(guard, 0, 0, "menu"), true);
  assert.equal(click(guard, 100, 0, "menu"), true);
  assert.equal(click(guard, 200, 5, "options"), false);
  assert.equal(click(guard, 250, 200, "options"), true);
  assert.equal(click(guard, 900, 200, "keys"), true);
});

Deno.test("a press that began on an earlier screen does nothing", () => {
  assert.equal(click(new ClickGuard(), 0, 0, "game", "result"), false);
});
