import assert from "node:assert/strict";
import * as fc from "fast-check";
import { type Agent, AgentError } from "../../../../agents/agent.ts";
import { BUILT_IN_AGENTS } from "../../../../agents/registry.ts";
import { scoreListOf } from "../../../../app/player/scores/score_list.ts";
import { StoreError } from "../../../../app/player/store.ts";
import { playText, type TypedGameOptions } from "../../../../app/ui/text/play_text.ts";
import { verifyReplay } from "../../../../engine/replay/replay.ts";
import { classic, modern, nes } from "../../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../../engine/rules/rules.ts";
import { mutationsOf } from "../../../support/fuzz.ts";
import { followHint, notebook, typeInto } from "./support.ts";

/** Under `classic`, this seed deals I, O, T. */
const SEED = 3;

async function session(
  lines: Parameters<typeof typeInto>[1],
  rules: FrameRules = classic,
  more: Partial<TypedGameOptions> = {},
) {
  const { store, games } = notebook();
  const coach = () => BUILT_IN_AGENTS.dellacherie.load();
  const options = { setup: { rules, seed: SEED }, store, coach, ...more };
  const [opening, ...answers] = await typeInto((console) => playText(console, options), lines);
  return { opening, answers, games };
}

Deno.test("moves say where the piece is, and `look` draws and describes the stack", async () => {
  const { answers } = await session(["left 9", "left", "turn, down 2", "drop", "l 2, x", "look"]);
  assert.deepEqual(answers.slice(0, 4), [
    "Blocked after 3. I flat, in columns 1 to 4; it would land on row 1.\n",
    "It cannot go left. I flat, in columns 1 to 4; it would land on row 1.\n",
    "I upright, in column 3; it would land on rows 1 to 4.\n" +
    "Lowered to row 17. I upright, in column 3; it would land on rows 1 to 4.\n",
    "I locks in column 3, rows 1 to 4.\n" +
    "Piece: O, in columns 5 to 6; it would land on rows 1 to 2. Next: T.\n",
  ]);
  assert.match(answers[4], /That makes 4 holes\./);
  assert.deepEqual(answers[5].split("\n").slice(0, -2), [
    "20 | . . . . @ @ @ . . . |",
    "19 | . . . . . @ . . . . |",
    "",
    " 6 | . . # # . . . . . . |",
    " 5 | . . # # . . . . . . |",
    " 4 | . . # . . . . . . . |",
    " 3 | . . # . . . . . . . |",
    " 2 | . . # . + + + . . . |",
    " 1 | . . # . . + . . . . |",
    "     1 2 3 4 5 6 7 8 9 10",
    "The stack is 6 rows high, of 20.",
    "Column heights from the left: 0, 0, 6, 6, 0, 0, 0, 0, 0, 0.",
    "4 holes: column 4 row 4; column 4 row 3; column 4 row 2; column 4 row 1.",
  ]);
  assert.match(answers[5], /Piece: T flat, pointing down, in columns 5 to 7/);
});

Deno.test("case, spacing and short forms do not matter", async () => {
  const spellings = [
    "left 2, turn back, drop",
    "  LEFT   2 ;Turn\tCounter-Clockwise,,DROP # a comment",
    "l2,ccw,x",
    "le 02, t left 1, dr",
  ];
  const results = await Promise.all(spellings.map((line) => session([line])));
  for (const { answers } of results) assert.deepEqual(answers, results[0].answers);
  assert.match(results[0].answers[0], /I locks in column 4/);
});

Deno.test("a mistake is explained, and nothing on its line is done", async () => {
  const replies = {
    "drop, lfet": 'I do not know "lfet". Did you mean "left"?',
    "xyzzy": 'I do not know "xyzzy". Type "help" for the commands.',
    "drop, left 0": '"left" takes a number from 1 to 99, not "0".',
    "turn over": '"rotate" takes "back", a number or both, not "over".',
    "drop 2": '"drop" takes nothing after it, not "2".',
    "n": '"n" could be "name" or "new".',
    "hold": "These rules have no hold.",
    "undo": "There is nothing to undo.",
    ["drop,".repeat(300)]: "That line is longer than 1000 characters.",
  };
  const { answers, games } = await session(Object.keys(replies));
  assert.deepEqual(answers.slice(0, -1), Object.values(replies).map((reply) => `${reply}\n`));
  assert.deepEqual(games, []);
});

Deno.test("`help` lists every command, and `quit` reads no further", async () => {
  const { answers, games } = await session(["help", "drop, quit, drop", "drop"]);
  for (const name of "look left right rotate down drop hint undo score help quit".split(" ")) {
    assert.match(answers[0], new RegExp(`^  ${name} `, "m"));
  }
  assert.equal(games[0].replay.result.placed, 1);
});

for (const rules of [classic, nes, modern, { ...classic, name: "mine", hardDrop: false }]) {
  Deno.test(`under ${rules.name}, hints clear lines and the game's replay verifies`, async () => {
    const turns = Array.from({ length: 15 }, () => ["hint", followHint]).flat();
    const { games: [{ replay }] } = await session(turns, rules);
    assert.equal(verifyReplay(replay).placed, 15);
    assert.ok(replay.result.lines >= 3 && replay.aided);
  });

  Deno.test(`under ${rules.name}, nothing locks but a drop, and undo restores all`, async () => {
    const fidgeting = "left, right, ".repeat(20);
    const script = ["x", "look, s", `d all, d, ${fidgeting}`, "undo", "x", "undo", "look, s"];
    const { answers, games } = await session(script, rules);
    assert.doesNotMatch(answers[2], /locks/);
    assert.match(answers[3], /Took back this piece's moves/);
    assert.match(answers[5], /Took back the last piece/);
    assert.equal(answers[6], answers[1]);
    assert.equal(verifyReplay(games[0].replay).placed, 1);
    assert.equal(games[0].replay.aided, true);
  });
}

Deno.test("hold works once a turn", async () => {
  const { opening, answers } = await session(["hold", "hold"], modern);
  assert.match(answers[0], new RegExp(`Held: ${/Piece: (.)/.exec(opening)![1]}`));
  assert.match(answers[1], /cannot hold now/);
});

Deno.test("a game that is ended again and again by undo has one aided entry", async () => {
  const { games } = await session(["x,".repeat(30), "undo", "x", "undo", "x", "undo", "x"]);
  assert.deepEqual(games.map(({ replay }) => replay.aided), [false, true]);
});

Deno.test("a game is saved once as it ends, on a list of its own, and can be named", async () => {
  const { answers, games } = await session(["x,".repeat(30), "left", "name Zoë K", "new", "x"]);
  assert.match(answers[0], /Game over\..*\nThe score is saved\./);
  assert.match(answers[1], /The game is over/);
  assert.deepEqual(games.map(({ name, replay }) => [name, replay.result.over, replay.setup.game]), [
    ["Zoë K", true, 0],
    ["Zoë K", false, 1],
  ]);
  const { setup, aided } = games[0].replay;
  assert.deepEqual(scoreListOf(setup.rules, aided), {
    mode: "endless",
    rules: "classic",
    changes: "typed",
    aided: false,
  });
});

Deno.test("a failing store or agent is reported, and the game goes on", async () => {
  const store = { ...notebook().store, saveGame: () => Promise.reject(new StoreError("no room")) };
  const agent: Agent = {
    name: "bad",
    choose: () => Promise.reject(new AgentError("it fell over")),
  };
  const more = { store, coach: () => Promise.resolve(agent) };
  const { answers } = await session(["hint", "drop"], classic, more);
  assert.equal(answers[0], "No hint: it fell over.\n");
  assert.match(answers[2], /Warning: no room\./);
});

Deno.test("any typing gets harmless answers and leaves replays that verify", async () => {
  const line = fc.oneof(
    mutationsOf("left 3, turn back 2; down all, hold, drop, undo, name Ada, x, look"),
    fc.constantFrom("x,x,x,x,x,x", "undo", "new", "hold", "d all, t, r all"),
    fc.string({ unit: "binary" }),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom<FrameRules>(classic, nes, modern),
      fc.array(line, { maxLength: 20, size: "max" }),
      async (rules, lines) => {
        const { answers, games } = await session(lines, rules);
        assert.doesNotMatch(answers.join(""), /[^\n\P{Cc}]|undefined|NaN/u);
        for (const { replay } of games) verifyReplay(replay);
      },
    ),
    { seed: 5, numRuns: 80 },
  );
});

Deno.test("the usual two-word names of moves are understood", async () => {
  const long = await session(["Move  Left2", "move down", "HARD DROP"]);
  const short = await session(["l 2", "d", "x"]);
  assert.deepEqual(long.answers, short.answers);
});

Deno.test("a half turn goes by several words, is replayed, and is refused where there is none", async () => {
  const setup = { rules: modern, seed: SEED, firstPieces: ["T"] as const };
  const [twice] = (await session(["turn 2, drop, look"], modern, { setup })).answers;
  for (const word of ["F", "flip", "half turn", "turn 180", "rotate 180", "turn half"]) {
    const { answers: [answer], games } = await session([`${word}, drop, look`], modern, { setup });
    assert.equal(answer.slice(answer.indexOf("T locks")), twice.slice(twice.indexOf("T locks")));
    assert.match(games[0].replay.inputs, /F/);
  }
  assert.match((await session(["f"])).answers[0], /no 180/);
});
