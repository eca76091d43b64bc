import assert from "node:assert/strict";
import { layOut } from "../../../render/layout/layout.ts";
import type { Item } from "../../../render/layout/picture.ts";
import { textWidth } from "../../../render/layout/text.ts";
import type { Scene } from "../../../render/scene.ts";
import { CLASSIC, CROWDED, DUEL, icon, MODERN, SCORES, tableRow } from "../scenes.ts";

const itemsOf = (scene: Scene, columns = 80, rows = 24, ascii = false) =>
  layOut(scene, { columns, rows, ascii }).items;
const textsOf = (items: readonly Item[]) => items.filter((item) => item.type === "text");
const wordsOf = (items: readonly Item[]) => textsOf(items).map(({ text }) => text).join(" ");
const find = (items: readonly Item[], words: string) =>
  textsOf(items).find(({ text }) => text === words) ?? assert.fail(`no "${words}"`);
const wellOf = (items: readonly Item[]) => items.find(({ type }) => type === "well")!;

function extentOf(item: Item): [number, number] {
  if (item.type === "text") return [textWidth(item.text), 1];
  if (item.type === "well") return [20 * item.scale + 1, item.height * item.scale + 1];
  if (item.type === "square") return [2 * (item.scale ?? 1), item.scale ?? 1];
  if (item.type === "mini") return [4, 1];
  if (item.type === "qr") return [item.modules.length, Math.ceil(item.modules.length / 2)];
  if (item.type === "meter") return [1, item.height];
  return [item.width, "height" in item ? item.height : 1];
}

Deno.test("the level is above the well, score and Next to its right, statistics to its left", () => {
  const items = itemsOf(CLASSIC);
  const well = wellOf(items);
  assert.equal(find(items, "Level 7").y, well.y - 1);
  assert.ok(find(items, "Statistics").x < well.x);
  assert.ok(find(items, "Score").x > well.x + 20 && find(items, "Score").y <= well.y);
  assert.ok(find(items, "Next").x > well.x + 20);
});

Deno.test("80x24 holds hold, five whole previews, statistics, every key and the status", () => {
  const items = itemsOf(MODERN);
  const beside = items.filter(({ type, x }) => type === "square" && x > wellOf(items).x + 20);
  assert.equal(beside.length, 5 * 4);
  for (const words of ["Hold", "1006", MODERN.status!, "move", "hard drop", "pause", "quit"]) {
    find(items, words);
  }
});

Deno.test("at any size, everything lies on the page and no text holds a control character", () => {
  for (
    const scene of [CLASSIC, MODERN, CROWDED, DUEL, SCORES, { ...SCORES, overlay: CROWDED.overlay }]
  ) {
    for (const columns of [1, 2, 9, 21, 22, 23, 33, 34, 40, 47, 57, 58, 69, 80, 98, 118, 200]) {
      for (const rows of [1, 2, 6, 9, 21, 22, 23, 24, 25, 46, 60, 67]) {
        for (const item of itemsOf(scene, columns, rows)) {
          const [width, height] = extentOf(item);
          const inside = item.x >= 0 && item.y >= 0 && item.x + width <= columns &&
            item.y + height <= rows;
          if (!inside) assert.fail(`${columns}x${rows}: ${JSON.stringify(item)}`);
          if (item.type === "text") assert.doesNotMatch(item.text, /\p{Cc}/u);
        }
      }
    }
  }
});

Deno.test("side panels go first, and a large score stays exact", () => {
  const shown = (columns: number) =>
    ["Statistics", "Next", "123456789"].filter((words) =>
      wordsOf(itemsOf(CLASSIC, columns, 22)).includes(words)
    );
  assert.deepEqual(shown(58), ["Statistics", "Next", "123456789"]);
  assert.deepEqual(shown(34), ["Next", "123456789"]);
  assert.deepEqual(shown(22), ["123456789"]);
});

Deno.test("a window that is too small is told the needed size and its own", () => {
  const { items, fits } = layOut(CLASSIC, { columns: 40, rows: 21, ascii: false });
  assert.deepEqual([fits, wordsOf(items)], [false, "Window too small Need 22x22, have 40x21"]);
  assert.equal(layOut(CLASSIC, { columns: 22, rows: 22, ascii: false }).fits, true);
});

Deno.test("a clearing row vanishes from the middle outwards", () => {
  const board = { ...CLASSIC.well.board, rows: [1023], paint: [0] };
  const lit = (progress: number) =>
    itemsOf({ ...CLASSIC, well: { board, clearing: { rows: [19], progress } } })
      .filter((item) => item.type === "square" && item.fill === "flash").length;
  assert.deepEqual([0, 0.2, 0.5, 0.7, 1].map(lit), [10, 8, 4, 2, 0]);
});

Deno.test("arrows are spelt out in ASCII", () => {
  find(itemsOf(CLASSIC), "← →");
  find(itemsOf(CLASSIC, 80, 24, true), "left right");
});

Deno.test("a list scrolls to the selected row, and marks the new one without colour", () => {
  const items = itemsOf(SCORES);
  assert.equal(find(items, "*").y, find(items, "Player 3").y);
  const scrolled = itemsOf({ ...SCORES, selected: 29 });
  assert.equal(find(scrolled, ">").y, find(scrolled, "Player 30").y);
});

Deno.test("a narrow list drops columns from the right, and never cuts a number", () => {
  const words = wordsOf(itemsOf(SCORES, 26, 12));
  assert.match(words, /3000000/);
  assert.doesNotMatch(words, /2026/);
});

Deno.test("the narrowest menu still shows its values", () => {
  const rows = [["Watch an agent", ""], ["Rules", "< nes >"], [
    "Agent",
    "< the best for the rules >",
  ]];
  const columns = [{ title: "", align: "left" }, { title: "", align: "left" }] as const;
  find(itemsOf({ ...SCORES, columns, rows: rows.map(tableRow) }, 22, 22), "< nes >");
});

Deno.test("a menu's rows and values stay put, whatever its values and hints become", () => {
  const placeOf = (value: string, actions: Scene["actions"]) => {
    const rows = [{ kind: "button", id: "a", label: "Rules of the game", detail: value } as const];
    const { x, y } = find(itemsOf({ ...SCORES, columns: undefined, rows, actions }), value);
    return [x, y];
  };
  const many = [...SCORES.actions, ...SCORES.actions.slice(0, 3)];
  assert.deepEqual(placeOf("nes", []), placeOf("a value wider than its label", many));
});

Deno.test("the main figure is drawn large, in play and in a result", () => {
  const figures = [{ label: "Time", value: "0:37.21", isMain: true }];
  const digits = (scene: Scene) =>
    itemsOf({ ...scene, statistics: undefined } as Scene).filter(({ type }) => type === "mini")
      .length;
  const overlay = { title: "Finished!", figures, aside: true };
  assert.equal(digits({ ...MODERN, figures }), 7);
  assert.equal(
    digits({ ...CLASSIC, overlay: { ...overlay, figures: [{ ...figures[0], value: "180" }] } }),
    3,
  );
});

Deno.test("at 60x24 a long status does not push the last keys out", () => {
  const items = itemsOf({ ...MODERN, status: "The game could not be saved just now" }, 60);
  find(items, "quit");
  assert.match(wordsOf(items), /saved just now/);
});

Deno.test("a panel that is cut short shows the way to the rest", () => {
  const saying = (words: string) => ({
    ...MODERN,
    panels: [{ title: "Goal", text: [words], more: "read" }],
    actions: [{ id: "read", label: "read on", key: "t" }],
  });
  for (const columns of [44, 80]) {
    find(itemsOf(saying("word ".repeat(200)), columns), "… t read on");
    assert.doesNotMatch(wordsOf(itemsOf(saying("word"), columns)), /… t read on/);
    assert.doesNotMatch(wordsOf(itemsOf(saying("word"))), /read on/);
  }
});

Deno.test("the pages of a long text hold all of it, in any window, and then go round", () => {
  const words = Array.from({ length: 200 }, (_, i) => `w${i}`);
  for (const text of [[words.join(" ")], words]) {
    for (const [columns, rows] of [[22, 22], [80, 24], [200, 60]]) {
      const pageAt = (turns: number) => {
        const overlay = { title: "Goal", text, paging: { turns, action: "page" } };
        return wordsOf(
          itemsOf(
            { ...CLASSIC, overlay, actions: [{ id: "page", label: "", key: "t" }] },
            columns,
            rows,
          ),
        );
      };
      const count = Number(/page 1\/(\d+)/.exec(pageAt(0))?.[1] ?? 1);
      const pages = Array.from({ length: count }, (_, turns) => pageAt(turns));
      assert.deepEqual(pages.join(" ").match(/w\d+/g), words);
      assert.equal(pageAt(count), pages[0]);
    }
  }
});

function overlaps(a: Item, b: Item): boolean {
  const [[aw, ah], [bw, bh]] = [extentOf(a), extentOf(b)];
  return a.x < b.x + bw && b.x < a.x + aw && a.y < b.y + bh && b.y < a.y + ah;
}

const TWELVE = Array.from({ length: 12 }, (_, i) => ({ label: `Figure ${i}`, value: `${i}.5` }));
const EIGHT = TWELVE.slice(0, 8);
const WINDOWS = [[44, 24], [60, 22], [80, 24], [80, 25], [98, 46], [200, 60], [200, 67]];

Deno.test("the well, the previews and the held piece grow together where all else still fits", () => {
  const scalesAt = ([columns, rows]: number[]) => [
    ...new Set(
      itemsOf(MODERN, columns, rows).flatMap((item) =>
        item.type === "square" || item.type === "well" ? [item.scale ?? 1] : []
      ),
    ),
  ];
  const windows = [[80, 24], [97, 60], [200, 45], [98, 46], [200, 60], [117, 67], [118, 67]];
  assert.deepEqual(windows.map(scalesAt), [[1], [1], [1], [2], [2], [2], [3]]);
});

Deno.test("80x24 holds eight figures beside the piece counts, with hold or without", () => {
  for (const scene of [CLASSIC, MODERN]) {
    const items = itemsOf({ ...scene, playFigures: EIGHT });
    for (const words of [...EIGHT.map(({ label }) => label), "1000", "1006", "quit"]) {
      find(items, words);
    }
  }
});

Deno.test("wherever a new piece is moved, the level stays put and no other text is covered", () => {
  for (const [columns, rows] of WINDOWS) {
    for (const level of [1, 19]) {
      for (let x = 0; x <= 7; x++) {
        const well = { ...MODERN.well, piece: icon("S", x, -1) };
        const items = itemsOf({ ...MODERN, playFigures: EIGHT, level, well }, columns, rows);
        const label = find(items, `Level ${level}`);
        assert.deepEqual(label, find(itemsOf({ ...MODERN, level }, columns, rows), label.text));
        const inked = items.filter(({ type }) => ["text", "square", "mini"].includes(type));
        for (const text of textsOf(items).filter((text) => text !== label)) {
          assert.deepEqual(inked.filter((item) => overlaps(item, text)), [text]);
        }
      }
    }
  }
});

Deno.test("a result stands beside the well, whole", () => {
  const overlay = {
    title: "Game over",
    text: ["The stack reached the top"],
    figures: TWELVE,
    aside: true,
  };
  for (const [columns, rows] of WINDOWS.slice(2)) {
    const items = itemsOf({ ...MODERN, controls: [], status: undefined, overlay }, columns, rows);
    assert.ok(!overlaps(items.find(({ type }) => type === "dialog")!, wellOf(items)));
    for (const words of ["Game over", "Figure 11", "quit"]) find(items, words);
  }
});

Deno.test("in a narrow, tall window a result stands under the well, and its figures beside it", () => {
  const overlay = { title: "Game over", text: ["No room."], figures: MODERN.figures, aside: true };
  for (const [columns, rows] of [[39, 33], [42, 40]]) {
    const items = itemsOf({ ...MODERN, playFigures: EIGHT, overlay }, columns, rows);
    const dialog = items.find(({ type }) => type === "dialog")!;
    assert.ok(dialog.y > wellOf(items).y + 20 && dialog.y + extentOf(dialog)[1] <= rows);
    for (const words of ["Game over", "No room.", "Score", "Figure 7"]) find(items, words);
  }
});

Deno.test("on an upright phone, a result's figures keep their whole labels", () => {
  const playFigures = [{ label: "Pieces a second", value: "1.07" }];
  const overlay = { title: "Finished!", aside: true };
  const items = itemsOf({ ...MODERN, playFigures, overlay }, 39, 33);
  assert.equal(find(items, "1.07").y, find(items, "Pieces a second").y + 1);
});

Deno.test("a list with tabs keeps its title and its hints in place, whatever each tab holds", () => {
  const tabs = { label: "Lists", values: ["a", "b"], index: 0 };
  for (const [columns, rows] of [[80, 24], [200, 55]]) {
    const [few, many] = [1, 10].map((count) => {
      const items = itemsOf({ ...SCORES, tabs, rows: SCORES.rows.slice(0, count) }, columns, rows);
      return [find(items, "Scores").y, find(items, "quit").y];
    });
    assert.deepEqual(few, many);
  }
});

Deno.test("a table drops its last column before it cuts a long label", () => {
  const label = "Classic sprint, 20 lines (own position; aided)";
  const rows = [tableRow([label, "stopped at 3 lines", "Ada", "2026-01-01"], 0)];
  const words = wordsOf(itemsOf({ ...SCORES, rows }));
  assert.ok(words.includes(label) && !words.includes("2026"), words);
});

Deno.test("the keys stand in one list where a side can hold them all", () => {
  for (let rows = 24; rows < 46; rows++) {
    const items = itemsOf({ ...MODERN, statistics: undefined }, 80, rows);
    assert.equal(textsOf(items).filter(({ text }) => text === "Keys").length, 1, `${rows} rows`);
  }
});

Deno.test("no heading stands over no figures, and a replay's time stands apart", () => {
  assert.doesNotMatch(wordsOf(itemsOf({ ...CLASSIC, figures: [] })), /Game/);
  const timeline = { share: 1, time: "0:02", length: "0:02" };
  find(itemsOf({ ...CLASSIC, status: "Finished!", timeline }), "Finished! · 0:02 / 0:02");
});

Deno.test("half a screen wide, free rows beside the well list the moves, and a cut title says so", () => {
  const items = itemsOf({ ...CLASSIC, title: "Modern (own position)", next: [] }, 40);
  assert.ok(find(items, "hard drop").x > wellOf(items).x + 20);
  for (const words of ["Modern (own pos…", "pause", "menu"]) find(items, words);
});
