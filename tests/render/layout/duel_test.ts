import assert from "node:assert/strict";
import { layOut } from "../../../render/layout/layout.ts";
import type { Item } from "../../../render/layout/picture.ts";
import type { Scene } from "../../../render/scene.ts";
import { DUEL } from "../scenes.ts";

const itemsOf = (scene: Scene, columns = 80, rows = 24) =>
  layOut(scene, { columns, rows, ascii: false }).items;
const only = <T extends Item["type"]>(type: T, items: readonly Item[]) =>
  items.filter((item): item is Extract<Item, { type: T }> => item.type === type);

Deno.test("80x24 holds two wells, all previews, the keys and the match score", () => {
  const items = itemsOf(DUEL);
  const [left, right] = only("well", items);
  assert.ok(left.y === right.y && left.x + 22 < right.x);
  const words = only("text", items).map(({ text }) => text);
  for (const word of ["← You", "move", "hard drop", "quit", "1/2", "0/2"]) {
    assert.ok(words.includes(word), word);
  }
  const beside = items.filter(({ x }) => x > left.x + 20 && x < right.x - 2);
  assert.equal(only("square", beside).length / 4 + only("mini", beside).length, 1 + 5);
});

Deno.test("your own previews never get less room than the opponent's, and the score stays", () => {
  for (const [columns, rows] of [[48, 24], [60, 24], [72, 22], [80, 24], [100, 30], [200, 55]]) {
    const items = itemsOf(DUEL, columns, rows);
    const wells = only("well", items);
    const beside = only("square", items).filter(({ x }) =>
      wells.every((well) => x < well.x || x >= well.x + 20 * well.scale)
    );
    const own = beside.filter(({ x }) => x < wells[1].x).length;
    assert.ok(own >= beside.length - own, `${columns}x${rows}`);
    assert.ok(only("text", items).some(({ text }) => text === "1/2"), `${columns}x${rows}`);
  }
});

Deno.test("a meter stands on the floor beside its well, as high as the rows that are pending", () => {
  for (const [columns, rows, scale] of [[80, 24, 1], [140, 46, 2]]) {
    const items = itemsOf(DUEL, columns, rows);
    const wells = only("well", items);
    const meters = only("meter", items).map(({ x, y, height }, seat) => [
      wells[seat].x - x,
      y + height - wells[seat].y,
      height,
    ]);
    assert.deepEqual(meters, [[2, 20 * scale, 4 * scale], [2, 20 * scale, 20 * scale]]);
  }
});

Deno.test("garbage that is on its way tops the meter", () => {
  const sides = DUEL.sides.map((side) => ({ ...side, pending: 4, incoming: 3 }));
  const [pending, incoming] = only("meter", itemsOf({ ...DUEL, sides }, 80, 24));
  assert.deepEqual([incoming.y + 3, incoming.height, incoming.isIncoming], [pending.y, 3, true]);
});

Deno.test("a comparison has each label between its two values", () => {
  const comparison = [{ label: "Pieces", values: ["111", "2222"] }];
  const texts = only(
    "text",
    itemsOf({ ...DUEL, actions: [], controls: [], overlay: { title: "You win", comparison } }),
  );
  const row = texts.filter(({ y }) => y === texts.at(-1)!.y).slice(-3);
  assert.deepEqual(row.toSorted((a, b) => a.x - b.x).map(({ text }) => text), [
    "111",
    "Pieces",
    "2222",
  ]);
});

Deno.test("a narrow window has the previews above the wells, and the keys under them", () => {
  const items = itemsOf(DUEL, 48, 40);
  const [well] = only("well", items);
  const rowOf = (word: string) => only("text", items).find(({ text }) => text === word)!.y;
  assert.deepEqual(only("mini", items).map(({ y }) => y), Array(2 * 4).fill(well.y - 2));
  assert.ok(rowOf("You") < well.y && rowOf("move") > well.y + 20);
  assert.equal(only("mini", itemsOf(DUEL, 47, 22)).length, 2 * 4);
});

Deno.test("60x30 has the keys, and under them the score and the status", () => {
  const items = itemsOf({ ...DUEL, status: "ping 20 ms" }, 60, 30);
  const words = only("text", items).map(({ text }) => text).join("\n");
  for (const word of ["move", "hard drop", "quit", "first to 2", "ping 20 ms"]) {
    assert.ok(words.includes(word), word);
  }
});
