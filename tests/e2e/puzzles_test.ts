import assert from "node:assert/strict";
import { homeEnv, inTerminal, needsPty } from "../support/pty.ts";
import { stackwell } from "../support/stackwell.ts";

Deno.test(
  "a puzzle solved with keys stays solved for typed commands",
  needsPty,
  () =>
    inTerminal(["play", "--puzzles"], {}, async (pty) => {
      await pty.waitFor("0 of 13 solved");
      pty.tap("enter");
      await pty.waitFor("Clear 1 line.");
      pty.tap("right", "right", "right", "space");
      await pty.waitFor("1 of 13 solved");
      pty.tap("q");
      await pty.exited();

      const options = { env: homeEnv(pty.home), stdin: "\ufeffTurn Back\r\nleft all\r\ndrop" };
      const { code, stdout } = await stackwell(["play", "--puzzles", "--text"], options);
      assert.equal(code, 0);
      assert.match(stdout, /1 of 13 solved[^]*Rotate to fit[^]*Solved!/);
    }),
);
