import assert from "node:assert/strict";
import * as fc from "fast-check";
import { AgentError, DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { gameStart, turnOf } from "../../../../agents/turn.ts";
import { isExtension, readMessage } from "../../../../app/plugins/bots/messages.ts";
import { ruleOn } from "../../../../app/plugins/bots/referee.ts";
import { parsePieces } from "../../../../engine/notation.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import { TurnGame } from "../../../../engine/turn_game.ts";
import SAMPLE from "../../../fixtures/tbp.jsonl" with { type: "text" };
import { mutationsOf } from "../../../support/fuzz.ts";

const [INFO, READY, SUGGESTION] = SAMPLE.trim().split("\n");
const TURN = turnOf(new TurnGame({ rules: modern, pieces: parsePieces("TILJSZ") }));
const START = gameStart({ rules: modern }, DEFAULT_LIMITS);

const played = (line: string) =>
  ruleOn(readMessage(line, "suggestion").moves, TURN, START).placement;

Deno.test("a bot's messages are read, also with Windows' line ends", () => {
  for (const end of ["", "\r"]) {
    assert.equal(readMessage(INFO + end, "info").name, "Sample");
    assert.deepEqual(readMessage(READY + end, "ready"), {});
    const { cells, useHold } = played(SUGGESTION + end);
    assert.deepEqual([cells, useHold], [[[3, 19], [4, 19], [5, 19], [6, 19]], true]);
  }
});

Deno.test("a mutated message is passed over, gives a legal move, or is the bot's fault", () => {
  const lines = fc.oneof(mutationsOf(INFO, READY, SUGGESTION, SUGGESTION, SUGGESTION), fc.json());
  const property = fc.property(lines, (line) => {
    try {
      assert.ok(isExtension(line) || TURN.placements.includes(played(line)));
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      assert.match(error.message, /^\P{Cc}{1,300}$/u);
    }
  });
  return fc.assert(property, { seed: 1, numRuns: 1000 });
});
