// A game has one entry on a list, and no slip of the finger costs it.
import assert from "node:assert/strict";
import { newGame } from "../../../../../app/ui/screens/new_game.ts";
import { classic } from "../../../../../engine/rules/builtin.ts";
import { recorded } from "../../../../support/replays.ts";
import { startScreens } from "../../../../support/screens.ts";

Deno.test("a running game is saved every few seconds, as one entry", async () => {
  const ui = startScreens(newGame);
  const placed = [];
  for (let i = 0; i < 5; i++) {
    await ui.clock.pass(3000);
    await ui.tap("space");
    placed.push(ui.store.games.map(({ replay }) => replay.result.placed));
  }
  assert.deepEqual(placed, [[], [2], [2], [4], [4]]);
  await ui.lose();
  assert.deepEqual(ui.store.games.map(({ replay }) => replay.result.over), [true]);
});

Deno.test("a replay that is taken over gets an entry only with a move", async () => {
  const replay = recorded(`${"H . ".repeat(6)} .*400`, { ...classic, gravity: [40] });
  const entriesAfter = async (keys: string[], ms: number) => {
    const ui = startScreens((context) => context.screens.replay(replay));
    await ui.tap("5", "tab", ...keys);
    await ui.clock.pass(ms);
    ui.send({ type: "quit" });
    await ui.ended;
    return ui.store.games.length;
  };
  assert.equal(await entriesAfter([], 0), 0);
  assert.equal(await entriesAfter([], 60_000), 0, "nor when it runs out by itself");
  assert.equal(await entriesAfter(["left"], 100), 1);
});

Deno.test("a watched game that is taken over with no move stays the agent's", async () => {
  const ui = startScreens();
  await ui.go("Watch");
  await ui.pick("Start");
  await ui.clock.pass(3000);
  await ui.tap("tab", "q");
  assert.deepEqual(ui.store.games.map(({ name, byAgent }) => [name, byAgent]), [["tester", true]]);
});

Deno.test("a slip onto restart, the coach or the agent costs nothing", async () => {
  for (const slip of [["r"], ["r", "r"], ["?"], ["tab"]]) {
    const ui = startScreens(newGame);
    await ui.tap("space");
    const [[x]] = ui.game.well.piece!.cells;
    await ui.tap(...slip);
    assert.match(ui.game.overlay!.title, /\?$/);
    await ui.tap("left");
    await ui.clock.pass(35);
    const { title, overlay, well } = ui.game;
    assert.deepEqual([title, overlay, well.piece!.cells[0][0]], ["Classic", undefined, x - 1]);
    assert.deepEqual([ui.figure("Score") > 0, ui.store.games], [true, []]);
  }
});
