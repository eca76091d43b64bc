import assert from "node:assert/strict";
import * as v from "valibot";
import { RULES_SCHEMA } from "../../../app/formats/rules_schema.ts";
import { checkSettings } from "../../../app/formats/settings_schema.ts";
import { parseSettings } from "../../../app/store/settings_file.ts";
import { bindKeys, useOf } from "../../../app/player/keys.ts";
import { scoreListOf } from "../../../app/player/scores/score_list.ts";
import { newGame } from "../../../app/ui/screens/new_game.ts";
import { DEFAULT_SETTINGS, withHandling } from "../../../app/player/settings.ts";
import { classic, modern, nes } from "../../../engine/rules/builtin.ts";
import { framesOf, gameOf } from "../../support/games.ts";
import { Button } from "../../../engine/buttons.ts";
import { needs } from "../../support/needs.ts";
import { startScreens } from "../../support/screens.ts";

const FASTEST = { shiftDelay: 6, shiftRepeat: 0, softDropFactor: "instant" } as const;
const read = (text: string) => parseSettings(text, "config.yaml");

Deno.test("handling is read under either name, in frames or milliseconds", needs("env"), () => {
  for (
    const text of [
      "das: 6\narr: 0\nsdf: instant",
      "DAS: 100ms\nARR: 0 ms\nSDF: ∞",
      "shiftDelay: 6f\nshift_repeat: 5MS\nsoftDropFactor: .inf",
      "das: '6 frames'\nshiftDelay:\narr: 0.0\nsdf: Instant",
    ]
  ) assert.deepEqual(read(text), FASTEST, text);
  assert.deepEqual(read("das: 133ms\narr: 10ms\nsdf: 40x"), {
    shiftDelay: 8,
    shiftRepeat: 1,
    softDropFactor: 40,
  });
  assert.deepEqual(checkSettings(FASTEST), FASTEST);
});

Deno.test("wrong handling is refused with its line and what is allowed", needs("env"), () => {
  assert.throws(
    () => read("\ndas: 133"),
    /:2: das: "133" must be 1 to 60 whole frames, or 17ms to 1000ms/,
  );
  assert.throws(() => read("arr: 0.6"), /must be 0 to 60 whole frames/);
  assert.throws(() => read("sdf: 0"), /from 1 to 1200, or instant/);
  assert.throws(() => read("shiftDelay: 5\ndas: 6"), /:2: das is another name for shiftDelay/);
});

Deno.test("handling changes no list, and leaves rules without a lock delay alone", () => {
  for (const rules of [modern, { ...modern, name: "mine" }, { ...modern, previews: 1 }]) {
    for (const handling of [FASTEST, DEFAULT_SETTINGS, { ...FASTEST, softDropFactor: 6 }]) {
      const handled = withHandling(rules, handling);
      assert.deepEqual(scoreListOf(handled), scoreListOf(rules));
      assert.deepEqual(v.parse(RULES_SCHEMA, handled), handled, "a replay can hold it");
    }
  }
  for (const rules of [classic, nes]) assert.equal(withHandling(rules, FASTEST), rules);
});

Deno.test("an sdf drops as fast as the same number does in TETR.IO", () => {
  const framesFor19Rows = (softDropFactor: number | null) => {
    const game = gameOf(withHandling(modern, { ...DEFAULT_SETTINGS, softDropFactor }), "OO");
    game.step(Button.down);
    assert.ok(game.score > 0, "a tap moves the piece");
    while (game.score < 19) game.step(Button.down);
    return game.frame;
  };
  assert.deepEqual([1, 6, 20, 40, 41, null].map(framesFor19Rows), [380, 64, 19, 10, 1, 55]);
});

Deno.test("for a person, only the direction pressed last charges", () => {
  const inputs = "L*3 LR*9 L*10";
  const person = withHandling(modern, DEFAULT_SETTINGS);
  assert.deepEqual(framesOf("shift", gameOf(person, "OO"), inputs), [1, 4, 20, 22]);
  assert.deepEqual(framesOf("shift", gameOf(modern, "OO"), inputs), [1, 4, 13, 15, 17, 19]);
});

Deno.test("handling from the menu plays in the next game, and can be taken back", async () => {
  const ui = startScreens(newGame, { settings: { rules: "modern", ...FASTEST }, releases: true });
  const lowestRow = () => Math.max(...ui.game.well.piece!.cells.map(([, y]) => y));
  await ui.tap("down");
  assert.equal(lowestRow(), 19);
  await ui.lose();
  await ui.tap("r", "p", "o");
  await ui.pick("SDF", "right");
  assert.deepEqual(ui.store.saved, { softDropFactor: null });
  await ui.tap("escape", "r", "down");
  assert.equal(lowestRow(), 1);
});

Deno.test("a key that a player has bound keeps its use, even if it has a default one", () => {
  for (const key of ["z", "x", "f", "v", "[", "]", "home", "end"]) {
    const bindings = bindKeys("arrows", { pause: [key] });
    assert.equal(useOf(bindings, key), "pause");
  }
  const swapped = bindKeys("arrows", { counterClockwise: ["x"], clockwise: ["z"] });
  assert.deepEqual([swapped.counterClockwise, swapped.clockwise], [["x"], ["z", "up"]]);
});
