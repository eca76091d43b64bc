import type { Mode } from "../../../engine/modes/mode.ts";
import { kindOf } from "./outcome.ts";
import type { GradedMove } from "./review.ts";
import { faultsOf, meritsOf } from "./words.ts";

/** The reasons that are given for a move. */
const MOST_REASONS = 2;

/** What the coach says of a move. */
export interface Verdict {
  /** The gravest, such as "makes a hole in column 3". The best move has none. */
  readonly fault?: string;
  readonly sentences: readonly string[];
}

/** What is wrong with a move, and why the coach's is better. */
export function verdictOn({ position, played, advised, cost }: GradedMove, mode?: Mode): Verdict {
  const merits = joined(meritsOf(position, advised, mode));
  if (cost === 0) {
    return { sentences: [`The coach finds nothing better${merits && `: it ${merits}`}.`] };
  }
  const faults = faultsOf(position, played, advised, mode);
  const advice = advised.useHold
    ? `The coach holds; the ${kindOf(position, advised)}`
    : "The advised move";
  const sentences = [`It ${joined(faults)}.`, ...merits ? [`${advice} ${merits}.`] : []];
  return { fault: faults[0], sentences };
}

function joined(reasons: readonly string[]): string {
  return reasons.slice(0, MOST_REASONS).join(", and ");
}
