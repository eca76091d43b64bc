import { hasFrames, type Rules, widthOf } from "../../engine/rules/rules.ts";

/** What a player is shown under some rules, which decides the shapes of observations. */
export interface Well {
  /** Default: ten. */
  readonly width?: number;
  readonly height: number;
  readonly previews: number;
  readonly frames: boolean;
  readonly hold: boolean;
}

export function wellOf(rules: Rules): Well {
  const { height, previews } = rules;
  const frames = hasFrames(rules);
  return { width: widthOf(rules), height, previews, frames, hold: frames && rules.hold };
}
