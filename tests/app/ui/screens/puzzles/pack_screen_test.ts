import assert from "node:assert/strict";
import { puzzlesScreen } from "../../../../../app/ui/screens/puzzles/pack_screen.ts";
import { FakeStore, startScreens } from "../../../../support/screens.ts";
import { notebook } from "../../text/support.ts";
import { PACK } from "../../puzzles/support.ts";

async function open(title: string, solved: string[] = [], releases = false) {
  const { solvedPuzzles, markSolved } = notebook(solved).store;
  const store = Object.assign(new FakeStore(), { solvedPuzzles, markSolved });
  const ui = startScreens((context) => puzzlesScreen(context, PACK), { store, releases });
  await ui.pick(title);
  return ui;
}

Deno.test("a locked puzzle says what opens it", async () => {
  const ui = await open("ATTIC");
  assert.deepEqual(ui.rows.map(([, state]) => state), ["open", "locked", "locked"]);
  assert.equal(ui.list.status, 'It opens when you solve "HALL".');
});

for (const releases of [false, true]) {
  Deno.test(`a solved puzzle is saved and its exits taken (releases: ${releases})`, async () => {
    const solved: string[] = [];
    const ui = await open("HALL", solved, releases);
    assert.deepEqual(ui.game.panels![0].text, ["Clear 1 line.", "About hall."]);
    await ui.tap("2", "right", "space");
    assert.ok(ui.game.well.clearing);
    await ui.clock.pass(500);
    assert.equal(ui.game.overlay?.title, "Solved");
    assert.deepEqual(solved, ["hall"]);
    await ui.tap("2");
    assert.equal(ui.game.title, "CELLAR");
    await ui.tap("escape");
    assert.deepEqual(ui.rows.map(([, state]) => state), ["solved", "open", "open"]);
  });
}

Deno.test("no clock runs, and the coach marks the place", async () => {
  const ui = await open("HALL");
  const { piece } = ui.game.well;
  await ui.clock.pass(3000);
  assert.deepEqual(ui.game.well.piece, piece);
  await ui.tap("?");
  assert.equal(ui.game.well.marks![0].cells.join(" "), "4,19 5,19 6,19 7,19");
  await ui.tap("space", "?");
  assert.equal(ui.game.well.marks, undefined);
  assert.match(ui.game.status!, /no way from here/);
});

const shown = ({ game }: Awaited<ReturnType<typeof open>>) => ({ ...game.well, effects: [] });

Deno.test("undo takes back moves, then pieces, also after a failure", async () => {
  const ui = await open("HALL");
  const start = shown(ui);
  await ui.tap("space");
  const second = shown(ui);
  await ui.tap("left", "down", ",");
  assert.deepEqual(shown(ui), second);
  await ui.tap("space");
  await ui.clock.pass(500);
  assert.deepEqual(ui.game.overlay?.text, ["No pieces remain, with 0 of 1 line cleared."]);
  await ui.tap("backspace");
  assert.deepEqual([shown(ui), ui.game.overlay], [second, undefined]);
  await ui.tap(",", ",");
  assert.deepEqual(shown(ui), start);
  await ui.tap("space", "r");
  assert.deepEqual(shown(ui), start);
});

Deno.test("under the cartridge's rules, Down locks the piece", async () => {
  const ui = await open("CELLAR", ["hall"], true);
  await ui.tap("right");
  ui.press("down");
  await ui.clock.pass(2500);
  assert.equal(ui.game.overlay?.title, "Solved");
  await ui.tap("enter");
  assert.equal(ui.game.title, "ATTIC");
});

Deno.test("progress that cannot be saved is reported", async () => {
  const ui = startScreens((context) => puzzlesScreen(context, PACK));
  await ui.pick("HALL");
  ui.store.warning = "the disk is full";
  await ui.tap("right", "space");
  await ui.clock.pass(500);
  assert.deepEqual(ui.game.overlay?.text, ["1 of 3 solved.", "The disk is full"]);
  await ui.tap("q");
  assert.deepEqual(await ui.ended, ["the disk is full"]);
});

Deno.test("a command waits for the moves that were typed before it", async () => {
  const solved: string[] = [];
  const ui = await open("HALL", solved);
  await ui.tap("left", "right", "right", "space", "enter");
  assert.deepEqual([solved, ui.game.title], [["hall"], "ATTIC"]);
});

Deno.test("t opens the coach's words and turns their pages; Esc returns to the puzzle", async () => {
  const ui = await open("HALL");
  await ui.tap("right", "t", "t", "space");
  const { text, paging } = ui.game.overlay!;
  assert.deepEqual([text, paging], [["Clear 1 line.", "About hall."], {
    turns: 1,
    action: "page",
  }]);
  await ui.tap("escape", "space");
  await ui.clock.pass(500);
  assert.equal(ui.game.overlay?.title, "Solved");
});

Deno.test("a verdict leaves the board in view, and says where Enter leads", async () => {
  const ui = await open("HALL");
  assert.equal(ui.figure("Pieces left"), 2);
  await ui.tap("space", "space");
  await ui.clock.pass(500);
  assert.deepEqual([ui.game.overlay?.aside, ui.game.status], [true, undefined]);
  await ui.tap("enter", "right", "space");
  await ui.clock.pass(500);
  assert.ok(ui.hints.includes('enter: go to "ATTIC"'), String(ui.hints));
});
