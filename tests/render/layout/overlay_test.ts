import assert from "node:assert/strict";
import { layOut } from "../../../render/layout/layout.ts";
import { CLASSIC } from "../scenes.ts";

Deno.test("a box stands clear of the well where there is room, and over it elsewhere", () => {
  const scene = { ...CLASSIC, overlay: { title: "Game over", aside: true } };
  const isClear = (columns: number, rows: number) => {
    const { items } = layOut(scene, { columns, rows, ascii: false });
    const [box, ...others] = items.filter((item) => item.type === "dialog");
    assert.deepEqual(others, []);
    return items.every(({ type, x }) => type !== "square" || x < box.x);
  };
  assert.deepEqual([isClear(80, 24), isClear(200, 60), isClear(50, 24)], [true, true, true]);
  assert.equal(isClear(30, 24), false);
});

Deno.test("a pause leaves every word beside the well, and no box leaves half a word", () => {
  const textsOf = (overlay: typeof CLASSIC.overlay) => {
    const { items } = layOut({ ...CLASSIC, overlay }, { columns: 80, rows: 24, ascii: false });
    const at = items.findIndex(({ type }) => type === "dialog");
    const box = items.find((item) => item.type === "dialog")!;
    const texts = items.slice(0, at).filter((item) => item.type === "text");
    for (const { x, y, text } of texts.filter(({ y }) => y >= box.y && y < box.y + box.height)) {
      assert.ok(x + text.length <= box.x || x >= box.x + box.width, `${text} at ${x},${y}`);
    }
    return texts.map(({ text }) => text);
  };
  const paused = textsOf({ title: "Paused" });
  assert.deepEqual(
    ["Next", "Keys", "move", "rotate", "1000"].filter((w) => !paused.includes(w)),
    [],
  );
  assert.ok(textsOf({ title: "Leave?", text: ["A timed game cannot be continued."] }).length > 0);
});
