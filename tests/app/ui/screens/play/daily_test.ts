import assert from "node:assert/strict";
import { dailySetup } from "../../../../../app/player/daily.ts";
import { keysToGoal } from "../../../../support/modes.ts";
import { eventually, startScreens } from "../../../../support/screens.ts";

const DAY_MS = 86_400_000;

type Ui = ReturnType<typeof startScreens>;

/** Waits for the countdown and `ms` more, and finishes the sprint of that day. */
async function finish(ui: Ui, day: number, ms = 0) {
  await ui.clock.pass(1600 + ms);
  await ui.tap(...keysToGoal("sprint", dailySetup(day).seed, day));
  await eventually(ui, () => ui.words.some((line) => line.startsWith("Streak")));
  await ui.clock.pass(1000);
}

Deno.test("the daily sprint has its list, splits against the best, a streak and a text", async () => {
  const ui = startScreens(undefined, { settings: { name: "Ada" } });
  await ui.go("More games", "Daily sprint");
  assert.deepEqual(ui.list.text, ["2024-10-04: not finished yet.", "Streak: 0 days."]);
  await ui.go("Play");
  await finish(ui, 20_000, 1000);
  assert.deepEqual(ui.words, ["Number 1 in Daily sprint: Ada!", "Streak: 1 day."]);

  // This run begins before midnight and ends after it.
  ui.clock.time = DAY_MS - 5000;
  await ui.tap("enter");
  await finish(ui, 20_000);
  assert.equal(ui.words.at(-1), "Streak: 1 day.");
  assert.equal(ui.game.splits!.length, 4);
  for (const { value } of ui.game.splits!) assert.match(value, /^0:\d\d\.\d\d -(0\.9|1\.0)\d$/);
  await ui.tap("c");
  assert.match(ui.seen.copied!, /^Stackwell daily sprint 2024-10-04\n.* best of 2\n/);

  await ui.tap("enter", "enter");
  await finish(ui, 20_001);
  assert.equal(ui.words.at(-1), "Streak: 2 days.");
  await ui.tap("escape");
  await ui.go("Top ten");
  assert.deepEqual([ui.list.title, ui.rows.length], ["Top ten: Daily sprint", 3]);
});
