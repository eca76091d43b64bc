import type { Mode } from "../../../engine/modes/mode.ts";
import { kindOf } from "../../../engine/position.ts";
import { drawbackOf, type FaultKind, faultsOf, meritsOf } from "./faults.ts";
import { isLost, outcomeOf } from "./outcome.ts";
import type { GradedMove } from "./review.ts";

/** The reasons that are given for a move. */
const MOST_REASONS = 2;

/** What the advised move does instead, for when it has no merit that the played one lacks. */
const INSTEAD: Readonly<Record<FaultKind, string>> = {
  topOut: "stays alive",
  missedFeat: "makes the better clear",
  spoiltSlot: "leaves a slot for the T",
  blockedWell: "does not block it",
  newHole: "makes fewer holes",
  uncancelled: "cancels more",
  keptHole: "leaves fewer holes",
  brokenChain: "keeps back-to-back",
  burn: "saves rows for a bigger clear",
  missedSetup: "builds the slot",
  spentPiece: "saves that piece",
  buriedHole: "leaves less to dig through",
  extraWell: "leaves fewer deep gaps",
  missedClear: "clears more",
  filledWell: "keeps the well",
  nextPiece: "leaves the next piece a clean place",
  height: "keeps the stack lower",
  roughness: "leaves a flatter surface",
  wrongPiece: "leads to a better stack in the coach's search",
  planning: "leads to a better stack in the coach's search",
};

/** What the coach says of a move. */
export interface Verdict {
  /** The gravest, such as "makes a hole in column 3". The best move has none. */
  readonly fault?: string;
  readonly sentences: readonly string[];
}

/** What is wrong with a move, and why the coach's is better. */
export function verdictOn({ position, played, advised, fault }: GradedMove, mode?: Mode): Verdict {
  const merits = meritsOf(position, advised, mode);
  if (fault === undefined) {
    if (isLost(outcomeOf(position, played).after)) {
      return { sentences: ["It tops out, but the coach finds nothing better."] };
    }
    const reason = merits.length > 0 ? `: it ${joined(merits)}` : "";
    return { sentences: [`The coach finds nothing better${reason}.`] };
  }
  const shared = meritsOf(position, played, mode);
  // If the move tops out, the only reason to give is that the advised one does not.
  const own = fault.kind === "topOut" ? [] : merits.filter((merit) => !shared.includes(merit));
  const drawback = drawbackOf(position, advised);
  const reason = (joined(own) || INSTEAD[fault.kind]) + (drawback ? `, though it ${drawback}` : "");
  const piece = kindOf(position, advised);
  const advice = !advised.useHold === !played.useHold
    ? "The advised move"
    : `The coach ${advised.useHold ? "holds and" : "skips the hold and"} plays the ${piece}, which`;
  const faults = joined(faultsOf(position, played, advised, mode));
  return { fault: fault.words, sentences: [`It ${faults}.`, `${advice} ${reason}.`] };
}

function joined(reasons: readonly string[]): string {
  return reasons.slice(0, MOST_REASONS).join(", and ");
}
