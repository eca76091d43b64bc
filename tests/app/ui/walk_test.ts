// Walks every screen by its actions alone, as a mouse or a finger would.
import assert from "node:assert/strict";
import { layOut } from "../../../render/layout/layout.ts";
import { BACK, type Scene } from "../../../render/scene.ts";
import { classic, modern } from "../../../engine/rules/builtin.ts";
import { recorded } from "../../support/replays.ts";
import { eventually, FakeStore, startScreens } from "../../support/screens.ts";
import { PACK } from "./puzzles/support.ts";

type Ui = ReturnType<typeof startScreens>;

/** Steps beside the actions: they play one piece, and play until the game is over. */
const [DROP, LOSE] = ["(drop)", "(lose)"];
/** The most steps back, or answers to a question, between any screen and the menu. */
const FURTHEST = 14;

function start(): Ui {
  const store = new FakeStore();
  void store.saveGame({ replay: recorded("H . ".repeat(8), classic), name: "Ada" });
  void store.saveGame({ replay: recorded("H . ".repeat(3), modern), name: "Ada" });
  return startScreens(undefined, { store, canQuit: false, pack: PACK });
}

async function take(ui: Ui, step: string): Promise<void> {
  const drop = async () => {
    ui.send({ type: "button", seat: 0, button: "hardDrop", motion: "tap" });
    await ui.clock.pass(150);
  };
  if (step === DROP) await ui.clock.pass(2300).then(drop);
  else if (step === LOSE) {
    for (let i = 0; i < 60 && !ui.seen.scene.overlay; i++) await drop();
    await ui.clock.pass(800);
  } else await ui.act(step);
  // The screen that follows a try takes nothing for a moment.
  if (ui.seen.scene.actions.length === 0) await ui.clock.pass(800);
  if (step === "Lessons") await eventually(ui, () => ui.list.title === PACK.title);
  await eventually(ui, () => !JSON.stringify(ui.seen.scene).match(/"Reviewing|Loading…/));
}

/** Screens that offer the same things are the same screen, whichever game is on them. */
function kindOf(scene: Scene): string {
  const { kind, title, overlay, actions } = scene;
  const box = overlay?.wantsKey ? "key" : overlay?.title;
  const played = scene.kind === "game" && scene.controls.length > 0 &&
    `${scene.well.board.rows.length > 0} ${scene.figures[0]?.label}`;
  const duel = scene.kind === "duel" && scene.sides[0].well.board.rows.length > 0;
  const ids = actions.filter(({ isNavigation }) => !isNavigation).map(({ id }) => id);
  return JSON.stringify([kind, kind === "list" && title.split(":")[0], box, played, duel, ids]);
}

function stepsFrom(scene: Scene): string[] {
  const actions = scene.actions.filter(({ id, isNavigation }) => !isNavigation && id !== BACK);
  const rows = scene.kind === "list" && !scene.overlay ? scene.rows : [];
  const canDrop = !scene.overlay && scene.controls.some(({ button }) => button === "hardDrop");
  return [
    ...[...actions, ...rows.filter(({ kind }) => kind !== "choice")].map(({ id }) => id),
    ...canDrop ? [DROP, LOSE] : [],
  ];
}

async function goBackToMenu(ui: Ui, path: readonly string[]): Promise<void> {
  for (let steps = 0; ui.seen.scene.actions.some(({ id }) => id === BACK); steps++) {
    assert.ok(steps < FURTHEST, `no way back from ${path}`);
    await take(ui, ui.seen.scene.overlay?.title === "Leave?" ? "yes" : BACK);
  }
  assert.equal(ui.list.title, "Stackwell", `${path}`);
}

function checkKeys(scene: Scene, path: readonly string[]): void {
  const keys = scene.actions.map(({ key, id }) => key ?? assert.fail(`${path}: ${id} has no key`));
  assert.equal(new Set(keys).size, keys.length, `${path}: ${keys}`);
  const { spots, fits } = layOut(scene, { columns: 80, rows: 24, ascii: false });
  const shown = spots.map(({ target }) => target.action);
  const hidden = scene.actions.filter(({ id }) => id !== "page" && !shown.includes(id));
  assert.ok(fits);
  assert.ok(!hidden.some(({ id }) => id === BACK), `${path}: the way back is not on show`);
  if (scene.overlay || scene.kind === "list") assert.deepEqual(hidden, [], `${path}`);
}

/** Words that players do not use, and signs of a value that was never meant to be shown. */
const STRANGE_WORDS =
  /\b(flip|pieces a second|keys a piece|covers a hole|modern sprint:|undefined|NaN|object Object)/i;

/** Going back from a screen that a row opened leaves the cursor on that row. */
async function checkReturn(ui: Ui, before: Scene | undefined, path: readonly string[]) {
  if (before?.kind !== "list" || !before.rows.some(({ id }) => id === path.at(-1))) return;
  if (ui.seen.scene.screenId === before.screenId) return;
  // A running game pauses first.
  if (ui.seen.scene.actions.find(({ id }) => id === BACK)?.label === "pause") await take(ui, BACK);
  await take(ui, BACK);
  if (ui.seen.scene.overlay?.title === "Leave?") await take(ui, "yes");
  const { title, rows, selected } = ui.list;
  const row = rows[selected!].id;
  assert.equal(title, before.title, `${path}`);
  // A game that has just been left is offered first.
  assert.ok(row === path.at(-1) || row === "Continue", `${path} returns to ${row}`);
}

Deno.test("every screen is reached by actions, has a key for each, and has a way back", async () => {
  const seen = new Map<string, Scene>();
  for (const paths: string[][] = [[]]; paths.length > 0;) {
    const path = paths.shift()!;
    const ui = start();
    await ui.go();
    let before: Scene | undefined;
    for (const step of path) {
      before = ui.seen.scene;
      await take(ui, step);
    }
    const { scene } = ui.seen;
    if (!seen.has(kindOf(scene))) {
      seen.set(kindOf(scene), scene);
      paths.push(...stepsFrom(scene).map((step) => [...path, step]));
      checkKeys(scene, path);
      assert.doesNotMatch(JSON.stringify(scene), STRANGE_WORDS, `${path}`);
      await checkReturn(ui, before, path);
      await goBackToMenu(ui, path);
    }
    ui.send({ type: "quit" });
    await ui.ended;
    assert.equal(ui.seen.openAgents, 0, `${path}`);
  }
  const titles = [...seen.values()].map(({ title, overlay }) => overlay?.title ?? title).join("\n");
  const expected = [
    ...["More games", "Custom game", "Your own position", "Versus", "Ladder", "Practice", "Watch"],
    ...["Top ten", "Replays", "Replay:", "Review", "Options", "Keys", "Paused", "Restart?"],
    ...["Game over", "The name on this score", " wins", "Goal", "tester plays", "You v "],
    ...["Your mistakes", "Modern tactics", "Finesse", "Trends"],
  ];
  assert.deepEqual(expected.filter((title) => !titles.includes(title)), []);
  assert.ok([...seen.values()].some(({ kind }) => kind === "comparison"));
});
