import assert from "node:assert/strict";
import { nearest } from "../../../app/player/suggest.ts";

Deno.test("any two neighbours in the wrong order still lead to the word that was meant", () => {
  const words = ["down", "drop", "hold", "help", "hint", "look", "left", "nes", "new", "name"];
  for (const word of words) {
    for (let at = 0; at < word.length - 1; at++) {
      const typed = word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2);
      assert.equal(nearest(typed, words), word, typed);
    }
  }
  assert.equal(nearest("banana", words), undefined);
});
