import assert from "node:assert/strict";
import { duration, measured, percent, signed } from "../../../render/report/numbers.ts";

Deno.test("figures are short at every size", () => {
  const values = [0, 0.0714, 2.5, 114.68, 999.96, -3938.4, 9_999_999, 9_999_999.7, 5.12e7, 3.4e10];
  assert.equal(
    values.map((value) => measured(value)).join(" "),
    "0 0.071 2.50 114.7 1,000 -3,938 9,999,999 10.0M 51.2M 34G",
  );
  assert.equal(signed(615.04, 1945), "+615");
});

Deno.test("a share reads as none or all only when it is", () => {
  assert.equal([0, 1e-6, 0.625, 0.99999, 1].map(percent).join(" "), "0% <0.1% 62.5% >99.9% 100%");
});

Deno.test("times take the unit that suits them", () => {
  assert.equal(
    [4e-7, 0.0141, 3.14, 600, 7200].map(duration).join(),
    "0.4 µs,14.1 ms,3.1 s,10 min,2.0 h",
  );
});
