import assert from "node:assert/strict";
import { newGame } from "../../../../app/ui/screens/new_game.ts";
import { startScreens } from "../../../support/screens.ts";

Deno.test("advice lasts for its piece, and makes the game an aided one", async () => {
  const ui = startScreens(newGame);
  await ui.tap("space", "?", "enter");
  assert.deepEqual(ui.game.well.marks?.map(({ role }) => role), ["advice"]);
  assert.equal(ui.game.status, "Coach: put it here. Any move plays on");
  await ui.tap("space");
  assert.equal(ui.game.well.marks, undefined);
  await ui.tap("q");
  await ui.ended;
  assert.deepEqual([ui.store.games[0].replay.aided, ui.seen.openAgents], [true, 0]);
});

Deno.test("advice holds the game still until the next key, which also moves", async () => {
  for (const releases of [false, true]) {
    const ui = startScreens(newGame, { releases, settings: { level: 9 } });
    await ui.tap("?", "enter");
    const [x, y] = ui.game.well.piece!.cells[0];
    await ui.clock.pass(5000);
    assert.deepEqual(ui.game.well.piece!.cells[0], [x, y]);
    await ui.tap("left");
    await ui.clock.pass(500);
    const [laterX, laterY] = ui.game.well.piece!.cells[0];
    assert.deepEqual([laterX, laterY > y, ui.game.status], [x - 1, true, "Coach: put it here"]);
  }
});

Deno.test("a question between two pieces is answered for the next", async () => {
  const ui = startScreens(newGame, { settings: { rules: "nes", level: 29 } });
  while (ui.game.well.piece) await ui.clock.pass(20);
  await ui.tap("?", "enter");
  while (!ui.game.well.piece) await ui.clock.pass(20);
  assert.equal(ui.game.well.marks?.length, 1);
});

Deno.test("the game stands still while the coach thinks, and goes on if it fails", async () => {
  const answer = Promise.withResolvers<never>();
  const ui = startScreens(newGame, { agent: () => ({ name: "x", choose: () => answer.promise }) });
  const { piece } = ui.game.well;
  await ui.tap("?", "enter");
  await ui.clock.pass(5000);
  assert.deepEqual([ui.game.well.piece, ui.game.status], [piece, "Coach: thinking"]);
  answer.reject(new Error("no idea"));
  await ui.clock.pass(1000);
  await ui.tap("enter");
  await ui.clock.pass(1000);
  assert.deepEqual([ui.game.status, ui.game.title], ["The coach failed: no idea", "Classic"]);
  assert.notDeepEqual(ui.game.well.piece, piece);
});
