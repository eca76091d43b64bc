import assert from "node:assert/strict";
import { checkSettings } from "../../../app/formats/settings_schema.ts";
import { DEFAULT_GAMEPAD, rebindPad } from "../../../app/player/gamepad.ts";

Deno.test("a rebound input has one use, and no use is left without any", () => {
  const swapped = rebindPad(DEFAULT_GAMEPAD, "hardDrop", "button 1");
  assert.deepEqual([swapped.hardDrop, swapped.clockwise], [["button 1"], ["up"]]);
  assert.deepEqual(rebindPad(DEFAULT_GAMEPAD, "clockwise", "button 0").counterClockwise, [
    "button 2",
  ]);
});

Deno.test("settings may change a few uses, and must name real inputs", () => {
  assert.deepEqual(checkSettings({ gamepad: { hold: " Button 0" } }).gamepad, {
    ...DEFAULT_GAMEPAD,
    hold: ["button 0"],
    counterClockwise: ["button 2"],
  });
  assert.throws(() => checkSettings({ gamepad: { hold: "A" } }), /gamepad.hold.*button 3/);
});
