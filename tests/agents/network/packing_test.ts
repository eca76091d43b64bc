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

Deno.test("rows that are not kept take no room, and come back as zero", () => {
  const wide = { ...shape, units: 3 };
  const model = modelOf(wide, Int16Array.of(1, 2, 3, 4, 5, 6, 7, 8, 9), (row) => row !== 1);
  const { a, b } = model.tables;
  assert.deepEqual([a.rows, b.rows, b.data.length], [undefined, "01", a.data.length]);
  assert.deepEqual([...tableOf(wide, model)], [1, 2, 3, 0, 0, 0, 7, 8, 9]);
});

Deno.test("a table's rows must be a digit each, and match its data", () => {
  const a = { scale: 1, data: ONE_STEP };
  for (const rows of ["1", "010", "1x"]) {
    assert.throws(() => read({ a, b: { ...a, rows } }), /tables\.b\.rows must be 2 digits/);
  }
  assert.throws(() => read({ a, b: { ...a, rows: "11" } }), /tables\.b\.data must be 2 16-bit/);
});
