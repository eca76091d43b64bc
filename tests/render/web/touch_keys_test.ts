import assert from "node:assert/strict";
import { bindKeys, hintsFor } from "../../../app/player/keys.ts";
import type { Hint, ListScene, Overlay } from "../../../render/scene.ts";
import { keysToRow } from "../../../render/web/pointer.ts";
import { touchKeysOf } from "../../../render/web/touch_keys.ts";

const VIM = bindKeys("vim");
const sceneWith = (hints: Hint[], overlay?: Overlay): ListScene => ({
  ...{ kind: "list", title: "", columns: [], rows: [[], [], [], []], selected: 1 },
  ...{ hints, overlay },
});

Deno.test("a scene in which a person turns the piece gets the moves, with the player's keys", () => {
  const hints = hintsFor(VIM, {
    move: ["left", "right"],
    turn: ["counterClockwise", "clockwise"],
    drop: ["hardDrop"],
    pause: ["pause"],
  });
  const paused = { title: "", hints: [{ keys: ["p"], label: "resume" }] };
  const { left, right, hints: rest } = touchKeysOf(sceneWith(hints, paused));
  assert.deepEqual([...left, ...right].map((row) => row.map(({ key }) => key)), [
    ["h", "l"],
    [],
    ["i", "k"],
    ["space"],
  ]);
  assert.deepEqual(rest, [{ key: "p", face: "resume", name: "resume", isAnswer: true }]);
});

Deno.test("the same keys are plain buttons where nobody plays", () => {
  const hints = hintsFor(VIM, { seek: ["left", "right"], speed: ["slower", "faster"] });
  const { left, hints: buttons } = touchKeysOf(sceneWith(hints));
  assert.deepEqual(left, []);
  assert.deepEqual(buttons.map(({ face }) => face), ["seek ←", "seek →", "speed -", "speed +"]);
});

Deno.test("the way to a row never goes round the list's ends", () => {
  const ways = [-5, 1, 9].map((row) => keysToRow(sceneWith([]), row));
  assert.deepEqual(ways, [["up"], [], ["down", "down"]]);
});
