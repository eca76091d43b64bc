import { counted } from "../../../../engine/counted.ts";
import { isRankedByTime } from "../../../../engine/modes/registry.ts";
import { isDuel } from "../../../../engine/modes/versus.ts";
import { hasFrames } from "../../../../engine/rules/rules.ts";
import type { Line } from "../../../../render/scene.ts";
import { clockTime, timeText } from "../../../player/clock_time.ts";
import { exchangeOf } from "../../../player/review/duel.ts";
import { gradeOf, GRADES } from "../../../player/review/grades.ts";
import { habitsOf } from "../../../player/review/habits.ts";
import type { Review } from "../../../player/review/review.ts";

/** The gaps whose times are named. */
const MOST_GAPS = 3;

const RESULTS = { won: "Won", lost: "Lost", draw: "Drawn" };

/** What a review opens with: how the game went, and the habits that cost most. */
export function summaryOf(review: Review): Line[] {
  const { moves } = review;
  if (moves.length === 0) return ["No piece was placed, so there is nothing to review."];
  const count = counted(moves.length, "move", moves.length.toLocaleString("en"));
  const span = moves[0].placed > 0 ? `the last ${count}` : count;
  const habits = habitsOf(review).map(({ name, sentence }) => `${name}: ${sentence}`);
  return [
    `Accuracy ${accuracyText(review)} over ${span}. ${resultOf(review)}`,
    ...habits.length > 0 ? habits : [{ text: "No habit cost much.", mood: "good" } as const],
    ...gapsIn(review),
  ];
}

/** Such as `87%`. Only a game of none but the best moves has 100. */
export function accuracyText({ accuracy }: Review): string {
  return `${Math.floor(100 * accuracy)}%`;
}

/** Such as `best 31, good 12, blunder 1`. */
export function gradeCounts({ moves }: Review): string {
  const graded = Map.groupBy(moves, ({ cost }) => gradeOf(cost));
  return GRADES.filter((grade) => graded.has(grade))
    .map((grade) => `${grade} ${graded.get(grade)!.length}`).join(", ");
}

function resultOf(review: Review): string {
  const { record: { setup: { rules }, lines, score, duelResult }, moves, mode } = review;
  if (isDuel(mode)) {
    const { attack, risen } = exchangeOf(review);
    const result = duelResult ? RESULTS[duelResult] : "Unfinished";
    return `${result}: ${counted(attack, "row")} of attack, ${risen} taken.`;
  }
  const cleared = counted(lines, "line", lines.toLocaleString("en"));
  if (!hasFrames(rules)) return `${cleared}.`;
  if (!isRankedByTime(review.mode)) {
    return `${cleared}, ${counted(score, "point", score.toLocaleString("en"))}.`;
  }
  const seconds = moves.at(-1)!.lockFrame / rules.framesPerSecond;
  return `${cleared} in ${timeText(seconds, 2)}, at ${(moves.length / seconds).toFixed(2)} PPS.`;
}

function gapsIn({ record: { gaps = [], setup: { rules } } }: Review): Line[] {
  if (gaps.length === 0 || !hasFrames(rules)) return [];
  const times = gaps.slice(0, MOST_GAPS).map((frame) => clockTime(frame, rules));
  const more = gaps.length > MOST_GAPS ? [`${gaps.length - MOST_GAPS} more places`] : [];
  const where = new Intl.ListFormat("en-GB").format([...times, ...more]);
  return [`The recording could not be followed at ${where}. Moves there are left out.`];
}
