import { counted } from "../../../engine/counted.ts";
import type { Mode } from "../../../engine/modes/mode.ts";
import type { Placement } from "../../../engine/placement.ts";
import { kindOf, type Position } from "../../../engine/position.ts";
import { hasHold } from "../../../engine/rules/rules.ts";
import type { ComparisonScene, Mood, Panel } from "../../../render/scene.ts";
import { type Grade, gradeOf } from "../../player/review/grades.ts";
import type { GradedMove } from "../../player/review/review.ts";
import { verdictOn } from "../../player/review/verdict.ts";
import { iconOf } from "./game_scene.ts";

const MOODS: Partial<Record<Grade, Mood>> = {
  best: "good",
  good: "good",
  mistake: "bad",
  blunder: "bad",
};

/** The colour of a grade. An inaccuracy has none. */
export function moodOf(grade: Grade): Mood | undefined {
  return MOODS[grade];
}

/** One side of a comparison: the piece where a move puts it, on a faded stack. */
export function moveWell(
  label: string,
  position: Position,
  move: Placement,
): ComparisonScene["wells"][number] {
  const piece = { kind: kindOf(position, move), cells: move.cells };
  return {
    caption: move.useHold ? `${label}, by hold` : label,
    well: { board: position.board, isFaded: true, piece },
  };
}

/** The pieces that the player knew of, beside the one in play. */
export function knownPieces(
  { rules, queue, hold }: Position,
): Pick<ComparisonScene, "next" | "hold"> {
  const held = { piece: hold ? iconOf(rules, hold) : undefined, usable: true };
  return {
    next: queue.slice(1).map((kind) => iconOf(rules, kind)),
    hold: hasHold(rules) ? held : undefined,
  };
}

/**
 * A move beside the coach's, with its grade and the reasons.
 * @param name What to call it, such as "Your try".
 * @param foot The panel under the next pieces.
 */
export function verdictScene(
  move: GradedMove,
  name: string,
  mode: Mode | undefined,
  foot: Panel,
): ComparisonScene {
  const { position, played, advised, cost } = move;
  const grade = gradeOf(cost);
  const { fault, sentences } = verdictOn(move, mode);
  const { pending } = position;
  const text = [
    ...sentences,
    ...pending > 0 ? [`Garbage waiting: ${counted(pending, "row")}.`] : [],
  ];
  return {
    kind: "comparison",
    title: `${name}, ${grade}: ${fault ?? "as advised"}`,
    wells: [moveWell("Played", position, played), moveWell("Advised", position, advised)],
    ...knownPieces(position),
    panels: [{ title: `${name}: ${grade}`, mood: moodOf(grade), text }, foot],
  };
}
