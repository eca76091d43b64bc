import { counted as withNoun } from "../../engine/counted.ts";

// Written out, since `Intl.NumberFormat` takes longer to load than a short run takes to play.

/** A whole number with its thousands set apart. */
export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A count with its noun: `1 game`, `2,000 games`. */
export function wholeCount(count: number, noun: string): string {
  return withNoun(count, noun, whole(count));
}

/**
 * A measured value in at most nine characters and a sign: `0.071`, `114.7`, `3,938`, `51.2M`. A
 * larger `beside`, such as the other end of an interval, reduces the decimals to match its own.
 */
export function measured(value: number, beside = 0): string {
  return Number.isInteger(value) && Math.abs(value) < 1000 ? whole(value) : average(value, beside);
}

/** As `measured`, but a value that happens to be whole keeps its decimals, so that a column aligns. */
export function average(value: number, beside = 0): string {
  if (Math.abs(value) >= 1e10) return `${whole(value / 1e9)}G`;
  if (Math.abs(value) >= 9_999_999.5) return `${(value / 1e6).toFixed(1)}M`;
  const size = Math.max(Math.abs(value), Math.abs(beside));
  if (size >= 999.95 || value === 0) return whole(value);
  return value.toFixed(size >= 10 ? 1 : size >= 1 ? 2 : 3);
}

/** A figure that shows its sign. */
export function signed(value: number, beside = 0): string {
  return `${value > 0 ? "+" : ""}${measured(value, beside)}`;
}

/** A share in per cent. Only none and all of something read `0%` and `100%`. */
export function percent(share: number): string {
  if (share === 0 || share === 1) return `${share * 100}%`;
  if (share < 0.001) return "<0.1%";
  return share > 0.999 ? ">99.9%" : `${(share * 100).toFixed(1)}%`;
}

/** A time in the unit that suits it. */
export function duration(seconds: number): string {
  if (seconds >= 5400) return `${(seconds / 3600).toFixed(1)} h`;
  if (seconds >= 120) return `${Math.round(seconds / 60)} min`;
  const [scale, unit] = seconds >= 0.1 ? [1, "s"] : seconds >= 1e-3 ? [1e3, "ms"] : [1e6, "µs"];
  return `${Number((seconds * scale).toPrecision(seconds * scale < 10 ? 2 : 3))} ${unit}`;
}

/** A size in the unit that suits it, in steps of 1,000. */
export function fileSize(bytes: number): string {
  const units = ["bytes", "kB", "MB", "GB", "TB"];
  const rounded = Number(bytes.toPrecision(2));
  const step = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), units.length - 1);
  return `${rounded / 1000 ** step} ${units[step]}`;
}
