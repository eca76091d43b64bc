import type { Looks } from "../frontend.ts";
import type { ColorDepth } from "./ansi.ts";

/** Reads an environment variable. */
export type ReadVariable = (name: string) => string | undefined;

/** The colours to use: those asked for, or else those that the terminal announces. */
export function colorDepth(wanted: Looks["colors"], env: ReadVariable): ColorDepth {
  if (wanted !== "auto") return wanted;
  if (env("NO_COLOR")) return "none";
  // Windows Terminal sets neither of the usual variables.
  if (/^(truecolor|24bit)$/i.test(env("COLORTERM") ?? "")) return "truecolor";
  if (env("WT_SESSION") && !env("TERM")) return "truecolor";
  return env("TERM")?.includes("256color") ? "256" : "16";
}

/** Whether to keep to ASCII: on request, or under a locale that is not UTF-8. */
export function needsAscii(wanted: Looks["glyphs"], env: ReadVariable): boolean {
  if (wanted !== "auto") return wanted === "ascii";
  const locale = env("LC_ALL") || env("LC_CTYPE") || env("LANG");
  return Boolean(locale) && !/utf-?8/i.test(locale!);
}
