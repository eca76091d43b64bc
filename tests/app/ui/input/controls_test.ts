import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Controls } from "../../../../app/ui/input/controls.ts";
import { dispatch } from "../../../../app/ui/input/dispatch.ts";
import { KeyMap } from "../../../../app/ui/input/key_map.ts";
import type { Screen } from "../../../../app/ui/screen.ts";
import { bindKeys } from "../../../../app/player/keys.ts";
import { Button } from "../../../../engine/buttons.ts";
import { createGame } from "../../../../engine/create.ts";
import { formatBoard } from "../../../../engine/notation.ts";
import { classic, modern, nes } from "../../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../../engine/rules/rules.ts";

function sitDown(rules: FrameRules, reportsReleases: boolean, level = rules.firstLevel) {
  const game = createGame({ rules, level, pieces: Array(20).fill("T") });
  const keyboard = new Controls();
  const bindings = bindKeys("arrows");
  const keyMap = new KeyMap([], [{ seat: 0, game, bindings, isActive: true }], bindings);
  const screen: Screen = { view: () => assert.fail(), press: (event) => keyboard.handle(event) };
  const send = (motion: "press" | "repeat" | "release") => (...keys: string[]) =>
    keys.forEach((key) =>
      void dispatch({ type: "key", key, motion }, screen, keyMap, reportsReleases)
    );
  const piece = () => game.phase.kind === "falling" ? game.phase.piece : assert.fail("no piece");
  /** Plays frames, and gives the buttons of each. */
  const play = (frames: number) =>
    Array.from({ length: frames }, () => {
      const buttons = keyboard.buttons(game);
      game.step(buttons);
      return buttons;
    });
  const [press, repeat, release] = [send("press"), send("repeat"), send("release")];
  return { game, keyboard, piece, play, press, repeat, release, spawn: piece() };
}

Deno.test("a held key shifts as the rules say, through a turn, and repeats are ignored", () => {
  const { press, repeat, play, piece, spawn } = sitDown(classic, true);
  press("left");
  play(10);
  repeat("left", "left");
  press("s");
  play(6);
  assert.equal(piece().x, spawn.x - 1);
  repeat("s", "s");
  play(7);
  assert.deepEqual([piece().x, piece().shape.turn], [spawn.x - 3, 1]);
});

Deno.test("the key that is still down takes effect again", () => {
  for (const rules of [classic, modern, nes]) {
    const { press, release, play, piece } = sitDown(rules, true);
    press("right");
    play(2);
    press("left");
    play(2);
    release("left");
    play(45);
    assert.equal(piece().x + piece().shape.right, 9, rules.name);
  }
});

Deno.test("a second key for a held button presses it again, and either keeps it down", () => {
  const { press, release, play } = sitDown(classic, true);
  press("s");
  play(1);
  press("up");
  assert.deepEqual(play(2), [0, Button.clockwise]);
  release("s");
  assert.deepEqual(play(1), [Button.clockwise]);
});

Deno.test("losing focus lets go of every key", () => {
  const { press, keyboard, play } = sitDown(classic, true);
  press("left");
  play(1);
  keyboard.releaseAll();
  assert.deepEqual(play(2), [0, 0]);
});

Deno.test("keys that arrive in one frame all act, in order, and no others do", async () => {
  const buttons = { left: 1, right: 2, s: 8, a: 16, space: 32, c: 64 };
  const keys = fc.array(fc.constantFrom(...Object.keys(buttons) as (keyof typeof buttons)[]));
  const property = fc.property(keys, fc.boolean(), (keys, releases) => {
    const { press, release, play, keyboard } = sitDown(classic, releases);
    for (const key of keys) press(key), releases && release(key);
    assert.equal(keyboard.eager, keys.length > 0);
    const frames = play(2 * keys.length + 2);
    const presses = frames.map((held, i) => held & ~(frames[i - 1] ?? 0)).filter(Boolean);
    assert.deepEqual(presses, keys.map((key) => buttons[key]));
    assert.deepEqual([frames.at(-1), keyboard.eager], [0, false]);
  });
  await fc.assert(property, { seed: 1 });
});

Deno.test("each tap of Down is one row under every rule set", () => {
  for (const rules of [classic, modern, nes]) {
    for (const gap of [0, 2, 5]) {
      const { press, play, piece, spawn } = sitDown(rules, false);
      for (let tap = 0; tap < 5; tap++) press("down"), play(gap);
      play(16);
      assert.equal(piece().y - spawn.y, 5, `${rules.name}, ${gap} frames apart`);
    }
  }
});

Deno.test("a key that repeats faster than the game stops soon after it is let go", () => {
  const { press, play } = sitDown(classic, false);
  for (let frame = 0; frame < 60; frame++) press("s"), play(1);
  assert.ok(play(30).filter(Boolean).length <= 2);
});

Deno.test("a repeating Down does not drag the next piece, but a new press does", () => {
  for (const releases of [false, true]) {
    const { game, press, repeat, release, play, piece, spawn } = sitDown(classic, releases);
    const hold = () => (releases ? repeat("down") : press("down"), play(2));
    press("down");
    while (game.placed === 0) hold();
    for (let i = 0; i < 10; i++) hold();
    assert.equal(piece().y, spawn.y);
    release("down");
    play(10);
    press("down");
    play(1);
    assert.equal(piece().y, spawn.y + 1);
  }
});

Deno.test("a burst of taps is not taken for a held key, even behind another burst", () => {
  const { press, play } = sitDown(classic, false);
  press(...Array(300).fill("s"));
  const frames = play(20);
  press(...Array(10).fill("left"));
  frames.push(...play(700));
  const count = (button: number) => frames.filter((held) => held === button).length;
  assert.deepEqual([count(Button.clockwise), count(Button.left)], [300, 10]);
});

Deno.test("a burst of Downs goes on into the next piece", () => {
  for (const rules of [classic, modern, nes]) {
    const { game, press, play, piece, spawn } = sitDown(rules, false);
    press(...Array(rules === nes ? 32 : 50).fill("down"));
    play(115);
    assert.equal(game.placed, 1, rules.name);
    assert.ok(piece().y >= spawn.y + 6, rules.name);
  }
});

Deno.test("Downs on a resting piece do not hold up the tuck that follows", () => {
  const { press, play, piece, spawn } = sitDown(modern, false);
  press(...Array(28).fill("down"), "left");
  play(58);
  assert.deepEqual([piece().x, piece().y], [spawn.x - 1, 18]);
});

Deno.test("a tap straight after a pause is a new press", () => {
  const { press, keyboard, play } = sitDown(classic, false);
  press("left");
  play(1);
  keyboard.releaseAll();
  press("left");
  assert.deepEqual(play(3), [0, Button.left, 0]);
});

Deno.test("one tap goes to a wall or the floor as one press, and later keys wait for it", () => {
  for (const rules of [classic, modern, nes]) {
    for (const releases of [false, true]) {
      const { game, press, play, piece, keyboard } = sitDown(rules, releases);
      const pressesUntilDone = () => {
        const frames = [Button.none as number];
        do frames.push(...play(1)); while (keyboard.eager);
        return frames.filter((buttons, i) => buttons && buttons !== frames[i - 1]);
      };
      press("[", "[");
      assert.deepEqual(pressesUntilDone(), [Button.left]);
      assert.equal(piece().x + piece().shape.left, 0);
      press("end", "v", "v");
      assert.deepEqual(pressesUntilDone(), [Button.right, Button.down]);
      const { x, y, shape } = piece();
      assert.deepEqual([x + shape.right, y + shape.bottom, game.placed], [9, 19, 0], rules.name);
    }
  }
});

Deno.test("a slide that crawls is given up, so that the next key acts", () => {
  const { game, press, play } = sitDown({ ...modern, softDrop: { factor: 1 } }, false);
  press("v", "space");
  play(125);
  assert.equal(game.placed, 1);
});

Deno.test("z, x and f turn a piece", () => {
  const { press, play, piece } = sitDown(modern, false);
  const turnAfter = (key: string) => (press(key), play(2), piece().shape.turn);
  assert.deepEqual(["x", "f", "z"].map(turnAfter), [1, 3, 2]);
});

Deno.test("a slide keeps its place among other keys, held or tapped", () => {
  for (const releases of [false, true]) {
    const { game, press, release, play } = sitDown(modern, releases);
    for (const key of ["space", "[", "space", "]", "f", "space"]) press(key), release(key);
    play(90);
    assert.deepEqual(formatBoard(game.board), [".#..#..###", "######..#."]);
  }
});

Deno.test("a hard drop is ignored for 7 frames after a piece has locked by itself", () => {
  for (const [rules, releases] of [[modern, true], [modern, false], [classic, true]] as const) {
    const placedAfter = (wait: number) => {
      const { game, press, play } = sitDown(rules, releases, 15);
      while (game.placed === 0) play(1);
      play(wait);
      press("space");
      play(12);
      return game.placed;
    };
    assert.deepEqual([0, 6, 7].map(placedAfter), [1, 1, 2], rules.name);
  }
});

Deno.test("one hard drop may follow another at once", () => {
  const { game, press, play } = sitDown(modern, false);
  press("space", "space", "space");
  play(5);
  assert.equal(game.placed, 3);
});
