import assert from "node:assert/strict";
import { colorDepth, needsAscii } from "../../../render/terminal/display.ts";

const envOf = (values: Record<string, string>) => (name: string) => values[name];

Deno.test("the colour depth is the first of a setting, NO_COLOR, COLORTERM and TERM", () => {
  const all = { NO_COLOR: "1", COLORTERM: "24bit", TERM: "xterm-256color" };
  assert.equal(colorDepth("16", envOf(all)), "16");
  assert.equal(colorDepth("auto", envOf(all)), "none");
  assert.equal(colorDepth("auto", envOf({ ...all, NO_COLOR: "" })), "truecolor");
  assert.equal(colorDepth("auto", envOf({ TERM: "tmux-256color" })), "256");
  assert.equal(colorDepth("auto", envOf({ TERM: "linux" })), "16");
  assert.equal(colorDepth("auto", envOf({ WT_SESSION: "1" })), "truecolor");
});

Deno.test("ASCII is used on request, or when the first locale set is not UTF-8", () => {
  assert.equal(needsAscii("ascii", envOf({ LANG: "C.UTF-8" })), true);
  assert.equal(needsAscii("unicode", envOf({ LANG: "C" })), false);
  assert.equal(needsAscii("auto", envOf({ LC_ALL: "C", LANG: "en_US.UTF-8" })), true);
  assert.equal(needsAscii("auto", envOf({ LC_ALL: "", LC_CTYPE: "de_DE.utf8", LANG: "C" })), false);
  assert.equal(needsAscii("auto", envOf({})), false);
});
