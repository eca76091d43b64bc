import type { FrameRules } from "../../engine/rules/rules.ts";

/** The time that these frames take: `4:07`, or `1:04:07`. */
export function clockTime(frames: number, { framesPerSecond }: FrameRules): string {
  return timeText(frames / framesPerSecond);
}

/** A time as a stopwatch shows it, cut off after this many decimals: `0:47.25`. */
export function timeText(time: number, decimals = 0): string {
  const units = shownUnits(time, decimals);
  const seconds = Math.floor(units / 10 ** decimals);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...rest] = parts[0] > 0 ? parts : parts.slice(1);
  const whole = [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
  if (decimals === 0) return whole;
  return `${whole}.${String(units % 10 ** decimals).padStart(decimals, "0")}`;
}

/** The seconds from `b` to `a`, as a reader would work them out from the two times on show. */
export function shownGap(a: number, b: number, decimals: number): number {
  return (shownUnits(a, decimals) - shownUnits(b, decimals)) / 10 ** decimals;
}

/** A time in units of its last decimal on show. */
function shownUnits(time: number, decimals: number): number {
  // Without the small addition, 0.29 s would show as 0.28.
  return Math.floor(time * 10 ** decimals + 1e-6);
}
