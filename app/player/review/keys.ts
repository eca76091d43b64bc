import type { FinesseKey } from "../../../engine/figures/finesse.ts";

const WORDS: Readonly<Record<FinesseKey, string>> = {
  left: "left",
  right: "right",
  dasLeft: "DAS left",
  dasRight: "DAS right",
  clockwise: "rotate right",
  counterClockwise: "rotate left",
  halfTurn: "180",
};

const BRIEF_WORDS: typeof WORDS = { ...WORDS, clockwise: "CW", counterClockwise: "CCW" };

/** A piece's keys in players' words, such as `DAS left, rotate right` or `left x3`. */
export function keysText(keys: readonly FinesseKey[], { brief = false } = {}): string {
  const names = brief ? BRIEF_WORDS : WORDS;
  const runs: { key: FinesseKey; times: number }[] = [];
  for (const key of keys) {
    const last = runs.at(-1);
    if (last?.key === key) last.times++;
    else runs.push({ key, times: 1 });
  }
  const words = runs.map(({ key, times }) => times > 1 ? `${names[key]} x${times}` : names[key]);
  return words.join(", ") || "only the drop";
}
