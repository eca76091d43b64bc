import { emptyBoardFor } from "../../engine/create.ts";
import { hasFrames, hasHold, type Rules } from "../../engine/rules/rules.ts";

/** What a player is shown under some rules, which decides the shapes of observations. */
export interface WellLayout {
  readonly width: number;
  readonly height: number;
  /** Rows above the visible ones, in which squares may lock. */
  readonly hiddenRows: number;
  readonly previews: number;
  readonly frames: boolean;
  readonly hold: boolean;
}

export function wellOf(rules: Rules): WellLayout {
  const { width, height, hiddenRows } = emptyBoardFor(rules);
  const [frames, hold] = [hasFrames(rules), hasHold(rules)];
  return { width, height, hiddenRows, previews: rules.previews, frames, hold };
}
