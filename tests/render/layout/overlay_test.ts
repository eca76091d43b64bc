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

Deno.test("a result keeps its large figure at 80x24, however much it has to say", () => {
  const figures = CLASSIC.figures.map((figure, i) => ({ ...figure, value: "8", isMain: i === 0 }));
  const actions = ["play again", "change name", "top ten", "review", "menu", "quit"]
    .map((label) => ({ id: label, label, key: label[0] }));
  for (let lines = 1; lines <= 7; lines++) {
    const overlay = { title: "Game over", text: Array(lines).fill("Words"), figures, aside: true };
    const page = { columns: 80, rows: 24, ascii: false };
    const { items } = layOut({ ...CLASSIC, actions, overlay }, page);
    const box = items.find(({ type }) => type === "dialog")!;
    assert.ok(items.some(({ type, x }) => type === "mini" && x > box.x), `${lines} lines`);
    assert.equal(items.filter((item) => "text" in item && item.text === "Words").length, lines);
  }
});

Deno.test("a box that hides a list's labels leaves none of its values beside it", () => {
  const overlay = { title: "Leave?", text: ["A timed game cannot be continued."] };
  const { items } = layOut({ ...CLASSIC, overlay }, { columns: 80, rows: 24, ascii: false });
  const at = items.findIndex(({ type }) => type === "dialog");
  const words = items.slice(0, at).flatMap((item) => item.type === "text" ? [item.text] : []);
  const pairs = [["move", "← →"], ["rotate", "a s"], ["soft drop", "↓"], ["hard drop", "space"]];
  assert.ok(pairs.some(([label]) => !words.includes(label)));
  for (const [label, keys] of pairs) assert.equal(words.includes(keys), words.includes(label));
});
