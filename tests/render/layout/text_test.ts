import assert from "node:assert/strict";
import * as fc from "fast-check";
import { cut, textWidth, wrap } from "../../../render/layout/text.ts";

Deno.test("widths count columns", () => {
  const texts = ["abc", "日本", "e\u0301", "👨‍👩‍👧", "← é…", ""];
  assert.deepEqual(texts.map(textWidth), [3, 4, 1, 2, 4, 0]);
});

Deno.test("cutting keeps characters whole and shows that it cut", () => {
  assert.deepEqual([0, 1, 2, 4, 6].map((width) => cut("日本語", width)), [
    "",
    "…",
    "…",
    "日…",
    "日本語",
  ]);
  assert.equal(cut("a\x1b[2J", 9), "a\ufffd[2J");
});

Deno.test("wrapping breaks between words, and inside one that is too long", () => {
  assert.deepEqual(wrap("to be  or\nnot", 6), ["to be", "or not"]);
  assert.deepEqual(wrap("a bcdefgh i", 3), ["a", "bcd", "efg", "h i"]);
  assert.deepEqual(wrap("", 5), []);
});

Deno.test("any text fits its width and has no control character", async () => {
  const check = (text: string, width: number) => {
    for (const line of [cut(text, width), ...wrap(text, width)]) {
      assert.ok(textWidth(line) <= width);
      assert.doesNotMatch(line, /\p{Cc}/u);
    }
  };
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" }));
  await fc.assert(fc.property(text, fc.integer({ min: 2, max: 12 }), check), { seed: 1 });
});
