import assert from "node:assert/strict";
import * as fc from "fast-check";
import { modelOf, tableOf } from "../../../agents/network/packing.ts";

const shape = { kind: "any", tables: { a: 1, b: 2 }, units: 1, one: 1024, leakBits: 0 };
const read = (tables: object) => [...tableOf(shape, { kind: "any", tables: { ...tables } })];
const ONE_STEP = "AQA=";

Deno.test("weights come back from their model exactly", async () => {
  const tables = fc.int16Array({ min: -32767, minLength: 30, maxLength: 30 });
  const wide = { ...shape, units: 10 };
  const property = fc.property(tables, (weights) => {
    assert.deepEqual(tableOf(wide, modelOf(wide, weights)), weights);
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("a later table may be left out, and is then zero", () => {
  const { tables } = modelOf(shape, Int16Array.of(-7));
  assert.deepEqual([Object.keys(tables), read(tables)], [["a"], [-7, 0, 0]]);
});

Deno.test("a table that is missing, short or no base64 is refused by name", () => {
  const a = { scale: 1, data: ONE_STEP };
  assert.throws(() => read({ a, b: a }), /tables\.b\.data must be 2 16-bit numbers/);
  assert.throws(() => read({ a: { scale: 1, data: "?" } }), /tables\.a\.data must be/);
  assert.throws(() => read({ b: a }), /tables\.a is missing/);
});

Deno.test("a scale that takes a weight past 16 bits is refused, not wrapped around", () => {
  const unpack = (scale: number) => read({ a: { scale, data: ONE_STEP } })[0];
  assert.deepEqual([unpack(31), unpack(-32)], [31 * 1024, -32768]);
  for (const scale of [32, -33, 1e300]) {
    assert.throws(() => unpack(scale), /tables\.a\.scale is too large: .* within ±32$/);
  }
});
