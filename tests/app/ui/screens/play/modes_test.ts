import assert from "node:assert/strict";
import { newGame } from "../../../../../app/ui/screens/new_game.ts";
import { keysToGoal } from "../../../../support/modes.ts";
import { eventually, type FakeStore, startScreens } from "../../../../support/screens.ts";
import { layOut } from "../../../../../render/layout/layout.ts";

type Ui = ReturnType<typeof startScreens>;

const start = (mode: string, more: { store?: FakeStore; releases?: boolean } = {}) =>
  startScreens(newGame, { settings: { rules: "modern", mode, name: "Ada" }, ...more });
const shown = ({ game }: Ui) =>
  Object.fromEntries(game.figures.map(({ label, value }) => [label, value]));

/** Waits for the countdown and `ms` more, and plays to the goal. */
async function finish(ui: Ui, mode: string, ms = 0) {
  await ui.clock.pass(1600 + ms);
  await ui.tap(...keysToGoal(mode));
  await ui.clock.pass(1000);
}

Deno.test("a race counts down, with no clock and no keys, and restarts with one key", async () => {
  const ui = start("sprint:40");
  const counts = [];
  for (let i = 0; i < 4; i++) {
    await ui.clock.pass(i === 0 ? 100 : 465);
    counts.push(ui.game.countdown);
    if (i < 3) await ui.tap("space");
  }
  assert.deepEqual(counts, [3, 2, 1, undefined]);
  assert.deepEqual(ui.game.well.board.rows, []);
  await ui.clock.pass(1000);
  assert.deepEqual(shown(ui), { "Time": "0:01.1", "Lines left": "40", "Best": "-" });
  await ui.tap("space", "r");
  assert.deepEqual([ui.game.countdown, ui.store.games], [3, []]);
});

Deno.test("a sideways key that is held through the countdown acts", async () => {
  const ui = start("sprint:40", { releases: true });
  ui.press("left");
  ui.press("space");
  await ui.clock.pass(2000);
  const left = Math.min(...ui.game.well.piece!.cells.map(([x]) => x));
  assert.deepEqual([left, ui.game.well.board.rows], [0, []]);
});

Deno.test("sprints rank by time, with the best on show and the gap at the end", async () => {
  const ui = start("sprint:2");
  const texts = [];
  const times = [];
  for (const ms of [1000, 2000, 0]) {
    await finish(ui, "sprint:2", ms);
    assert.deepEqual([ui.game.overlay?.title, ui.game.overlay?.aside], ["Finished!", true]);
    texts.push(ui.words.join(" "));
    times.push(shown(ui).Time);
    assert.deepEqual(shown(ui), { Time: times.at(-1), Lines: "2", Best: times.toSorted()[0] });
    await ui.tap("enter");
  }
  assert.equal(texts[0], "Number 1 in Sprint, 2 lines: Ada!");
  assert.match(texts[1], /^Number 2 .* (0\.9|1\.0)\d s behind your best\.$/);
  assert.match(texts[2], /^Number 1 .* A new best, by (0\.9|1\.0)\d s!$/);
  assert.equal(shown(ui).Best, times[2]);
  await ui.tap("escape", "escape");
  await ui.go("Progress", "Top tens");
  assert.deepEqual(ui.rows.map((row) => row[2]), [times[2], times[0], times[1]]);
  const { values, labels } = ui.list.plot!;
  assert.deepEqual([values.map((time) => Math.round(time - values[2])), labels], [[1, 2, 0], [
    times[2],
    times[1],
  ]]);
});

Deno.test("a race that is lost or left is not ranked, and only untimed modes go on", async () => {
  const lost = start("dig:18");
  await lost.clock.pass(1600);
  await lost.lose();
  assert.deepEqual(lost.game.overlay?.text?.length, 1);
  assert.equal((await lost.store.recentGames())[0].rank, null);

  const continued = [];
  for (const mode of ["sprint", "ultra", "dig", "marathon", "b-type", "zen"]) {
    const ui = start(mode);
    await ui.clock.pass(1600);
    await ui.tap("space", "q", "enter");
    if (await ui.store.unfinishedGame()) continued.push(mode);
  }
  assert.deepEqual(continued, ["marathon", "b-type", "zen"]);
});

Deno.test("a slip onto the quit key does not end a race", async () => {
  const ui = start("sprint:40");
  await ui.clock.pass(1600);
  await ui.tap("space", "q");
  assert.equal(ui.game.overlay?.title, "Quit?");
  await ui.tap("a");
  assert.deepEqual([ui.game.overlay, ui.seen.hasEnded], [undefined, false]);
});

Deno.test("every way out of a race asks first, but the restart key", async () => {
  for (const keys of [["q"], ["escape", "escape"], ["escape", "q"], ["p", "o", "q"]]) {
    const ui = start("sprint:40");
    await ui.clock.pass(1600);
    await ui.tap("space", ...keys);
    assert.deepEqual([ui.words, ui.seen.hasEnded], [["A timed game cannot be continued."], false]);
  }
});

Deno.test("the figures on show are those of the rules", () => {
  const labels = (rules: string) =>
    startScreens(newGame, { settings: { rules } }).game.playFigures!.map(({ label }) => label);
  assert.deepEqual(labels("modern"), [
    "Time",
    "PPS",
    "KPP",
    "Finesse faults",
    "APM",
  ]);
  assert.deepEqual(labels("classic"), [
    "Time",
    "Tetris rate",
    "Burn",
    "Drought",
    "Max drought",
    "Transition",
  ]);
});

Deno.test("the menu picks a mode and its number, and says what they are", async () => {
  const ui = startScreens();
  await ui.go("More games", "Custom game");
  await ui.pick("Mode", "right");
  await ui.tap("right");
  await ui.pick("Goal", "left");
  assert.equal(ui.list.status, "Clear 20 lines as fast as you can.");
  await ui.pick("Start");
  assert.deepEqual([ui.game.title, ui.store.saved], ["Classic sprint, 20 lines", {}]);
});

Deno.test("an agent is watched in a mode and from a level that leave the player's alone", async () => {
  const ui = startScreens();
  await ui.go("Watch");
  await ui.pick("Level", "right");
  await ui.pick("Mode", "left");
  await ui.tap("left");
  await ui.pick("Start");
  assert.deepEqual([ui.game.title, ui.game.level], ["tester plays Classic b-type, height 0", 1]);
  await ui.clock.pass(60_000);
  assert.deepEqual([ui.game.overlay?.title, ui.store.saved], ["Finished!", {}]);
});

Deno.test("zen has no ranking to lose, so the agent takes over with no question", async () => {
  const ui = start("zen");
  await ui.tap("space", "tab");
  assert.equal(ui.game.overlay, undefined);
  await eventually(ui, () => /^tester plays/.test(ui.game.title));
});

Deno.test("a narrow window names the hard drop, and a coach's line leaves room for hold", async () => {
  const ui = startScreens();
  await ui.go("Sprint");
  await ui.clock.pass(4000);
  const wordsAt = (columns: number, status?: string) =>
    layOut({ ...ui.game, status }, { columns, rows: 24, ascii: false }).items
      .flatMap((item) => item.type === "text" ? [item.text] : []);
  assert.ok(wordsAt(40).includes("hard drop"));
  assert.ok(wordsAt(80, "Coach: hold, then put that one here. Any move plays on").includes("hold"));
});
