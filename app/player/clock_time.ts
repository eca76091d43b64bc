import type { FrameRules } from "../../engine/rules/rules.ts";

/** The time that these frames take: `4:07`, or `1:04:07`. */
export function clockTime(frames: number, { framesPerSecond }: FrameRules): string {
  return timeText(frames / framesPerSecond);
}

/** A time as a stopwatch shows it, cut off after this many decimals: `0:47.25`. */
export function timeText(time: number, decimals = 0): string {
  // Without the small addition, 0.29 s would show as 0.28.
  const units = Math.floor(time * 10 ** decimals + 1e-6);
  const seconds = Math.floor(units / 10 ** decimals);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const [first, ...rest] = parts[0] > 0 ? parts : parts.slice(1);
  const whole = [first, ...rest.map((part) => String(part).padStart(2, "0"))].join(":");
  if (decimals === 0) return whole;
  return `${whole}.${String(units % 10 ** decimals).padStart(decimals, "0")}`;
}
