import assert from "node:assert/strict";
import { clockTime } from "../../../../../app/player/clock_time.ts";
import { ReplayScreen } from "../../../../../app/ui/screens/replay/replay_screen.ts";
import { Button } from "../../../../../engine/buttons.ts";
import { Match } from "../../../../../engine/match.ts";
import { replayOf, verifyReplay } from "../../../../../engine/replay/replay.ts";
import { classic } from "../../../../../engine/rules/builtin.ts";
import { startScreens } from "../../../../support/screens.ts";

/** A game of some twenty seconds, with a drop every two. */
function startReplay() {
  const match = new Match({ rules: classic, seed: 1 }, {
    buttons: ({ frame }) => frame % 120 === 119 ? Button.hardDrop : Button.none,
  });
  while (match.step());
  const ui = startScreens((context) => new ReplayScreen(context, replayOf(match)));
  const frame = () => ui.game.timeline?.frame;
  return { ui, frame, game: match.game };
}

Deno.test("a replay plays to its end, at the speed asked for", async () => {
  const { ui, frame, game } = startReplay();
  ui.press("+");
  await ui.clock.pass(1001);
  await ui.tap("space");
  assert.equal(frame(), 120);
  await ui.tap("p");
  await ui.clock.pass(30_000);
  assert.match(ui.game.status!, /^Game over/);
  assert.deepEqual([ui.game.well.board, ui.game.timeline?.share], [game.board, 1]);
  assert.equal(ui.clock.timers.size, 0);
});

Deno.test("seeking and stepping go both ways and stop at the ends", async () => {
  const { ui, frame, game } = startReplay();
  const frames = [];
  for (const key of ["p", ",", "right", ".", ".", ",", "left", "left", "5", "end", ".", ",", "r"]) {
    await ui.tap(key);
    frames.push(frame());
  }
  const end = game.frame;
  assert.deepEqual(frames, [0, 0, 300, 301, 302, 301, 1, 0, end / 2, end, end, end - 1, 0]);
});

Deno.test("a take-over goes on from the frame on show, as an aided game", async () => {
  const { ui } = startReplay();
  await ui.tap("p", "right");
  const { well } = ui.game;
  await ui.tap("tab");
  assert.deepEqual([ui.game.well, ui.game.title], [well, "Classic (aided)"]);
  await ui.tap("left", "space", "q");
  await ui.ended;
  const [{ replay }] = ui.store.games;
  assert.deepEqual([verifyReplay(replay).placed, replay.aided], [3, true]);
});

Deno.test("the menu says that a game taken over from a replay is aided", async () => {
  const { ui } = startReplay();
  await ui.tap("p", "right", "tab", "left", "space", "escape", "escape", "escape");
  assert.match(ui.rows[0].join(" "), /^Continue Classic \(aided\)/);
});

Deno.test("times have hours only when they need them", () => {
  const times = [0, 3599, 3600, 60 * 3847].map((frames) => clockTime(frames, classic));
  assert.deepEqual(times, ["0:00", "0:59", "1:00", "1:04:07"]);
});
