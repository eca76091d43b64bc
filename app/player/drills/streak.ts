import * as v from "valibot";
import { COUNT, Notebook, OpenNote } from "../notebook.ts";
import type { Store } from "../store.ts";

const STREAK = v.object({ answers: COUNT, current: COUNT, longest: COUNT });

/** How a drill has gone so far. A streak lasts from one sitting to the next. */
export type Streak = v.InferOutput<typeof STREAK>;

/** By the drill's name. */
export const STREAKS = new Notebook("streaks", STREAK);

export function streakNote(store: Store, drill: string): OpenNote<Streak> {
  return new OpenNote(store, STREAKS, drill, { answers: 0, current: 0, longest: 0 });
}

/** The streak after one more answer. */
export function streakAfter({ answers, current, longest }: Streak, isRight: boolean): Streak {
  const now = isRight ? current + 1 : 0;
  return { answers: answers + 1, current: now, longest: Math.max(longest, now) };
}
