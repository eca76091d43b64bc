import assert from "node:assert/strict";
import { type BrowserKey, KeyReader } from "../../../../render/web/input/keys.ts";

const down = (key: string, code: string, more: Partial<BrowserKey> = {}) =>
  new KeyReader().read({ type: "keydown", key, code, ...more });

Deno.test("keys get the names that the terminal gives them", () => {
  const strokes = [["ArrowLeft", "ArrowLeft"], [" ", "Space"], ["P", "KeyP"], ["a", "KeyQ"], [
    "ф",
    "KeyA",
  ]];
  assert.deepEqual(strokes.map(([key, code]) => down(key, code)?.key), [
    "left",
    "space",
    "p",
    "a",
    "a",
  ]);
  assert.equal(down("Ф", "KeyA")?.text, "Ф");
});

Deno.test("shortcuts, modifiers and composing are left to the browser, but AltGr types", () => {
  assert.equal(down("r", "KeyR", { ctrlKey: true }), undefined);
  assert.equal(down("r", "KeyR", { metaKey: true }), undefined);
  assert.equal(down("Tab", "Tab", { shiftKey: true }), undefined);
  assert.equal(down("a", "KeyA", { isComposing: true }), undefined);
  assert.equal(down("F5", "F5"), undefined);
  assert.equal(down("Control", "ControlLeft"), undefined);
  assert.equal(down("@", "KeyQ", { ctrlKey: true, altKey: true })?.text, "@");
});

Deno.test("a key repeats and comes up under the name that it went down with", () => {
  const reader = new KeyReader();
  const events = [
    reader.read({ type: "keydown", key: "?", code: "Slash" }),
    reader.read({ type: "keydown", key: "/", code: "Slash", repeat: true }),
    reader.read({ type: "keyup", key: "/", code: "Slash" }),
    reader.read({ type: "keyup", key: "/", code: "Slash" }),
  ];
  const briefly = events.map((event) => event && `${event.motion} ${event.key}`);
  assert.deepEqual(briefly, ["press ?", "repeat ?", "release ?", undefined]);
});

Deno.test("the first key of a composed word is no game key", () => {
  assert.equal(down("z", "KeyZ", { keyCode: 229 }), undefined);
  assert.equal(down("z", "KeyZ", { keyCode: 90 })?.key, "z");
});

Deno.test("letting go of every key releases each just once", () => {
  const reader = new KeyReader();
  reader.read({ type: "keydown", key: "ArrowLeft", code: "ArrowLeft" });
  assert.deepEqual(reader.releaseAll(), [{ type: "key", key: "left", motion: "release" }]);
  assert.equal(reader.read({ type: "keyup", key: "ArrowLeft", code: "ArrowLeft" }), undefined);
});
