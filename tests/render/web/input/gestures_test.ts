import assert from "node:assert/strict";
import { Gesture } from "../../../../render/web/input/gestures.ts";
import { FakeClock } from "../../../support/screens.ts";

/** What a finger sends that touches at `x`, then moves to each point or rests for each time. */
async function sentBy(x: number, ...steps: ([number, number] | number)[]) {
  const [clock, sent] = [new FakeClock(), [] as string[]];
  const gesture = new Gesture(
    { x, y: 0 },
    clock,
    (button, motion) => sent.push(`${motion} ${button}`),
  );
  for (const step of steps) {
    if (typeof step === "number") await clock.pass(step);
    else gesture.move({ x: x + step[0], y: step[1] });
  }
  gesture.lift();
  await clock.pass(1000);
  return sent;
}

Deno.test("a tap rotates towards its side of the well, and a long press does nothing", async () => {
  assert.deepEqual(await sentBy(2, [0.2, 0.2]), ["tap clockwise"]);
  assert.deepEqual(await sentBy(-2), ["tap counterClockwise"]);
  assert.deepEqual(await sentBy(2, 500), []);
});

Deno.test("a drag moves a column for each square, and sagging drops nothing", async () => {
  const sent = await sentBy(0, [1.1, 0.9], [2.2, 1.8], [0.9, 2.5]);
  assert.deepEqual(sent, ["tap right", "tap right", "tap left"]);
});

Deno.test("a flick down is a hard drop in its own column, and one up holds", async () => {
  assert.deepEqual(await sentBy(0, [0, 2], [1.5, 6], 50), ["tap hardDrop"]);
  assert.deepEqual(await sentBy(0, [0, -2], [0, -5]), ["tap hold"]);
});

Deno.test("a finger that stays down soft-drops, until it goes sideways", async () => {
  assert.deepEqual(await sentBy(0, [0, 2], 300), ["press softDrop", "release softDrop"]);
  const tuck = await sentBy(0, [0, 2], 300, [-1.2, 2]);
  assert.deepEqual(tuck, ["press softDrop", "release softDrop", "tap left"]);
});
