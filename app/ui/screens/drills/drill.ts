import type { Line, Panel, ShownFigure } from "../../../../render/scene.ts";
import type { Exercise } from "../../../player/drills/exercise.ts";
import type { Streak } from "../../../player/drills/streak.ts";
import { figure } from "../../scene/game_scene.ts";

/** A position to answer. */
export interface DrillQuestion {
  readonly exercise: Exercise;
  /** What to look for. */
  readonly task: Panel;
  /** Set where every other move is known to cost at least this much. */
  readonly leastCost?: number;
  /** Counts the first answer. Gives what to show of that at once, and the work of storing it. */
  count(isRight: boolean): { readonly outcome: Panel; readonly storing: Promise<unknown> };
}

/** Where a drill's positions come from, and how it keeps score. */
export interface Drill {
  readonly title: string;
  readonly figures: readonly ShownFigure[];
  /** Why `next` has nothing to give, for now or for good. */
  readonly whyNone: Line;
  /** Reads what is stored, and sets about finding more. Each find is told to `onMore`. */
  open(onMore: () => void): Promise<void>;
  next(): DrillQuestion | undefined;
  close(): Promise<void>;
}

export function streakFigures({ current, longest }: Streak): ShownFigure[] {
  return [figure("Streak", current), figure("Best streak", longest)];
}
