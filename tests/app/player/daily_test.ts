import assert from "node:assert/strict";
import { dailySetup, dailyText, dayOf } from "../../../app/player/daily.ts";
import { dailyStanding, recordDaily } from "../../../app/player/daily_record.ts";
import { rungRecords } from "../../../app/player/ladder.ts";
import { listOfSetup, listTitle } from "../../../app/player/scores/score_list.ts";
import { createGame } from "../../../engine/create.ts";
import stored from "../../fixtures/store/race-notes-1.json" with { type: "json" };
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { FakeStore } from "../../support/screens.ts";

/** 2024-10-04. */
const DAY = 20_000;
const run = (seconds: number, id = 1) => ({ id, pieces: 100, splits: [seconds] });

Deno.test("each day has its pieces, which no release may change, and all days share a list", () => {
  const piecesOf = (day: number) => createGame(dailySetup(day)).next.join("");
  assert.deepEqual([DAY, DAY + 1].map(piecesOf), ["JIOST", "STJZO"]);
  assert.equal(listTitle(listOfSetup(dailySetup(DAY))), "modern sprint:40 (daily)");
  assert.deepEqual(listOfSetup(dailySetup(DAY + 1)), listOfSetup(dailySetup(DAY)));
  assert.equal(dayOf(dailySetup(DAY)), DAY);
  assert.equal(dayOf({ ...dailySetup(DAY), mode: { name: "sprint", amount: 1 } }), undefined);
});

Deno.test("a streak lasts through today, and ends with a day that is missed", async () => {
  const store = new FakeStore();
  for (const day of [0, 1, 2, 4, 5]) await recordDaily(store, DAY + day, run(60));
  const streaks = [];
  for (const day of [5, 6, 7]) streaks.push((await dailyStanding(store, DAY + day)).streak);
  assert.deepEqual(streaks, [2, 2, 0]);
  assert.equal((await dailyStanding(store, DAY + 7)).longestStreak, 3);
});

Deno.test("a day keeps its best run, and counts them all", async () => {
  const store = new FakeStore();
  for (const [id, seconds] of [60, 50, 55].entries()) {
    await recordDaily(store, DAY, run(seconds, id));
  }
  assert.deepEqual((await dailyStanding(store, DAY)).result, { ...run(50, 1), runs: 3 });
});

Deno.test("stored notes open, and damaged ones are passed over", async () => {
  const store = new FakeStore();
  const [day, rung] = [stored.daily["2024-10-04"], stored.ladder.Brick].map((note) =>
    JSON.stringify(note)
  );
  await store.keepNotes("daily", [["2024-10-04", day], ["no date", day]]);
  await store.keepNotes("ladder", [["Brick", rung]]);
  assert.deepEqual((await rungRecords(store))[1], { wins: 4, losses: 2 });
  assert.deepEqual(dailyText(await dailyStanding(store, DAY)), [
    "Stackwell daily sprint 2024-10-04",
    "1:02.35 at 1.64 PPS, best of 3",
    "Splits: 0:15.2 | 0:31.0 | 0:46.8 | 1:02.3",
    "Streak: 1 day",
  ]);
  await fuzz(mutationsOf(day, rung), async (text) => {
    await store.keepNotes("daily", [["2024-10-04", text]]);
    await store.keepNotes("ladder", [["Brick", text]]);
    assert.doesNotMatch(dailyText(await dailyStanding(store, DAY)).join(), /NaN|undefined/);
    assert.ok(Number.isSafeInteger((await rungRecords(store))[1].wins));
  });
});
