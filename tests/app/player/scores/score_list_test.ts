import assert from "node:assert/strict";
import { cleanName, parseName } from "../../../../app/player/scores/player_name.ts";
import { listTitle, scoreListOf } from "../../../../app/player/scores/score_list.ts";
import { DEFAULT_SETTINGS, withHandling } from "../../../../app/player/settings.ts";
import { untimed } from "../../../../engine/rules/untimed.ts";
import { classic, modern, nes, uncapped } from "../../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../../engine/rules/rules.ts";

const title = (rules: FrameRules, aided = false) => listTitle(scoreListOf(rules, aided));
const QUICK = { ...DEFAULT_SETTINGS, shiftDelay: 5, shiftRepeat: 1 };

Deno.test("what gives no edge keeps a game on the plain list", () => {
  assert.equal(title(uncapped(nes)), "nes");
  assert.equal(title({ ...classic, ghost: false }), "classic");
  assert.equal(title(withHandling(modern, QUICK)), "modern");
  assert.equal(title(JSON.parse(JSON.stringify(modern))), "modern");
});

Deno.test("any other change makes a list of its own", () => {
  assert.equal(title({ ...nes, ghost: true }, true), "nes (ghost: true; aided)");
  assert.equal(title({ ...classic, shiftDelay: 5 }), "classic (shiftDelay: 5)");
  assert.equal(title(untimed({ ...classic, wallKick: true })), "classic (typed, wallKick: true)");
  assert.match(title({ ...classic, gravity: [9] }), /^classic \(variant [0-9a-f]{6}\)$/);
  assert.notEqual(title({ ...classic, gravity: [9] }), title({ ...classic, gravity: [8] }));
  assert.notEqual(title({ ...nes, name: "classic" }), "classic");
});

Deno.test("auto-shift is the player's only under rules with a lock delay", () => {
  const person = { ...modern, opposingShifts: "newestCharges" };
  assert.deepEqual(withHandling(modern, QUICK), { ...person, shiftDelay: 5, shiftRepeat: 1 });
  assert.deepEqual(withHandling(modern, DEFAULT_SETTINGS), person);
  for (const rules of [classic, nes]) assert.equal(withHandling(rules, QUICK), rules);
});

Deno.test("a name is fourteen characters of any script, with no control characters", () => {
  const family = "👩‍👩‍👧‍👦";
  assert.equal(cleanName(family.repeat(20)), family.repeat(14));
  assert.equal(cleanName(" Zoe\u0308\x1b\u202e "), "Zoë");
  assert.equal(parseName(" محمد "), "محمد");
  for (const name of ["", " ", "x".repeat(15), "a\x07", `a${"\u0301".repeat(999)}`]) {
    assert.throws(() => parseName(name), /1 to 14 characters/);
  }
});
