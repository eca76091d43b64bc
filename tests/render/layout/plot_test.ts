import assert from "node:assert/strict";
import { plotBlock } from "../../../render/layout/plot.ts";
import type { Plot } from "../../../render/scene.ts";

const columnsOf = (plot: Plot, width: number) =>
  plotBlock(plot, width).items.filter((item) => item.type === "column");

Deno.test("a plot has a column for each value, as high as its place in the range", () => {
  const plot: Plot = { values: [15, 20, 99], range: [10, 20], labels: ["10", "20"], marked: 1 };
  assert.deepEqual(
    columnsOf(plot, 30).map(({ x, share, isMarked }) => [x, share, isMarked]),
    [[3, 0.5, false], [6, 1, true], [9, 1, false]],
  );
});

Deno.test("values that outnumber the columns are averaged, and keep their mark", () => {
  const columns = columnsOf({ values: [1, 3, 4, 4, 0, 2], range: [0, 4], marked: 5 }, 3);
  assert.deepEqual(columns.map(({ share }) => share), [0.5, 1, 0.25]);
  assert.deepEqual(columns.map(({ isMarked }) => isMarked), [false, false, true]);
});

Deno.test("a screen's main plot has wider columns", () => {
  const columns = columnsOf({ values: [1, 2], range: [0, 2], isMain: true }, 30);
  assert.deepEqual(columns.map(({ x, width }) => [x, width]), [[0, 5], [6, 5]]);
});
