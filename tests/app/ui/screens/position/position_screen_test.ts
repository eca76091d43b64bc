import assert from "node:assert/strict";
import { readBoard } from "../../../../../app/formats/boards/read_board.ts";
import { listOfGame, listTitle } from "../../../../../app/player/scores/score_list.ts";
import { PositionScreen } from "../../../../../app/ui/screens/position/position_screen.ts";
import { formatBoard } from "../../../../../engine/notation.ts";
import { modern } from "../../../../../engine/rules/builtin.ts";
import type { ComparisonScene } from "../../../../../render/scene.ts";
import { eventually, startScreens } from "../../../../support/screens.ts";

const TITLE = "Your own position";
const GAP = ["#.........", "####..####"];

async function opened(board = GAP.join(" ")) {
  const settings = { name: "Ada", rules: "modern" };
  const ui = startScreens((context) => new PositionScreen(context), { settings });
  await ui.tap();
  ui.send({ type: "paste", text: board });
  await ui.go();
  return ui;
}

Deno.test("a pasted board and typed pieces are played, saved apart, and played again", async () => {
  const ui = await opened();
  await ui.tap("p", "o", "t", "enter", "right", "right");
  assert.deepEqual(formatBoard(ui.game.well.board), GAP);
  await ui.tap("enter");
  assert.deepEqual([ui.game.well.piece?.kind, ui.game.next[0].kind, ui.game.level], ["O", "T", 3]);
  assert.match(ui.game.title, /own position/);
  await ui.lose();
  assert.equal(listTitle(listOfGame(ui.store.games[0])), "modern (own position)");
  assert.equal(ui.store.games[0].replay.result.lines, 1);
  await ui.tap("enter");
  assert.deepEqual([formatBoard(ui.game.well.board), ui.game.well.piece?.kind], [GAP, "O"]);
});

Deno.test("a position outlasts whatever is done from it, and can be edited", async () => {
  const ui = await opened();
  await ui.tap("p", "o", "enter");
  const visits = [
    ["enter", "space", "escape", "escape"],
    ["w", "escape"],
    ["a", "escape"],
    ["b", "enter"],
    ["b", "escape"],
    ["p", "enter"],
  ];
  for (const keys of visits) {
    for (const key of keys) await ui.tap(key);
    const { title, well, next } = ui.game;
    assert.deepEqual([title, formatBoard(well.board), next[0].kind], [TITLE, GAP, "O"], keys[0]);
  }
  await ui.tap("b", "backspace", ".", "enter");
  assert.deepEqual(formatBoard(ui.game.well.board), [GAP[0], "####..###."]);
});

Deno.test("a bad board stays in its field, with the cause, to be mended", async () => {
  const ui = await opened("####..###");
  assert.match(ui.words[0], /^Row 1, .* has 9 squares; it needs 10/);
  await ui.tap("#", "enter");
  assert.deepEqual([ui.game.overlay, formatBoard(ui.game.well.board)], [undefined, [GAP[1]]]);
  await ui.tap("p", "q", "enter");
  assert.match(ui.words[0], /Piece 1 is "Q"/);
});

Deno.test("a board drawn with other characters is told which they are", async () => {
  const ui = await opened("■□□□□□□□□□\r\n■■■■□□■■■■");
  assert.match(ui.words[0], /^Row 1, .* holds "■", "□"; allowed/);
});

Deno.test("a paste replaces a board that was refused", async () => {
  const ui = await opened("####..###");
  ui.send({ type: "paste", text: GAP[1] });
  await ui.tap("enter");
  assert.deepEqual([ui.game.overlay, formatBoard(ui.game.well.board)], [undefined, [GAP[1]]]);
});

Deno.test("a board with no room for a piece is not played", async () => {
  const ui = await opened("...####... ".repeat(22));
  await ui.tap("enter");
  assert.match(ui.game.notice!, /leaves the first piece no room/);
});

Deno.test("an agent plays the position, under other rules too", async () => {
  const ui = await opened();
  await ui.tap("r");
  await ui.tap("w");
  assert.deepEqual(formatBoard(ui.game.well.board), GAP);
  assert.match(ui.game.title, /^tester plays (?!Modern)/);
});

Deno.test("an analysis shows the best placement beside each of the others", async () => {
  const ui = await opened();
  await ui.tap("a");
  assert.match(ui.game.notice!, /give a piece/);
  await ui.tap("p", "o", "enter", "a");
  const scene = () => ui.seen.scene as ComparisonScene;
  assert.match(String(scene().panels[0].text![0]), /^It clears a line/);
  await ui.tap("right");
  assert.deepEqual(scene().wells.map(({ caption }) => caption), ["Best", "Choice 3"]);
  await ui.tap("escape");
  assert.deepEqual([ui.game.title, ui.seen.openAgents], ["Your own position", 0]);
});

Deno.test("a moment of a replay is copied as a link, which gives that position back", async () => {
  const ui = await opened();
  await ui.tap("enter");
  await ui.tap("c", "space", "space", "q");
  await ui.ended;
  const [{ replay }] = ui.store.games;
  const again = startScreens((context) =>
    context.screens.replay(replay, { frame: replay.result.frames })
  );
  await again.tap();
  const { well, next, hold } = again.game;
  await again.tap("c");
  await eventually(again, () => again.game.overlay !== undefined);
  assert.deepEqual(await readBoard(again.seen.copied!, modern), {
    board: well.board,
    pieces: [well.piece!, ...next].map(({ kind }) => kind),
    hold: hold!.piece!.kind,
  });
  await again.tap("enter", "q");
  assert.deepEqual(await again.ended, [again.seen.copied]);
});
