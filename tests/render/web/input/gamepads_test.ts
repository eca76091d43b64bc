import assert from "node:assert/strict";
import { DEFAULT_GAMEPAD } from "../../../../app/player/gamepad.ts";
import type { Scene } from "../../../../render/scene.ts";
import { Gamepads } from "../../../../render/web/input/gamepads.ts";
import { heldInputs, type PadState } from "../../../../render/web/input/pad_inputs.ts";
import { CLASSIC, SCORES } from "../../scenes.ts";

const pad = (held: number[], more: Partial<PadState> = {}): PadState => ({
  ...{ index: 0, mapping: "standard", axes: [0, 0] },
  buttons: Array.from({ length: 16 }, (_, i) => ({ pressed: held.includes(i) })),
  ...more,
});
const withSeats = (...seats: number[]): Scene => ({
  ...CLASSIC,
  controls: seats.map((seat) => ({ seat, button: "left", label: "" })),
});

/** What is sent over these frames, which are 100 ms apart. */
function sentOver(scene: Scene, ...frames: PadState[][]) {
  const sent: string[] = [];
  const gamepads = new Gamepads({
    send: (event) =>
      sent.push(
        event.type === "button"
          ? `${event.seat} ${event.button} ${event.motion}`
          : Object.values(event)[1] as string,
      ),
    stepFocus: (step) => sent.push(`focus ${step}`),
    pressFocused: () => false,
  });
  frames.forEach((pads, frame) => gamepads.poll(pads, scene, DEFAULT_GAMEPAD, 100 * frame));
  return sent;
}

Deno.test("a cross has the same names as buttons, as two axes and as a hat", () => {
  const hat = (value: number) => pad([], { mapping: "", axes: [...Array(9).fill(0), value] });
  const crosses = [pad([13, 14]), pad([], { mapping: "", axes: [-1, 1] }), hat(3 / 7)];
  for (const cross of crosses) assert.deepEqual(heldInputs(cross), new Set(["down", "left"]));
  for (const rest of [0, 9 / 7, 23 / 7]) assert.equal(heldInputs(hat(rest)).size, 0);
  assert.deepEqual([...heldInputs(pad([], { axes: [0.9, 0.3, 0, -1] }))], [
    "stick right",
    "axis 3-",
  ]);
});

Deno.test("the cross spells a name", () => {
  const spelt = (value: string, ...frames: number[][]) => {
    const texts: string[] = [];
    const gamepads = new Gamepads({
      send: (event) => event.type === "text" && texts.push(value = event.text),
      stepFocus: () => assert.fail(),
      pressFocused: () => false,
    });
    for (const [frame, held] of frames.entries()) {
      const overlay = { title: "", field: { id: "Name", label: "Name", value } };
      gamepads.poll([pad(held)], { ...CLASSIC, overlay }, DEFAULT_GAMEPAD, 200 * frame);
    }
    return texts;
  };
  const [up, down, left, right] = [[12], [13], [14], [15]];
  assert.deepEqual(spelt("", up, up, up, up), ["A", "B", "C"]);
  assert.deepEqual(spelt("Bo", right, right, right, down, up), ["BoA", "Bo9", "BoA"]);
  assert.deepEqual(spelt("b😀", left, up, left), ["b", "C", ""]);
});

Deno.test("a button is held until it comes up or its pad is pulled out", () => {
  const sent = sentOver(withSeats(0), [pad([14])], [pad([14, 1])], [pad([1])], []);
  assert.deepEqual(sent, [
    "0 left press",
    "0 clockwise press",
    "0 left release",
    "0 clockwise release",
  ]);
});

Deno.test("two pads have a seat each, and one leaves the first to the keyboard", () => {
  const two = [pad([14]), pad([15], { index: 3 })];
  assert.deepEqual(sentOver(withSeats(0, 1), two), ["0 left press", "1 right press"]);
  assert.deepEqual(sentOver(withSeats(0, 1), [pad([14])]), ["1 left press"]);
});

Deno.test("in a list, a held direction repeats and a held choice does not", () => {
  const held = (button: number) => Array(6).fill([pad([button])]);
  assert.deepEqual(sentOver(SCORES, ...held(13)), ["down", "down", "down"]);
  assert.deepEqual(sentOver(SCORES, ...held(0)), ["open"]);
  assert.deepEqual(sentOver(SCORES, [pad([1])]), ["back"]);
  assert.deepEqual(sentOver(SCORES, [pad([1], { mapping: "" })]), ["open"]);
});

Deno.test("in a box, the cross moves the focus, unless the box asks for an input", () => {
  const box = (wantsPadInput: boolean) => ({
    ...withSeats(0),
    overlay: { title: "", wantsPadInput },
  });
  assert.deepEqual(sentOver(box(false), [pad([13])]), ["focus 1"]);
  assert.deepEqual(sentOver(box(true), [pad([13])], [pad([13])]), ["down"]);
});
