import assert from "node:assert/strict";
import { parseReplay } from "../../../../app/formats/parse_replay.ts";
import { formatReplay } from "../../../../app/formats/format_replay.ts";
import { duelState, duelVerdict } from "../../../../app/ui/versus/record.ts";
import { Match, scripted } from "../../../../engine/match.ts";
import { VERSUS } from "../../../../engine/modes/versus.ts";
import { parseFrames } from "../../../../engine/notation.ts";
import { replayOf } from "../../../../engine/replay/replay.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import STORED from "../../../fixtures/store/replay-2-duel.json" with { type: "text" };
import CURRENT from "../../../fixtures/store/replay-3-duel.json" with { type: "text" };
import { fuzz, mutationsOf } from "../../../support/fuzz.ts";

Deno.test("a duel of version 2 opens, and its garbage rises as it did", () => {
  const replay = parseReplay(STORED);
  assert.equal(
    duelVerdict(replay),
    "Verified: rival against lee under modern. rival wins after 1:25.",
  );
  assert.partialDeepStrictEqual(duelState(replay), {
    winner: 0,
    attack: 52,
    opponent: { score: 17873, lines: 87, placed: 166, attack: 34 },
  });
});

Deno.test("a duel of version 3 opens", () => {
  const verdict = "Verified: Ada against Bo under modern. Ada wins after 0:16.";
  assert.equal(duelVerdict(parseReplay(CURRENT)), verdict);
});

Deno.test("a mutated duel is the same duel, or is refused in one harmless line", async () => {
  const match = new Match({ rules: modern, mode: VERSUS, seed: 1 });
  match.players = ["You", "Pebble"];
  for (const [seat, inputs] of ["L H . A H .", "W*2 R H . H"].entries()) {
    match.seats[seat].controller = scripted(parseFrames(inputs));
  }
  while (match.step());
  const replay = replayOf(match);
  const text = formatReplay(replay);
  assert.deepEqual(parseReplay(text), replay);
  // The rules are most of the text, and a game's replay has them too.
  const start = text.indexOf('"mode"');
  await fuzz(
    mutationsOf(text.slice(start)),
    (rest) => assert.deepEqual(parseReplay(text.slice(0, start) + rest), replay),
  );
});
