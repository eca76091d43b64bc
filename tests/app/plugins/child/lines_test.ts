import * as fc from "fast-check";
import assert from "node:assert/strict";
import { LineSplitter, LONGEST_LINE } from "../../../../app/plugins/child/lines.ts";

Deno.test("fuzz: the lines are the same wherever the bytes are cut", async () => {
  const byte = fc.oneof(fc.constantFrom(10, 0xe2, 0x82, 0xac), fc.nat(255));
  await fc.assert(
    fc.property(fc.array(fc.array(byte)), (chunks) => {
      const splitter = new LineSplitter();
      const lines = chunks.flatMap((chunk) => splitter.push(Uint8Array.from(chunk)));
      const expected = new TextDecoder().decode(Uint8Array.from(chunks.flat())).split("\n");
      if (expected.at(-1) === "") expected.pop();
      assert.deepEqual([...lines, ...splitter.finish()], expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});

Deno.test("text without line breaks is not hoarded", () => {
  const splitter = new LineSplitter();
  assert.deepEqual(splitter.push(new Uint8Array(LONGEST_LINE)), []);
  assert.equal(splitter.push(new Uint8Array(1))[0].length, LONGEST_LINE + 1);
  assert.deepEqual(splitter.finish(), []);
});
