import assert from "node:assert/strict";
import { layOut } from "../../../render/layout/layout.ts";
import { MODERN } from "../scenes.ts";

const VALUES = ["0:09.50 -0.50", "0:21.25 +1.25", "-", "-"];
const splits = VALUES.map((value, i) => ({ label: `${10 * (i + 1)} lines`, value }));

function shownAt(columns: number): string[] {
  const { items } = layOut({ ...MODERN, splits }, { columns, rows: 24, ascii: false });
  return items.flatMap((item) =>
    item.type === "text" && VALUES.includes(item.text) ? item.text : []
  );
}

Deno.test("two columns show every split, and one shows the latest", () => {
  assert.deepEqual([80, 62, 50].map(shownAt), [VALUES, VALUES, [VALUES[1]]]);
});
