import * as fc from "fast-check";
import assert from "node:assert/strict";
import { AgentError, DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { frameTurn, gameStart } from "../../../../agents/turn.ts";
import { ArrayMessages } from "../../../../app/plugins/programs/arrays.ts";
import {
  batchSizeIn,
  endLine,
  moveLine,
  movesLine,
  readAnswer,
  readAnswers,
  startLine,
} from "../../../../app/plugins/programs/protocol.ts";
import { createGame } from "../../../../engine/create.ts";
import { modern } from "../../../../engine/rules/builtin.ts";
import batchVersion1 from "../../../fixtures/outputs/protocol-1-batch.json" with { type: "json" };
import version1 from "../../../fixtures/outputs/protocol-1.json" with { type: "json" };
import { mutationsOf } from "../../../support/fuzz.ts";
import { sampleTurn, SMALL } from "../support.ts";

const turn = sampleTurn();

Deno.test("the three messages have the form of protocol 1", () => {
  assert.deepEqual([
    startLine(gameStart({ rules: SMALL, seed: 99, game: 4 }, DEFAULT_LIMITS)),
    moveLine({ ...turn, placements: turn.placements.slice(0, 1) }),
    endLine({ lines: 12, score: 40, reason: "over" }),
  ], version1.map((message) => JSON.stringify(message)));
});

Deno.test("a move under the modern rules adds hold, combo and spins, but no routes", () => {
  const move = JSON.parse(moveLine(frameTurn(createGame({ rules: modern }), 3)!));
  assert.deepEqual([move.hold, move.combo, move.backToBack, move.next.length], [null, 0, false, 5]);
  assert.deepEqual(Object.keys(move.placements[0]), ["cells", "cleared", "useHold", "spin"]);
});

Deno.test("an answer may have spaces, a carriage return and unknown fields", () => {
  assert.equal(readAnswer(' { "why": [1], "placement": 8.0 }\r', turn), turn.placements[8]);
});

Deno.test("an answer that names no placement says what was wrong", () => {
  for (const index of ["9", "-1", "1.5", '"0"', "null", '"length"', "[0]", "true"]) {
    assert.throws(() => readAnswer(`{"placement":${index}}`, turn), /illegal .* from 0 to 8/);
  }
  for (const line of ["thinking", "0", "null", "{}", "[]", '{"placement":0} x']) {
    assert.throws(() => readAnswer(line, turn), /printed ".*" in place of an answer/);
  }
});

Deno.test("fuzz: any line gives a placement or one short, harmless message", async () => {
  const valid = '{"placement":3}';
  const mutated = fc.tuple(fc.nat(valid.length), fc.nat(3), fc.string({ unit: "binary" }))
    .map(([at, cut, text]) => valid.slice(0, at) + text + valid.slice(at + cut));
  const lines = fc.oneof(mutated, fc.json(), fc.json().map((json) => `{"placement":${json}}`));
  const deep = `{"placement":${"[".repeat(200_000)}${"]".repeat(200_000)}}`;
  await fc.assert(
    fc.property(lines, (line) => {
      try {
        return turn.placements.includes(readAnswer(line, turn));
      } catch (error) {
        return error instanceof AgentError && /^\P{Cc}{1,200}$/u.test(error.message);
      }
    }),
    { seed: 1, numRuns: 1000, examples: [[deep]] },
  );
});

Deno.test("a program is told the mode, and in a duel the garbage and the opponent", () => {
  const start = gameStart({ rules: modern, mode: { name: "sprint" } }, DEFAULT_LIMITS);
  assert.deepEqual(JSON.parse(startLine(start)).mode, { name: "sprint", amount: 40 });
  const duel = { pending: 3, opponent: { board: ["#########."], pending: 0 } };
  const { pending, opponent } = JSON.parse(moveLine({ ...sampleTurn(), ...duel }));
  assert.deepEqual({ pending, opponent }, duel);
});

const game = gameStart({ rules: SMALL, seed: 99, game: 4 }, DEFAULT_LIMITS);
const asked = { game, move: 0, lastCleared: 0, turn };

Deno.test("the messages for batches and arrays have the form of protocol 1", () => {
  assert.deepEqual([
    movesLine([asked]),
    ArrayMessages.askedFor('{"arrays":{}}')!.lineFor([asked]),
    endLine({ lines: 12, score: 40, reason: "over" }, 4),
  ], batchVersion1.map((message) => JSON.stringify(message)));
});

Deno.test("a mutated answer about batches or arrays is used, or refused in one line", () => {
  const lines = mutationsOf(
    '{"placement":0,"batch":256}',
    '{"arrays":{"observation":"afterstates","placements":"drops","details":true,"reward":"lines"}}',
    '{"placements":[3]}',
  );
  const arrays = ArrayMessages.askedFor('{"arrays":{}}')!;
  arrays.lineFor([asked]);
  const property = fc.property(lines, (line) => {
    try {
      const size = batchSizeIn(line) ?? 1;
      ArrayMessages.askedFor(line)?.lineFor([asked]);
      const placement = arrays.placementOf(0, asked, readAnswers(line, 1)[0]);
      return size >= 1 && size <= 1024 && turn.placements.includes(placement);
    } catch (error) {
      const { name, message } = error as Error;
      return ["AgentError", "InputError"].includes(name) && /^\P{Cc}{1,200}$/u.test(message);
    }
  });
  return fc.assert(property, { seed: 1, numRuns: 1000 });
});
