import assert from "node:assert/strict";
import { startScreens } from "../../../../support/screens.ts";

Deno.test("rebindings give way to a layout only after a yes, which Enter is not", async () => {
  const ui = startScreens(undefined, { settings: { keys: { hold: ["v"] } } });
  await ui.go("Options", "Keys");
  await ui.tap("enter", "enter", "right", "escape", "left");
  assert.deepEqual([ui.store.saved, ui.list.overlay?.title], [{}, "Change to vim?"]);
  await ui.tap("y");
  assert.deepEqual(ui.store.saved, { layout: "vim", keys: {} });
  await ui.tap("right");
  assert.equal(ui.store.saved.layout, "arrows");
});

Deno.test("the keys are reset after a yes", async () => {
  const ui = startScreens(undefined, { settings: { layout: "vim", keys: { hold: ["v"] } } });
  await ui.go("Options", "Keys", "Reset");
  await ui.tap("y");
  assert.deepEqual(ui.store.saved, { keys: {} });
});

Deno.test("the box that rebinds the menu key can be cancelled without a key", async () => {
  const ui = startScreens();
  await ui.go("Options", "Keys", "Back, menu");
  assert.deepEqual(ui.hints, ["escape: cancel"]);
  await ui.act("back");
  assert.deepEqual([ui.list.title, ui.list.overlay, ui.store.saved], ["Keys", undefined, {}]);
});

Deno.test("Shift is bound by itself, but not on the way to a sign", async () => {
  const ui = startScreens(undefined, { releases: true });
  await ui.go("Options", "Keys");
  await ui.pick("Hold");
  await ui.tap("shift");
  await ui.pick("Pause");
  ui.press("shift");
  await ui.tap("!");
  ui.release("shift");
  assert.deepEqual(ui.store.saved.keys, { hold: ["shift"], pause: ["!"] });
});
