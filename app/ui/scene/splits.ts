import { counted } from "../../../engine/counted.ts";
import type { Mood, ShownFigure } from "../../../render/scene.ts";
import { shownGap, timeText } from "../../player/clock_time.ts";
import type { Splits } from "../../player/splits.ts";
import { NO_VALUE } from "./figures.ts";

/** The splits on show at once: all of a 40-line sprint's. */
export const SHOWN_SPLITS = 4;

/** A game's splits, each with its gap to those of the best game. */
export function splitFigures(own: Splits, best?: Splits): ShownFigure[] {
  return own.marks(SHOWN_SPLITS).map((count) => {
    const gap = best && gapAt(count, own, best);
    const value = gap ? `${splitText(own, count)} ${gap.text}` : splitText(own, count);
    return { label: counted(count, own.unit), value, mood: gap?.mood };
  });
}

/** The time or the score at a split. */
export function splitText(splits: Splits, count: number): string {
  const result = splits.at(count);
  if (result === undefined) return NO_VALUE;
  return splits.isByTime ? timeText(result, 2) : String(result);
}

/** By how much one game's split differs from another's, with its sign, once both have reached it. */
export function gapAt(
  count: number,
  own: Splits,
  other: Splits,
): { text: string; mood?: Mood } | undefined {
  const [result, theirs] = [own.at(count), other.at(count)];
  if (result === undefined || theirs === undefined) return undefined;
  const decimals = own.isByTime ? 2 : 0;
  const gap = shownGap(result, theirs, decimals);
  const text = `${gap < 0 ? "-" : "+"}${Math.abs(gap).toFixed(decimals)}`;
  return { text, mood: gap === 0 ? undefined : gap < 0 === own.isByTime ? "good" : "bad" };
}
