import assert from "node:assert/strict";
import { newGame } from "../../../../../app/ui/screens/new_game.ts";
import { startScreens } from "../../../../support/screens.ts";

Deno.test("a first score asks for a name; later ones carry it, and offer to change it", async () => {
  const ui = startScreens(newGame);
  await ui.lose();
  assert.equal(ui.store.games.length, 1);
  assert.deepEqual(ui.words, ["No room for the next piece.", "Number 1 in Classic!"]);
  assert.equal(ui.hints[0], "enter: add your name");
  await ui.tap("enter", "Q", "r", "x", "backspace", "space", "名", "enter", "t");
  assert.deepEqual([ui.rows[0][1], ui.list.rows[0].isMarked], ["Qr 名", true]);
  await ui.tap("escape", "enter");
  await ui.lose();
  assert.deepEqual(ui.hints.slice(0, 2), ["enter: play again", "n: change name"]);
  await ui.tap("n", "B", "escape");
  assert.deepEqual(ui.store.games.map(({ name }) => name), ["Qr 名", "Qr 名"]);
  await ui.tap("n", "delete", "enter");
  assert.deepEqual(ui.store.games.map(({ name }) => name), ["Qr 名", ""]);
});

Deno.test("game keys never become a name, and a player who gives none is not asked again", async () => {
  const ui = startScreens(newGame);
  await ui.lose();
  await ui.tap("x", "s", "x", "r");
  assert.deepEqual([ui.game.overlay, ui.store.games[0].name], [undefined, ""]);
  await ui.lose();
  assert.equal(ui.hints[0], "enter: play again");
});

Deno.test("keys and taps in flight, and a key held on, do nothing", async () => {
  for (const releases of [false, true]) {
    const ui = startScreens(newGame, { releases });
    while (!ui.game.overlay) await ui.tap("space");
    await ui.tap("x", "enter", "q", "escape");
    await ui.act("restart");
    // The key that lowers a piece also opens the review.
    ui.press("v");
    for (let i = 0; i < 60; i++) releases ? ui.repeat("v") : ui.press("v"), await ui.clock.pass(33);
    assert.equal(ui.game.overlay?.title, "Game over");
  }
});

Deno.test("a hint follows the bindings", async () => {
  const ui = startScreens(newGame, { settings: { name: "Ada", keys: { restart: ["t"] } } });
  await ui.lose();
  assert.ok(ui.hints.includes("o: top ten"), `${ui.hints}`);
  await ui.tap("o");
  assert.equal(ui.list.title, "Top ten: Classic");
  await ui.tap("escape", "t");
  assert.equal(ui.figure("Score"), 0);
});

Deno.test("the result says why it could not be saved, and play goes on", async () => {
  const ui = startScreens(newGame);
  ui.store.warning = "could not save the score: \x1b[2Jread-only";
  await ui.lose();
  assert.equal(ui.words.at(-1), "Could not save the score: \ufffd[2Jread-only");
  await ui.tap("enter");
  assert.equal(ui.game.overlay, undefined);
});

Deno.test("an emoji that arrives in pieces is never drawn with a loose joiner", async () => {
  const ui = startScreens(newGame);
  await ui.lose();
  await ui.tap("enter", "👩", "\u200d");
  assert.equal(ui.game.overlay?.field?.value, "👩");
  await ui.tap("🚀");
  assert.equal(ui.game.overlay?.field?.value, "👩\u200d🚀");
});
