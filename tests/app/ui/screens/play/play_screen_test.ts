import assert from "node:assert/strict";
import { continueGame, newGame } from "../../../../../app/ui/screens/new_game.ts";
import { verifyReplay } from "../../../../../engine/replay/replay.ts";
import { startScreens } from "../../../../support/screens.ts";

Deno.test("a key shows in the scene before any time has passed", async () => {
  const ui = startScreens(newGame);
  await ui.clock.pass(5);
  const [[x]] = ui.game.well.piece!.cells;
  ui.press("left");
  assert.equal(ui.game.well.piece!.cells[0][0], x - 1);
});

Deno.test("the settings choose the rules, the level, the ghost and the keys on show", () => {
  const settings = { rules: "modern", level: 0, ghost: false, layout: "vim" } as const;
  const { game, hints } = startScreens(newGame, { settings });
  assert.deepEqual([game.level, game.next.length, game.well.ghost], [1, 5, undefined]);
  assert.deepEqual([hints[0], hints.includes("c: hold")], ["h l: move", true]);
});

Deno.test("a pause stops the game and hides what could be planned by", async () => {
  for (const event of [{ type: "blur" }, { type: "hide" }, undefined] as const) {
    const ui = startScreens(newGame);
    await ui.tap("space");
    const before = ui.game;
    event ? ui.send(event) : ui.press("p");
    ui.send({ type: "show" });
    await ui.tap("left", "space");
    await ui.clock.pass(5000);
    const { overlay, well, next } = ui.game;
    assert.deepEqual([overlay?.title, well.board.rows, well.piece], ["Paused", [], undefined]);
    assert.deepEqual(next.flatMap(({ cells }) => cells), []);
    await ui.tap("p");
    assert.deepEqual({ ...ui.game.well, effects: [] }, { ...before.well, effects: [] });
  }
});

Deno.test("a game is paused when its window grows back, whatever was typed blind", async () => {
  const ui = startScreens(newGame);
  ui.send({ type: "hide" });
  await ui.tap("p", "space", "x");
  ui.send({ type: "show" });
  await ui.clock.pass(100);
  assert.deepEqual([ui.game.overlay?.title, ui.figure("Score")], ["Paused", 0]);
});

Deno.test("quitting works in a window that is too small, whatever was typed blind", async () => {
  const ui = startScreens(newGame);
  ui.send({ type: "hide" });
  await ui.tap("p", "space", "q");
  assert.equal(ui.seen.hasEnded, true);
});

Deno.test("a quit does not overtake the moves typed before it, and records the game", async () => {
  for (const releases of [false, true]) {
    const ui = startScreens(newGame, { releases, settings: { name: "Ada" } });
    await ui.tap("left", "space", "right", "space", "space", "q", "space");
    await ui.ended;
    const [{ replay, name, abandoned }] = ui.store.games;
    assert.deepEqual([verifyReplay(replay).placed, name, abandoned], [3, "Ada", false]);
  }
});

Deno.test("a game in which nothing happened is not recorded", async () => {
  const ui = startScreens(newGame);
  await ui.tap("left", "q");
  assert.deepEqual([await ui.ended, ui.store.games], [[], []]);
});

Deno.test("a restart keeps the score, which is then the best, but not the game", async () => {
  const ui = startScreens(newGame);
  await ui.tap("space", "space");
  const score = ui.figure("Score");
  await ui.tap("r", "enter");
  assert.deepEqual([ui.figure("Score"), ui.figure("Best")], [0, score]);
  assert.equal(await ui.store.unfinishedGame(), null);
});

Deno.test("a game that was left goes on from the menu, and replaces its entry", async () => {
  const first = startScreens(newGame);
  await first.tap("left", "space");
  const { well } = first.game;
  first.send({ type: "quit" });
  await first.ended;

  const ui = startScreens(undefined, { store: first.store });
  await ui.pick("Continue");
  assert.deepEqual([ui.game.well.piece, ui.game.well.board, ui.game.callout?.text], [
    well.piece,
    well.board,
    "Your turn",
  ]);
  await ui.lose();
  const [{ replay }, ...others] = ui.store.games;
  assert.deepEqual([verifyReplay(replay).phase.kind, replay.aided, others], ["over", false, []]);
});

Deno.test("a game that cannot be saved on quitting is reported", async () => {
  const ui = startScreens(newGame);
  ui.store.warning = "could not save: disk full";
  await ui.tap("space", "q");
  assert.deepEqual(await ui.ended, ["could not save: disk full"]);
});

Deno.test("a game is lent to the agent and taken back, and then counts as aided", async () => {
  const ui = startScreens(newGame);
  await ui.tap("space", "tab", "enter");
  await ui.clock.pass(5000);
  assert.equal(ui.game.title, "tester plays Classic");
  await ui.tap("tab");
  assert.deepEqual([ui.game.title, ui.seen.openAgents], ["Classic (aided)", 0]);
  await ui.lose();
  const [{ replay }, ...others] = ui.store.games;
  assert.deepEqual([verifyReplay(replay).lines > 0, replay.aided, others], [true, true, []]);
});

Deno.test("a game that is begun in too small a window is paused too, and can be quit", async () => {
  for (const last of ["show", "q"]) {
    const ui = startScreens(newGame);
    ui.send({ type: "hide" });
    await ui.tap("r", "left");
    last === "show" ? ui.send({ type: "show" }) : ui.press("q");
    await ui.clock.pass(100);
    assert.deepEqual([ui.game.overlay?.title, ui.seen.hasEnded], ["Paused", last === "q"]);
  }
});

Deno.test("a new auto-shift holds from the next game on, however that begins", async () => {
  const ui = startScreens(newGame, {
    settings: { rules: "modern", shiftDelay: 1, shiftRepeat: 9 },
  });
  await ui.tap("space", "escape", "o");
  await ui.pick("DAS", "left");
  await ui.pick("ARR", "left");
  await ui.tap("escape", "r", "enter", "space", "r", "enter");
  const shifts = ui.store.games.map(({ replay: { setup: { rules } } }) => [
    rules.shiftDelay,
    rules.shiftRepeat,
  ]);
  assert.deepEqual(shifts, [[1, 9], [10, 8]]);
});

Deno.test("handing over and taking back at once buys no time to think in an unaided game", async () => {
  const ui = startScreens(newGame);
  await ui.tap("tab", "enter", "p", "tab");
  assert.equal(ui.game.title, "Classic (aided)");
});

Deno.test("the first tap counts though the game was left with that very button down", async () => {
  const column = (ui: ReturnType<typeof startScreens>) => ui.game.well.piece!.cells[0][0];
  const ui = startScreens(newGame);
  await ui.tap("space");
  const start = column(ui);
  await ui.tap("left", "left", "p");
  await ui.tap("p", "right", "right", "q");
  assert.equal(ui.store.games[0].replay.inputs.at(-1), "R");
  const game = (await ui.store.unfinishedGame())!;
  const again = startScreens((context) => continueGame(context, game));
  await again.tap("right");
  assert.equal(column(again), start + 1);
});

Deno.test("keys behind a restart reach the new game", async () => {
  const ui = startScreens(newGame);
  await ui.tap("left", "space", "r", "enter", "space", "space", "q");
  assert.deepEqual(ui.store.games.map(({ replay }) => replay.result.placed), [1, 2]);
});
