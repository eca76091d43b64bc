// The terminal with a mouse, and no keys.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { inTerminal, needsPty } from "../support/pty.ts";

Deno.test("a mouse sets a level, plays, cancels a box and quits", needsPty, async () => {
  await inTerminal(["menu"], {}, async (pty) => {
    const click = async (words: string) => {
      await pty.waitFor(words);
      // A screen that has only just come up takes no click.
      await sleep(550);
      const y = pty.lines().findIndex((line) => line.includes(words));
      const place = `0;${pty.lines()[y].indexOf(words) + 1};${y + 1}`;
      pty.write(`\x1b[<${place}M\x1b[<${place}m`);
    };
    await click("0 >");
    await pty.waitFor("Classic     < level 1 >");
    assert.equal(pty.terminal.modes.mouseTrackingMode, "drag");
    for (const words of ["Classic", "pause", "options", "Keys ", "Move left", "cancel"]) {
      await click(words);
    }
    await pty.until((screen) => !screen.includes("Press the new key"));
    await click("quit");
    assert.equal(await pty.exited(), 0);
    assert.equal(pty.terminal.modes.mouseTrackingMode, "none");
  });
});
