import assert from "node:assert/strict";
import { CARDS } from "../../../../../app/player/drills/mistakes.ts";
import { REVIEWS } from "../../../../../app/player/progress/trends.ts";
import { newGame } from "../../../../../app/ui/screens/new_game.ts";
import { scripted } from "../../../../../engine/match.ts";
import { parseFrames } from "../../../../../engine/notation.ts";
import { replayOf } from "../../../../../engine/replay/replay.ts";
import { classic, modern, nes } from "../../../../../engine/rules/builtin.ts";
import { layOut } from "../../../../../render/layout/layout.ts";
import type { ComparisonScene, Interaction } from "../../../../../render/scene.ts";
import { person, playedBy } from "../../../../support/people.ts";
import { eventually, FakeStore, startScreens, testAgent } from "../../../../support/screens.ts";

type Ui = ReturnType<typeof startScreens>;

const reviewed = (ui: Ui, ready = /^Accuracy/) =>
  eventually(ui, () => ui.seen.scene?.kind === "list" && ready.test(String(ui.list.text?.[0])));

async function lostAndReviewed(options: Parameters<typeof startScreens>[1] = {}, ready?: RegExp) {
  const ui = startScreens(newGame, { settings: { name: "Ada" }, ...options });
  await ui.lose();
  await ui.tap("v");
  await reviewed(ui, ready);
  return ui;
}

const compared = (ui: Ui) => ui.seen.scene as ComparisonScene & Interaction;
const numberOf = (ui: Ui) => parseInt(compared(ui).panels[0].title.slice("Move ".length));

Deno.test("a review grades the game, and a row shows played beside advised", async () => {
  const ui = await lostAndReviewed();
  const [headline, ...habits] = ui.list.text!;
  assert.match(String(headline), /^Accuracy \d+% over \d+ moves\. 0 lines, \d+ points\.$/);
  assert.ok(habits.length === 2 || habits.length === 3);
  assert.match(String(habits[0]), /^Holes: \d+ moves .* cost \d+ points of accuracy\.$/);
  assert.match(ui.rows[1].join(), /^Every move,.*blunder \d+$/);

  await ui.tap("enter");
  const [number, , grade, why] = ui.rows[0];
  assert.match(`${grade}: ${why}`, /^(mistake|blunder): [a-z]+ \w+/);
  assert.equal(ui.list.plot!.marked, Number(number) - 1);
  assert.ok(ui.list.plot!.values[0] < ui.list.plot!.values.at(-1)!);
  assert.ok(ui.list.plot!.bad!.includes(Number(number) - 1));
  assert.equal(ui.list.rows[0].mood, "bad");

  await ui.tap("enter");
  const { wells: [played, advised], panels } = compared(ui);
  assert.deepEqual([played.caption, advised.caption], ["Played", "Advised"]);
  assert.equal(played.well.board, advised.well.board);
  assert.notDeepEqual(played.well.piece!.cells, advised.well.piece!.cells);
  assert.ok(String(panels[0].text![0]).startsWith(`It ${why}`));
  await ui.tap("escape", "escape", "escape");
  assert.deepEqual([ui.game.overlay?.title, ui.seen.openAgents], ["Game over", 0]);
});

Deno.test("a player who swipes is told nothing of keys", async () => {
  for (const gestures of [false, true]) {
    const ui = await lostAndReviewed({ gestures, settings: { name: "Ada", rules: "modern" } });
    assert.equal(/finesse|keys/i.test(JSON.stringify([ui.list.text, ui.rows])), !gestures);
    await ui.tap("escape");
    assert.equal(ui.game.playFigures!.some(({ label }) => label === "KPP"), !gestures);
  }
});

Deno.test("keys step through moves and mistakes, and lead to the replay and a retry", async () => {
  const ui = await lostAndReviewed();
  await ui.tap("down", "enter", "left");
  assert.equal(numberOf(ui), 1);
  await ui.tap("n");
  const first = numberOf(ui);
  await ui.tap("n");
  assert.ok(numberOf(ui) > first);
  assert.match(compared(ui).panels[0].title, /: (mistake|blunder)$/);
  await ui.tap("b", "right");
  assert.equal(numberOf(ui), first + 1);

  const { board } = compared(ui).wells[0].well;
  await ui.tap("enter");
  assert.deepEqual([ui.game.well.board, ui.game.status!.slice(0, 6)], [board, "Paused"]);
  await ui.tap("escape", "tab");
  assert.deepEqual([ui.game.well.board, ui.game.title], [board, `Try move ${first + 1} again`]);
});

Deno.test("a try is graded, can be repeated, is not saved, and leads back to the list", async () => {
  const ui = await lostAndReviewed();
  await ui.tap("enter", "enter");
  const [{ panels: [{ title }], wells: [, advised] }, rows] = [compared(ui), ui.store.games.length];
  await ui.tap("tab");
  const { piece } = ui.game.well;
  await ui.clock.pass(6000);
  assert.deepEqual(ui.game.well.piece, piece, "the piece waits");
  await ui.tap("space", "space");
  assert.equal(compared(ui).panels[0].title, title.replace(/.*:/, "Your try:"), "the same move");

  await ui.clock.pass(1000);
  assert.ok(ui.hints.includes("tab: try again"));
  await ui.tap("tab", "left", "left", "left", "space");
  const [tried, best] = compared(ui).wells;
  assert.deepEqual([tried.caption, best], ["Tried", advised]);
  assert.equal(
    Math.min(...tried.well.piece!.cells.map(([x]) => x)),
    piece!.cells.reduce((least, [x]) => Math.min(least, x), 9) - 3,
  );
  await ui.clock.pass(1000);
  await ui.tap("escape");
  assert.deepEqual([ui.list.title, ui.store.games.length], ["Mistakes", rows]);
});

Deno.test("the assumed tap speed is shown, and changing it reviews the game again", async () => {
  const gaps: number[] = [];
  const agent = () => ({
    ...testAgent(),
    start: ({ limits }: { limits: { tapGap: number } }) => void gaps.push(limits.tapGap),
  });
  const ui = await lostAndReviewed({ agent });
  assert.match(ui.rows.at(-1)!.join(), /^Tap speed.*12 a second/);
  await ui.tap("end", "right");
  await reviewed(ui);
  assert.match(ui.rows[ui.list.selected!].join(), /15 a second/);
  assert.deepEqual(gaps, [5, 4]);
});

Deno.test("a coach that gives no ratings is said to", async () => {
  const ui = await lostAndReviewed(
    { agent: () => ({ ...testAgent(), rate: undefined }) },
    /failed/,
  );
  assert.equal(ui.list.text![0], "The review failed: tester cannot rate moves");
});

Deno.test("a comparison stays inside any window that it fits in", async () => {
  const ui = await lostAndReviewed({ settings: { name: "Ada", rules: "modern" } });
  await ui.tap("enter", "enter");
  const windows = [[44, 22, 1], [44, 36, 1], [66, 24, 1], [80, 24, 1], [200, 60, 2]];
  for (const [columns, rows, scale] of windows) {
    const { items, fits } = layOut(compared(ui), { columns, rows, ascii: false });
    const wells = items.flatMap((item) => item.type === "well" ? [item.scale] : []);
    assert.deepEqual([fits, wells], [true, [scale, scale]]);
    const hasWords = items.some((item) => item.type === "text" && item.text.startsWith("It "));
    assert.equal(hasWords, rows > 22);
    for (const item of items) {
      const right = item.x + (item.type === "text" ? item.text.length : 1);
      assert.ok(item.x >= 0 && right <= columns && item.y >= 0 && item.y < rows, item.type);
    }
  }
});

Deno.test("a reviewed game keeps its accuracy and its mistakes, without Trends", async () => {
  const ui = await lostAndReviewed();
  const shown = Number(/\d+/.exec(String(ui.list.text![0])));
  await ui.tap("end", "right");
  await reviewed(ui);
  await ui.tap("escape");
  const [[id, { accuracy }]] = await REVIEWS.read(ui.store);
  assert.deepEqual([Number(id), Math.floor(100 * accuracy!)], [ui.store.games[0].id, shown]);
  assert.ok((await CARDS.read(ui.store)).size > 0);
});

Deno.test("a duel's replay leads to the player's own side, and only that side is kept", async () => {
  const players = [await person(1, 2), await person(2, 3)];
  const replay = replayOf(playedBy({ rules: modern, mode: { name: "versus" } }, players, 20));
  const store = new FakeStore();
  const { id } = await store.saveGame({ replay, seat: 1 });
  const other = startScreens(({ screens }) => screens.review(replay, { id, seat: 0 }), { store });
  await reviewed(other);
  await other.tap("escape");
  assert.equal((await REVIEWS.read(store)).size, 0);

  const ui = startScreens(({ screens }) => screens.replay(replay, { id, seat: 1 }), { store });
  await ui.tap("v");
  await reviewed(ui);
  assert.equal(ui.list.title, "Review: right well");
  await ui.tap("end", "up", "enter", "enter", "v");
  await reviewed(ui);
  assert.equal(ui.list.title, "Review: right well", "also from a move's replay");
  assert.equal((await REVIEWS.read(store)).size, 1);
});

Deno.test("the last move of a lost game can be shown, also where it overlaps the stack", async () => {
  for (const rules of [nes, classic, modern]) {
    const match = playedBy({ rules, level: 19, seed: 2 }, [scripted(parseFrames(".*9999"))]);
    const ui = startScreens(({ screens }) => screens.review(replayOf(match)));
    await reviewed(ui);
    await ui.tap(
      "home",
      ...Array(ui.rows.findIndex(([label]) => label === "Every move")).fill("down"),
    );
    await ui.tap("enter", "end");
    assert.match(String(compared(ui).panels[0].text![0]), /^It tops out/, rules.name);
  }
});
