import assert from "node:assert/strict";
import { layOut } from "../../../render/layout/layout.ts";
import type { ClickTarget } from "../../../render/layout/picture.ts";
import type { Scene } from "../../../render/scene.ts";
import { Decoder } from "../../../render/terminal/decoder.ts";
import { Mouse, type MouseReport } from "../../../render/terminal/mouse.ts";
import { fuzz, mutationsOf } from "../../support/fuzz.ts";
import { CLASSIC, SCORES } from "../scenes.ts";

const decode = (text: string) => new Decoder().feed(new TextEncoder().encode(text));

/** A mouse over a scene that has been up for a while. */
function mouseOver(first: Scene) {
  const clock = { time: 0 };
  const mouse = new Mouse(() => clock.time);
  const show = (scene: Scene) => {
    const { spots } = layOut(scene, { columns: 80, rows: 24, ascii: false });
    mouse.see(scene, spots);
    return (is: (target: ClickTarget) => unknown) => spots.find(({ target }) => is(target))!;
  };
  const find = show(first);
  clock.time = 1000;
  const at = (motion: MouseReport["motion"], { x, y }: { x: number; y: number }) =>
    mouse.eventsOf({ type: "mouse", motion, x, y });
  return { clock, show, find, at };
}

Deno.test("the left button and the wheel are reported, and no other report becomes a key", () => {
  assert.deepEqual(decode("\x1b[<0;3;5M\x1b[<0;3;5m\x1b[<32;4;5M\x1b[<65;1;1M"), [
    { type: "mouse", motion: "press", x: 2, y: 4 },
    { type: "mouse", motion: "drag", x: 3, y: 4 },
    { type: "mouse", motion: "wheelDown", x: 0, y: 0 },
  ]);
  assert.deepEqual(decode("\x1b[<2;3;5M\x1b[<4;3;5M\x1b[<0;3M\x1b[<;;M\x1b[M qr"), []);
  assert.deepEqual(decode("\x1b[M qrp"), decode("p"));
});

Deno.test("a click opens a row, and the wheel moves the cursor as far as the ends", () => {
  const { find, at } = mouseOver({ ...SCORES, selected: 0 });
  const id = SCORES.rows[1].id;
  assert.deepEqual(at("press", find(({ row }) => row === 1)), [{ type: "action", id }]);
  assert.deepEqual(at("press", { x: 0, y: 0 }), []);
  assert.deepEqual(at("wheelDown", { x: 0, y: 0 }), [{ type: "select", id }]);
  assert.deepEqual(at("wheelUp", { x: 0, y: 0 }), []);
});

Deno.test("a double click or a late one does nothing on the screen that follows", () => {
  const { clock, show, find, at } = mouseOver(SCORES);
  const [first, second] = [0, 1].map((place) => find(({ row }) => row === place));
  assert.equal(at("press", first).length, 1);
  clock.time += 50;
  assert.deepEqual(at("press", first), [], "while the next screen loads");
  show({ ...SCORES, screenId: SCORES.screenId + 1 });
  clock.time += 100;
  assert.deepEqual(at("press", second), []);
  clock.time += 250;
  assert.deepEqual(at("press", first), []);
  assert.equal(at("press", second).length, 1);
});

Deno.test("a timeline is dragged from end to end, but only by a drag that began on it", () => {
  const { find, at } = mouseOver({ ...CLASSIC, timeline: { share: 0.5, time: "", length: "" } });
  const slider = find(({ isSlider }) => isSlider);
  assert.deepEqual(at("drag", slider), []);
  assert.deepEqual(at("press", slider), [{ type: "seek", share: 0 }]);
  assert.deepEqual(at("drag", { x: 79, y: 20 }), [{ type: "seek", share: 1 }]);
});

Deno.test("a mutated report names only what is on the screen", () => {
  const reports = mutationsOf("\x1b[<0;12;6M\x1b[<0;12;6m", "\x1b[<32;40;9M", "\x1b[<65;1;1M");
  return fuzz(reports, (text) => {
    const { at } = mouseOver(SCORES);
    for (const report of decode(text).filter((event) => event.type === "mouse")) {
      for (const event of at(report.motion, report)) {
        assert.ok("id" in event && JSON.stringify(SCORES).includes(`"${event.id}"`));
      }
    }
  }, 200);
});
