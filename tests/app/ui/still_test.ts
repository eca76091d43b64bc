import assert from "node:assert/strict";
import { newGame } from "../../../app/ui/screens/new_game.ts";
import { parsePieces } from "../../../engine/notation.ts";
import { classic, modern, nes } from "../../../engine/rules/builtin.ts";
import { gameOf } from "../../support/games.ts";
import { startScreens } from "../../support/screens.ts";

const READY_FOR_A_TETRIS = Array(4).fill("#####.####");
/** By the step in which each is pressed. */
const KEYS = new Map([[125, "x"], [166, "left"], [170, "right"], [250, "space"], [388, "down"]]);

for (const [rules, mode] of [[classic, "endless"], [nes, "endless"], [modern, "sprint"]] as const) {
  Deno.test(`${rules.name}: sleeping through still frames changes nothing on show`, async () => {
    const position = {
      board: gameOf(rules, "I", READY_FOR_A_TETRIS).board,
      pieces: parsePieces("IOTSZ"),
    };
    const both = [0, 1].map(() =>
      startScreens((context) => newGame(context, position, { rules: rules.name, mode }))
    );
    const [asleep, awake] = both;
    // Each step ends halfway between two frames, where a timer's rounding cannot matter.
    for (const ui of both) await ui.clock.pass(8);
    let sleeps = 0, hasCalledOut = false;
    for (let step = 0; step < 1100; step++) {
      for (const ui of both) {
        if (KEYS.has(step)) ui.press(KEYS.get(step)!);
        await ui.clock.pass(1000 / rules.framesPerSecond);
      }
      // Any event makes the loop catch up and draw.
      awake.send({ type: "show" });
      const [late, onTime] = both.map(({ game: { well, figures, callout } }) => (
        { ...well, effects: [], figures, callout }
      ));
      assert.deepEqual(late, onTime, `step ${step}`);
      hasCalledOut ||= late.callout !== undefined;
      if ([...asleep.clock.timers].some(({ at }) => at > asleep.clock.time + 34)) sleeps++;
    }
    assert.ok(hasCalledOut && sleeps > 300, `${hasCalledOut} ${sleeps}`);
  });
}
