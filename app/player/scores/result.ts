import { counted } from "../../../engine/counted.ts";
import { shownGap, timeText } from "../clock_time.ts";
import type { SavedScore } from "../store.ts";
import { isByTime } from "./score_list.ts";

type Result = Pick<SavedScore, "list" | "score" | "seconds">;

/** What a game is ranked by: its time in seconds, or its score. */
export function resultOf({ list, score, seconds }: Result): number {
  return isByTime(list) ? seconds ?? NaN : score;
}

/** That result as lists show it. */
export function resultText(game: Result): string {
  return isByTime(game.list) ? timeText(resultOf(game), 2) : String(game.score);
}

/** How a result compares with the best before it. An earlier save is not this result. */
export function gapText(game: Result & Partial<SavedScore>, best: Result): string | undefined {
  if (game.isEarlierSave) return undefined;
  const byTime = isByTime(game.list);
  const gap = byTime ? shownGap(resultOf(game), resultOf(best), 2) : game.score - best.score;
  if (gap === 0) return "Level with your best.";
  const size = Math.abs(gap);
  const amount = byTime ? `${size.toFixed(2)} s` : counted(size, "point");
  if (gap < 0 !== byTime) return `${amount} behind your best.`;
  // Another window may have set a higher best since this game began.
  return (game.rank ?? 1) === 1 ? `A new best, by ${amount}!` : undefined;
}
