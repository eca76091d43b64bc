import assert from "node:assert/strict";
import { newGame } from "../../../../../app/ui/screens/new_game.ts";
import { eventually, startScreens } from "../../../../support/screens.ts";

Deno.test("each game is one step away, and remembers its own level", async () => {
  const ui = startScreens();
  await ui.pick("NES", "left");
  assert.deepEqual(ui.store.saved, { levels: { nes: 29 } });
  const started = [];
  for (const label of ["NES", "Classic", "Sprint"]) {
    await ui.pick(label);
    started.push([ui.game.title, ui.game.level, ui.game.hold !== undefined]);
    await ui.act("back", "back");
  }
  assert.deepEqual(started, [["NES", 29, false], ["Classic", 0, false], [
    "Sprint, 40 lines",
    1,
    true,
  ]]);
});

Deno.test("the game that the settings name has a row, and their level is that game's alone", async () => {
  const ui = startScreens(undefined, { settings: { rules: "nes", mode: "dig:9", level: 18 } });
  await ui.go();
  assert.deepEqual([ui.rows[0], ui.rows[3]], [["NES dig, 9 rows", "< level 18 >"], [
    "NES",
    "< level 0 >",
  ]]);
  await ui.tap("right");
  assert.deepEqual([ui.rows[0][1], ui.store.saved], ["< level 19 >", {
    levels: { "nes dig": 19 },
    level: null,
  }]);
});

Deno.test("Esc pauses a game, and then leaves it to a menu that has Continue from its first frame", async () => {
  const ui = startScreens(newGame);
  await ui.tap("space", "escape");
  assert.equal(ui.game.overlay?.title, "Paused");
  const { draws } = ui.seen;
  await ui.tap("escape");
  assert.deepEqual([ui.rows[0][0], ui.list.selected, ui.seen.draws], ["Continue", 0, draws + 1]);
});

Deno.test("an action is rebound, swapping keys with the one that had the key", async () => {
  const ui = startScreens();
  await ui.go("Options", "Keys");
  await ui.pick("Hard drop");
  await ui.tap("x");
  await ui.pick("Pause");
  await ui.tap("q");
  assert.equal(ui.list.notice, '"quit" now has p.');
  await ui.pick("Hold");
  await ui.tap("escape");
  assert.deepEqual(ui.store.saved.keys, { hardDrop: ["x"], pause: ["q"], quit: ["p"] });
  await ui.tap("escape", "escape");
  await ui.pick("Classic");
  await ui.tap("x");
  assert.ok(ui.figure("Score") > 0);
  assert.ok(ui.hints.includes("x: hard drop"));
});

Deno.test("a rebinding that leaves a needed action with no key is refused", async () => {
  const ui = startScreens(undefined, { settings: { keys: { clockwise: ["c"], pause: ["z"] } } });
  await ui.go("Options", "Keys");
  await ui.pick("Hold");
  await ui.tap("a");
  assert.equal(ui.list.notice, 'That leaves "rotate left" with no key.');
  assert.deepEqual(ui.store.saved, {});
});

Deno.test("a setting that cannot be stored holds for now, and the menu says so", async () => {
  const ui = startScreens();
  await ui.pick("Options");
  ui.store.warning = "could not save the settings";
  await ui.pick("Palette");
  assert.equal(ui.seen.looks?.palette, "colorblind");
  assert.equal(ui.list.notice, "Could not save the settings");
});

Deno.test("each list of scores can be reached, and each row opens its replay", async () => {
  const ui = startScreens(newGame, { settings: { name: "Ada" } });
  for (
    const key of ["space", "r", "enter", "?", "enter", "space", "r", "enter", "escape", "escape"]
  ) {
    await ui.tap(key);
  }
  await ui.go("Progress", "Top tens");
  await ui.tap("left");
  assert.deepEqual([ui.list.title, ui.rows.length], ["Top ten: Classic", 1]);
  await ui.tap("right");
  assert.equal(ui.list.title, "Top ten: Classic (aided)");
  await ui.tap("enter");
  assert.equal(ui.game.title, "Replay: Classic (aided)");
  await ui.tap("escape", "escape");
  await ui.go("Replays");
  assert.deepEqual(ui.rows.map((row) => row[0]), ["Classic (aided)", "Classic"]);
});

Deno.test("an agent can be watched under rules that only agents play", async () => {
  const ui = startScreens();
  await ui.go("Watch");
  await ui.pick("Rules", "left");
  await ui.pick("Start");
  assert.equal(ui.game.title, "tester plays Research");
});

Deno.test("where there is no quitting, none is offered, and m mutes", async () => {
  const ui = startScreens(newGame, { canQuit: false });
  await ui.tap("m", "space", "q", "escape", "escape");
  assert.deepEqual([ui.seen.hasEnded, ui.seen.looks?.sound], [false, false]);
  const labels = ui.rows.map(([label]) => label);
  assert.deepEqual([labels.includes("Quit"), labels.includes("Continue")], [false, true]);
});

Deno.test("a rebinding is stored without the layout, which may be an option's", async () => {
  const ui = startScreens(undefined, { settings: { layout: "vim" } });
  await ui.go("Options", "Keys");
  await ui.pick("Hold");
  await ui.tap("a");
  assert.deepEqual(ui.store.saved, { keys: { hold: ["a"] } });
});

Deno.test("the arrows steer a list whatever they are bound to", async () => {
  const ui = startScreens(undefined, { settings: { layout: "vim", keys: { quit: ["down"] } } });
  await ui.tap("down");
  assert.deepEqual([ui.list.selected, ui.seen.hasEnded], [1, false]);
});

Deno.test("an earlier unfinished game is continued from the list, and keeps its one entry", async () => {
  const ui = startScreens(newGame);
  await ui.tap("space", "space");
  const score = ui.figure("Score");
  await ui.tap("escape", "escape");
  await ui.pick("Classic");
  await ui.tap("space", "escape", "escape");
  await ui.go("Progress", "Replays");
  assert.equal(ui.rows[1][1], `${score}, unfinished`);
  await ui.tap("down", "c");
  assert.deepEqual([ui.game.title, ui.figure("Score")], ["Classic", score]);
  await ui.tap("q");
  assert.deepEqual(ui.store.games.map(({ id }) => id), [2, 1]);
});

Deno.test("any score is renamed from its list, and a name is set in the options", async () => {
  const ui = startScreens(newGame);
  await ui.lose();
  await ui.act("back");
  await ui.go("Progress", "Top tens");
  await ui.act(ui.list.rows[0].actions![0].id);
  ui.send({ type: "text", id: ui.list.overlay!.field!.id, text: " Ada" });
  await ui.act("done");
  assert.equal(ui.rows[0][1], "Ada");
  await ui.act("back", "back", "Options");
  ui.send({ type: "text", id: "Name", text: "Bo" });
  assert.deepEqual([ui.rows[0], ui.store.saved], [["Name", "Bo"], { name: "Bo" }]);
});

Deno.test("only agents that can play the chosen rules are offered, and none is stored", async () => {
  const ui = startScreens();
  await ui.go("Watch");
  const choice = (id: string) => {
    const row = ui.list.rows.find((row) => row.id === id);
    return row?.kind === "choice" ? row.choice : assert.fail(id);
  };
  const pick = (id: string, value: string) =>
    ui.send({ type: "value", id, index: choice(id).values.indexOf(value) });
  pick("Rules", "NES");
  pick("Agent", "maxout");
  assert.equal(ui.rows.at(-1)![1], "< maxout >");
  pick("Rules", "Modern");
  assert.deepEqual([choice("Agent").values.includes("maxout"), ui.store.saved], [false, {}]);
});

Deno.test("the level that an agent starts on is set where it is watched", async () => {
  const ui = startScreens();
  await ui.go("Watch");
  await ui.pick("Level", "left");
  await ui.pick("Start");
  assert.equal(ui.game.level, 29);
});

Deno.test("the cursor starts on the game that the settings or an option name", async () => {
  const games = { NES: { rules: "nes" }, Modern: { rules: "modern" }, Classic: {} };
  for (const [label, settings] of Object.entries(games)) {
    const ui = startScreens(undefined, { settings });
    await ui.go();
    assert.equal(ui.rows[ui.list.selected!][0], label);
  }
});

Deno.test("the replays name a duel's winner, and do not call one that was left a draw", async () => {
  const ui = startScreens();
  for (const isLeft of [false, true]) {
    await ui.go("Versus");
    await ui.act("next rung");
    await eventually(ui, () => ui.seen.scene.kind === "duel");
    do await ui.tap("space"); while (!isLeft && !ui.seen.scene.overlay);
    await ui.clock.pass(1000);
    await ui.act(...isLeft ? ["back", "back", "yes"] : ["back"], "back");
  }
  await ui.go("Progress", "Replays");
  assert.deepEqual(ui.rows.map(([, result]) => result), ["no result", "Pebble won"]);
});

Deno.test("every option says what it does", async () => {
  for (const canQuit of [true, false]) {
    const ui = startScreens(undefined, { canQuit });
    await ui.go("Options");
    assert.deepEqual(ui.list.rows.filter(({ help }) => !help), []);
  }
});
