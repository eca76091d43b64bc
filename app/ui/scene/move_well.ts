import type { Placement } from "../../../engine/placement.ts";
import type { Position } from "../../../engine/position.ts";
import type { ComparisonScene } from "../../../render/scene.ts";
import { kindOf } from "../../player/review/outcome.ts";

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
