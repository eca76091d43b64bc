import assert from "node:assert/strict";
import { Match } from "../../../engine/match.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import { layOut } from "../../../render/layout/layout.ts";
import type { Viewport } from "../../../render/layout/picture.ts";
import { spotUnder } from "../../../render/layout/targets.ts";
import type { Row, Scene } from "../../../render/scene.ts";

const WIDE = { columns: 80, rows: 26, ascii: false };
const INTERACTION = {
  actions: [
    { id: "slower", label: "slower", group: "speed", key: "-" },
    { id: "faster", label: "faster", group: "speed", key: "+" },
    { id: "back", label: "back", key: "escape" },
  ],
  controls: [],
  screenId: 1,
};
const { board } = new Match({ rules: modern, level: 1, seed: 1 }).game;
const GAME: Scene & { kind: "game" } = {
  ...{ kind: "game", title: "A game", well: { board }, figures: [], next: [] },
  ...INTERACTION,
};
const LIST: Scene = {
  kind: "list",
  title: "A list",
  rows: Array.from(
    { length: 60 },
    (_, i): Row =>
      i === 31
        ? {
          kind: "choice",
          id: "rules",
          choice: { label: "Rules", values: ["nes", "a", "b"], index: 0 },
        }
        : { kind: "button", id: `${i}`, label: `Row ${i}.` },
  ),
  selected: 30,
  ...INTERACTION,
};

/** What a click on the first character of these words does. */
function click(scene: Scene, words: string, page: Viewport = WIDE) {
  const { items, spots } = layOut(scene, page);
  const item = items.findLast((item) => item.type === "text" && item.text.includes(words));
  assert.ok(item?.type === "text", words);
  const x = item.x + item.text.indexOf(words);
  return spotUnder(spots, { x, y: item.y })?.target;
}

Deno.test("each key of a hint can be clicked, wherever a layout puts it", () => {
  const side = { name: "You", well: { board }, next: [], pending: 0, figures: [] };
  const scenes: [Scene, Viewport][] = [
    [GAME, WIDE],
    [GAME, { ...WIDE, columns: 40 }],
    [LIST, WIDE],
    [{ ...GAME, overlay: { title: "Paused" } }, WIDE],
    [{ kind: "duel", title: "", sides: [side, side], ...INTERACTION }, WIDE],
  ];
  for (const [scene, page] of scenes) {
    const keys = ["-", "+", "speed", "esc", "back"].map((words) =>
      click(scene, words, page)?.action
    );
    assert.deepEqual(keys, ["slower", "faster", "faster", "back", "back"]);
  }
});

Deno.test("a row of a scrolled list is chosen, and a value's arrows change it", () => {
  assert.deepEqual(click(LIST, "Row 28."), { row: 28, action: "28" });
  assert.deepEqual(click(LIST, "< "), { row: 31, action: "rules", value: 2 });
  assert.deepEqual(click(LIST, " >"), { row: 31, action: "rules", value: 1 });
  assert.equal(click(LIST, "A list"), undefined);
});

Deno.test("no row can be clicked while a dialog is open", () => {
  const { spots } = layOut({ ...LIST, overlay: { title: "Sure?" } }, WIDE);
  assert.deepEqual(spots.filter(({ target }) => target.row !== undefined), []);
});

Deno.test("a progress bar is a slider", () => {
  const { spots } = layOut(
    { ...GAME, actions: [], timeline: { share: 0.5, time: "", length: "" } },
    WIDE,
  );
  const [{ x, y, target }] = spots;
  assert.deepEqual([spots.length, target], [1, { isSlider: true }]);
  assert.equal(spotUnder(spots, { x, y }), spots[0]);
  assert.equal(spotUnder(spots, { x, y: y - 1 }), undefined);
});

Deno.test("a list can be held still, for as long as its cursor is in view", () => {
  const firstOf = (firstRow?: number) => layOut(LIST, { ...WIDE, firstRow }).spots[0].target.row;
  assert.deepEqual([29, 0, 31].map(firstOf), [29, firstOf(), firstOf()]);
});
