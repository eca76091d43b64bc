import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  bindKeys,
  KEY_NAMES,
  KEY_USES,
  LAYOUT_NAMES,
  parseKey,
  parseTurnKeys,
  useOf,
} from "../../../app/player/keys.ts";
import { InputError } from "../../../engine/errors.ts";
import { NAMED_KEYS } from "../../../render/frontend.ts";

Deno.test("each layout has its letters, and the arrows as well", () => {
  const moves = ["left", "right", "softDrop", "counterClockwise", "clockwise"];
  for (const [layout, keys] of [["wasd", "adsew"], ["vim", "hljik"]] as const) {
    assert.deepEqual([...keys].map((key) => useOf(bindKeys(layout), key)), moves);
  }
  for (const layout of LAYOUT_NAMES) {
    const uses = ["left", "right", "down", "up"].map((key) => useOf(bindKeys(layout), key));
    assert.deepEqual(uses, ["left", "right", "softDrop", "clockwise"]);
  }
});

Deno.test("a key given to --keys leaves its default use", () => {
  const bindings = bindKeys("arrows", parseTurnKeys("Q, p"));
  assert.deepEqual(bindings.counterClockwise, ["q"]);
  assert.deepEqual(bindings.clockwise, ["p", "up"]);
  assert.deepEqual([bindings.quit, bindings.pause, useOf(bindings, "a")], [[], [], undefined]);
});

Deno.test("every key that a front end reports by name can be bound", () => {
  assert.deepEqual(KEY_NAMES, NAMED_KEYS);
});

Deno.test("bad keys are refused with the reason", () => {
  for (const text of ["a", "a,", ",", "a,s,d", ""]) {
    assert.throws(() => parseTurnKeys(text), /must be two keys/);
  }
  assert.throws(() => parseTurnKeys("a,A"), /two different keys/);
  assert.throws(() => parseKey("spcae"), /did you mean "space"/);
  assert.throws(() => bindKeys("arrows", parseTurnKeys("left,x")), /"move left" with no key/);
  assert.throws(() => bindKeys("arrows", { hold: ["x"], pause: ["x"] }), /"x" two uses/);
});

Deno.test("keys may be named as people name them", () => {
  assert.deepEqual([" ", "SPACE", "Esc", "←", "Ф"].map(parseKey), [
    ...["space", "space", "escape", "left", "ф"],
  ]);
});

Deno.test("any --keys text gives a clear error, or bindings with no key in two uses", async () => {
  const word = fc.oneof(
    fc.string({ unit: "binary", maxLength: 2 }),
    fc.constantFrom("up", "c", "d"),
  );
  const text = fc.array(word, { maxLength: 3 }).map((words) => words.join(","));
  const property = fc.property(fc.constantFrom(...LAYOUT_NAMES), text, (layout, text) => {
    try {
      const bindings = bindKeys(layout, parseTurnKeys(text));
      const keys = KEY_USES.flatMap((action) => bindings[action]);
      assert.equal(new Set(keys).size, keys.length);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
