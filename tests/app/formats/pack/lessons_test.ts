import assert from "node:assert/strict";
import { judge } from "../../../../app/player/puzzles/goal.ts";
import { startPuzzle } from "../../../../app/player/puzzles/pack.ts";
import { solve } from "../../../../app/player/puzzles/solve.ts";
import { spellMoves } from "../../../../app/ui/text/move_commands.ts";
import { playPuzzlesText } from "../../../../app/ui/text/puzzle_text.ts";
import { makeMove, movesTo } from "../../../../app/player/untimed/moves.ts";
import { needs } from "../../../support/needs.ts";
import { notebook, typeInto } from "../../ui/text/support.ts";

/** What the solution of a lesson must hold for it to teach what it says. */
const SKILLS: Record<string, RegExp> = {
  "hold": /hold/,
  "tuck": /down \d+, (left|right), drop/,
  "mend": /down \d+, (left|right), drop/,
  "spin": /down \d+, rotate( back)?, drop/,
  "t-spin": /down.*rotate( back)?, drop/,
  "triple": /down.*rotate( back)?, drop/,
};

Deno.test(
  "search solves each lesson, and typing its moves opens the next",
  needs("read", "env"),
  async () => {
    const { loadPack } = await import("../../../../app/formats/pack/load_pack.ts");
    const pack = await loadPack();
    assert.ok(pack.puzzles.length >= 12);
    const { store, solved } = notebook();
    for (const puzzle of pack.puzzles) {
      const lines = [];
      for (let { match } = startPuzzle(puzzle); judge(puzzle.goal, match.game) === "open";) {
        const solution = solve(puzzle, match.game);
        assert.ok(typeof solution !== "string", `${puzzle.id}: ${solution}`);
        for (const move of movesTo(solution)) match = makeMove(match, move)!.match;
        lines.push(spellMoves(movesTo(solution)));
      }
      if (puzzle.id in SKILLS) assert.match(lines.join("\n"), SKILLS[puzzle.id]);

      const answers = await typeInto((console) => playPuzzlesText(console, { pack, store }), lines);
      assert.ok(answers[0].includes(`\n${puzzle.title}\n`));
      assert.match(answers[lines.length], /Solved!/);
    }
    assert.deepEqual(solved, pack.puzzles.map(({ id }) => id));
  },
);
