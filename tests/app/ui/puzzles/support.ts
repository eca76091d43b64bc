import { parseGoal } from "../../../../app/player/puzzles/goal.ts";
import type { Pack, Puzzle } from "../../../../app/player/puzzles/pack.ts";
import { emptyBoardFor } from "../../../../engine/create.ts";
import { parseBoard, parsePieces } from "../../../../engine/notation.ts";
import { classic, modern, nes } from "../../../../engine/rules/builtin.ts";
import type { FrameRules } from "../../../../engine/rules/rules.ts";

/** A puzzle whose title is its id in capitals. */
export function puzzleOf(
  id: string,
  [rows, queue, goal]: [rows: string[], queue: string, goal: string],
  rules: FrameRules = classic,
  exits: Puzzle["exits"] = [],
): Puzzle {
  const board = parseBoard(rows, emptyBoardFor(rules));
  const given = { board, queue: parsePieces(queue), goal: parseGoal(goal) };
  return { id, title: id.toUpperCase(), rules, ...given, coach: [`About ${id}.`], exits };
}

/** A hall with two exits. Each puzzle is solved with its pieces one step left or right. */
export const PACK: Pack = {
  id: "house",
  title: "House",
  order: "exits",
  puzzles: [
    puzzleOf("hall", [["####....##"], "IO", "1 line"], classic, [
      { name: "north", to: 1 },
      { name: "south", to: 2 },
    ]),
    puzzleOf("attic", [["##....####"], "OI", "empty"], modern),
    puzzleOf("cellar", [["#####..###"], "O", "no holes"], nes),
  ],
};
