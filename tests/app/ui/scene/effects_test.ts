import assert from "node:assert/strict";
import { Effects } from "../../../../app/ui/scene/effects.ts";
import { gameScene } from "../../../../app/ui/scene/game_scene.ts";
import { DEFAULT_SETTINGS } from "../../../../app/player/settings.ts";
import { Button } from "../../../../engine/buttons.ts";
import { createGame, emptyBoardFor } from "../../../../engine/create.ts";
import { VERSUS } from "../../../../engine/modes/versus.ts";
import { parseBoard } from "../../../../engine/notation.ts";
import { classic, modern } from "../../../../engine/rules/builtin.ts";

function aboutToClear(rows: string[]) {
  const board = parseBoard(rows, emptyBoardFor(classic));
  const game = createGame({ rules: classic, board, pieces: ["I", "T", "T", "T"] });
  const sounds: string[] = [];
  const effects = new Effects((sound) => sounds.push(sound));
  return {
    game,
    sounds,
    step: (buttons: number) => effects.follow(game, game.step(buttons)),
    scene: () => effects.decorate(gameScene(game, { settings: DEFAULT_SETTINGS }), game),
  };
}

Deno.test("cleared rows fade while the next piece already moves", () => {
  const { game, step, scene } = aboutToClear(["#.........", "###....###"]);
  step(Button.hardDrop);
  assert.deepEqual(scene().well.clearing, { rows: [19], progress: 0 });
  assert.deepEqual([scene().well.board.rows.length, game.board.rows.length], [2, 1]);
  const [[x]] = scene().well.piece!.cells;
  step(Button.left);
  assert.equal(scene().well.piece!.cells[0][0], x - 1);
  assert.ok(scene().well.clearing!.progress > 0);
  while (scene().well.clearing) assert.equal(step(Button.none), true);
  assert.equal(scene().well.board, game.board);
  assert.equal(step(Button.none), false);
});

Deno.test("a tetris is called out for a while, with its own sound", () => {
  const { step, scene, sounds } = aboutToClear(["#.........", ...Array(4).fill("#####.####")]);
  step(Button.clockwise);
  step(Button.hardDrop);
  assert.equal(scene().callout?.text, "Tetris");
  assert.deepEqual(sounds, ["turn", "hardDrop", "lock", "tetris"]);
  let changed = false;
  while (scene().callout) changed = step(Button.none);
  assert.equal(changed, true);
});

Deno.test("in a duel, a call-out ends with the attack", () => {
  const board = parseBoard(["#.........", ...Array(2).fill("####..####")], emptyBoardFor(modern));
  const game = createGame({ rules: modern, mode: VERSUS, board, firstPieces: ["O"] });
  const effects = new Effects(() => {});
  effects.follow(game, game.step(Button.hardDrop));
  const scene = gameScene(game, { settings: DEFAULT_SETTINGS });
  assert.equal(effects.decorate(scene, game).callout?.text, "Double +1");
});
