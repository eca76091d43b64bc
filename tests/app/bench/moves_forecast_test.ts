import assert from "node:assert/strict";
import { MovesForecast } from "../../../app/bench/moves_forecast.ts";
import { progressText } from "../../../app/bench/progress.ts";
import { fileSize } from "../../../render/report/numbers.ts";

/** The forecast of 1,000 games of two agents, at 18 MB a game. */
function forecastAfter(played: number, room: number) {
  const forecast = new MovesForecast("m.jsonl", () => ({ written: played * 18e6, room }));
  forecast.revise({ played, done: played, total: 1000, open: [] }, 2);
  return forecast.bytes;
}

Deno.test("the size is forecast once each agent has begun, and shown beside the bar", () => {
  assert.deepEqual([forecastAfter(1, 0), forecastAfter(2, 1e12)], [undefined, 18e9]);
  const status = { played: 2, done: 2, total: 1000, open: [], movesBytes: 18e9 };
  assert.equal(progressText(status, 0.1, null), "2/1,000 games, 50 s left, 18 GB in all");
});

Deno.test("a file that will not fit is refused as soon as the games leave no doubt", () => {
  assert.throws(() => forecastAfter(2, 1e9), /about 18 GB, but its disk has room for 1 GB/);
  forecastAfter(2, 10e9);
  assert.throws(() => forecastAfter(100, 10e9), /would take about 18 GB/);
});

Deno.test("a size has two figures", () => {
  const sizes = [0, 999, 1234, 18.4e9, 3e15].map(fileSize);
  assert.deepEqual(sizes, ["0 bytes", "1 kB", "1.2 kB", "18 GB", "3000 TB"]);
});
