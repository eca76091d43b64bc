// One game in two windows, which share a real store.
import assert from "node:assert/strict";
import { newGame } from "../../../app/ui/screens/new_game.ts";
import { beginDuel } from "../../../app/ui/screens/versus/duel_screen.ts";
import { planFor } from "../../../app/ui/versus/plan.ts";
import { modern } from "../../../engine/rules/builtin.ts";
import type { Context } from "../../../app/ui/screen.ts";
import { memoryStorage } from "../../../app/web/page/browser_storage.ts";
import { browserStore } from "../../../app/web/page/browser_store.ts";
import { eventually, type FakeStore, startScreens } from "../../support/screens.ts";

/** A game that has been hidden with one piece down, and a second window's menu that offers it. */
async function setUp() {
  const store = browserStore(memoryStorage()) as unknown as FakeStore;
  const first = startScreens(newGame, { store });
  await first.tap("space");
  first.send({ type: "hide" });
  const openMenu = async () => {
    const ui = startScreens(undefined, { store });
    await eventually(ui, () => JSON.stringify(ui.seen.scene ?? {}).includes("Continue"));
    return ui;
  };
  const goOn = async (ui: typeof first) => {
    await ui.pick("Continue");
    await eventually(ui, () => ui.seen.scene.kind === "game");
  };
  return { store, first, openMenu, goOn };
}

Deno.test("a hidden game is saved, and a menu or a pause that is out of date goes on from the store", async () => {
  const { store, first, openMenu, goOn } = await setUp();
  const before = first.figure("Score");
  assert.deepEqual((await store.recentGames()).map(({ score }) => score), [before]);
  const [second, third] = [await openMenu(), await openMenu()];
  await goOn(second);
  await second.tap("space", "space", "space");
  await second.clock.pass(2000);
  second.send({ type: "hide" });
  const after = second.figure("Score");
  assert.ok(after > before);

  await goOn(third);
  assert.equal(third.figure("Score"), after);
  first.send({ type: "show" });
  await first.tap("p");
  await eventually(first, () => first.game.callout?.text === "Your turn");
  assert.equal(first.figure("Score"), after);
});

Deno.test("a game that another window has finished is not continued", async () => {
  const { openMenu, goOn } = await setUp();
  const [second, third] = [await openMenu(), await openMenu()];
  await goOn(second);
  await second.lose();
  await third.pick("Continue");
  assert.equal(third.list.notice, "That game can no longer be continued.");
});

Deno.test("a race and a duel are saved when hidden, and their later save replaces that one", async () => {
  const starts = [
    ...["sprint:40", "ultra:120"].map((mode) => (context: Context) =>
      newGame(context, {}, { rules: "modern", mode })
    ),
    (context: Context) => beginDuel(context, { rules: modern, seed: 1 }, planFor(0, 1)),
  ];
  for (const start of starts) {
    const store = browserStore(memoryStorage()) as unknown as FakeStore;
    const ui = startScreens(start, { store });
    await ui.clock.pass(2500);
    await ui.tap("space");
    ui.send({ type: "hide" });
    const hidden = (await store.lastReplay())!.result;
    assert.equal(hidden.placed, 1);
    ui.send({ type: "show" });
    await ui.tap("p");
    await ui.clock.pass(500);
    ui.send({ type: "quit" });
    assert.deepEqual(await ui.ended, []);
    assert.ok((await store.replayOf(1)).result.frames > hidden.frames);
    await assert.rejects(store.replayOf(2));
  }
});
