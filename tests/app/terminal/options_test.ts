import assert from "node:assert/strict";
import { parseTurnKeys } from "../../../app/player/keys.ts";
import { DEFAULT_SETTINGS } from "../../../app/player/settings.ts";
import { withFlags } from "../../../app/terminal/options.ts";

const NONE = {
  ...{ keys: undefined, layout: undefined, colors: undefined, palette: undefined },
  ...{ noGhost: false, ascii: false, bell: false },
};
const STORED = { ...DEFAULT_SETTINGS, bell: true, keys: { pause: ["x", "o"] } };

Deno.test("flags stand over the settings, and leave the rest alone", () => {
  assert.deepEqual(withFlags(STORED, NONE), STORED);
  const flags = { ...NONE, keys: parseTurnKeys("z,x"), ascii: true, noGhost: true };
  assert.deepEqual(withFlags(STORED, flags), {
    ...STORED,
    glyphs: "ascii",
    ghost: false,
    keys: { pause: ["o"], counterClockwise: ["z"], clockwise: ["x"] },
  });
});

Deno.test("--keys is blamed for an action left with no key", () => {
  const flags = { ...NONE, keys: parseTurnKeys("down,up") };
  assert.throws(() => withFlags(STORED, flags), /--keys leaves "soft drop" with no key/);
});

Deno.test("rebindings hold under --layout, unless they leave an action there with no key", () => {
  assert.deepEqual(withFlags(STORED, { ...NONE, layout: "vim" }).keys, STORED.keys);
  const stored = { ...STORED, layout: "wasd" as const, keys: { hold: ["down"] } };
  assert.deepEqual(withFlags(stored, { ...NONE, layout: "arrows" }).keys, {});
});
