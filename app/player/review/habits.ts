import { counted } from "../../../engine/counted.ts";
import { isRankedByTime } from "../../../engine/modes/registry.ts";
import { sum } from "../../../engine/sum.ts";
import type { FaultKind } from "./faults.ts";
import { accuracyLostTo } from "./grades.ts";
import { fewestPieces, finesseFaultsOf, paceOf, secondsPerKey } from "./pace.ts";
import type { Review } from "./review.ts";

const MOST_HABITS = 3;
/** What costs less than this share of the accuracy, or of a race's time, is not worth a word. */
const LEAST_SHARE = 0.005;

/** Each habit of stacking, with the faults that show it and what a move with one of them did. */
const STACKING = {
  Survival: { did: "topped out without need", faults: ["topOut"] },
  Holes: { did: "made more holes than the coach's", faults: ["newHole"] },
  Digging: { did: "left a hole covered or piled on one", faults: ["keptHole", "buriedHole"] },
  "The well": { did: "blocked the well or filled it in", faults: ["blockedWell", "filledWell"] },
  "Big clears": { did: "passed up a big clear that was ready", faults: ["missedFeat"] },
  "T-spins": { did: "spoilt a slot or did not build one", faults: ["spoiltSlot", "missedSetup"] },
  Burns: { did: "made a small clear that could wait", faults: ["burn", "brokenChain"] },
  Defence: { did: "cancelled less garbage than the coach's", faults: ["uncancelled"] },
  Hold: { did: "played the wrong piece of the two to hand", faults: ["spentPiece", "wrongPiece"] },
  "Deep gaps": { did: "left an extra gap that only an I fills", faults: ["extraWell"] },
  Clearing: { did: "passed up lines that could be cleared", faults: ["missedClear"] },
  "Next piece": { did: "left the next piece no clean place", faults: ["nextPiece"] },
  Surface: { did: "left a rougher or higher stack than needed", faults: ["height", "roughness"] },
} satisfies Record<string, { did: string; faults: FaultKind[] }>;

/** Something that a player did again and again, and what it cost. */
export interface Habit {
  readonly name: string;
  /** It follows the name and a colon. */
  readonly sentence: string;
  /** The share of the accuracy that it cost or, for a habit of speed, of the time. */
  readonly share: number;
}

/** The habits that cost most. In a race, those that cost time come first. */
export function habitsOf(review: Review): Habit[] {
  if (review.moves.length === 0) return [];
  const costliest = (habits: Habit[]): Habit[] =>
    habits.filter(({ share }) => share >= LEAST_SHARE).sort((a, b) => b.share - a.share);
  const ofSpeed = isRankedByTime(review.mode) ? costliest(speedHabits(review)) : [];
  return [...ofSpeed, ...costliest(stackingHabits(review))].slice(0, MOST_HABITS);
}

/**
 * Each move counts only toward its gravest fault. Faults of the kind `planning` are left out, since
 * a player cannot practise them.
 */
function stackingHabits({ moves }: Review): Habit[] {
  return Object.entries(STACKING).map(([name, { did, faults }]) => {
    const costs = moves.filter(({ fault }) => faults.some((kind) => kind === fault?.kind))
      .map(({ cost }) => cost);
    const share = accuracyLostTo(costs, moves.length);
    const points = counted(Math.round(100 * share), "point");
    const sentence = `${counted(costs.length, "move")} ${did}, which cost ${points} of accuracy.`;
    return { name, sentence, share };
  });
}

function speedHabits(review: Review): Habit[] {
  const { total, usual, slow, lostToSlow } = paceOf(review);
  const habit = (name: string, what: string, seconds: number): Habit => ({
    name,
    sentence: `${what}, which cost about ${seconds.toFixed(1)} s.`,
    share: seconds / total,
  });
  const faulty = finesseFaultsOf(review);
  const faults = sum(faulty.map(({ finesseFaults }) => finesseFaults!));
  const placed = review.moves.length;
  const fewest = fewestPieces(review) ?? placed;
  return [
    habit(
      "Pauses",
      `${counted(slow.length, "piece")} took far longer than your usual ${usual.toFixed(2)} s`,
      lostToSlow,
    ),
    habit(
      "Finesse",
      `${counted(faulty.length, "piece")} took ${counted(faults, "key")} more than needed`,
      faults * secondsPerKey(review),
    ),
    habit(
      "Leftovers",
      `you placed ${placed} pieces where ${fewest} fill the lines`,
      (placed - fewest) * usual,
    ),
  ];
}
