import * as v from "valibot";
import { InputError, quote } from "../../engine/errors.ts";
import { FRAME_MS, HANDLING_RANGES } from "../player/settings.ts";
import { parsedBy } from "./parsed_by.ts";

type Range = { readonly min: number; readonly max: number };

/** Other games call an instant soft drop infinite. YAML reads `.inf` as `Infinity`. */
const INSTANT = ["instant", "inf", "infinite", "infinity", "∞"];

/** The names that players know the handling settings by. */
export const HANDLING_ALIASES = {
  shiftDelay: "das",
  shiftRepeat: "arr",
  softDropFactor: "sdf",
} as const;

/** The schema of each handling setting. */
export const HANDLING = {
  shiftDelay: written((text) => parseFrames(text, HANDLING_RANGES.shiftDelay)),
  shiftRepeat: written((text) => parseFrames(text, HANDLING_RANGES.shiftRepeat)),
  softDropFactor: written((text) => parseFactor(text, HANDLING_RANGES.softDropFactor)),
};

function written<T>(parse: (text: string) => T): v.GenericSchema<unknown, T | null> {
  return v.nullable(v.pipe(v.string("must be a single value, such as 8"), parsedBy(parse)));
}

/** Reads `8`, `8f`, `8 frames` or `133ms`. Milliseconds go to the nearest frame. */
function parseFrames(text: string, range: Range): number {
  const [, count, ms] = /^(?:(\d+)(?:\.0+)?\s*(?:f|frames?)?|(\d*\.?\d+)\s*ms)$/i.exec(text) ?? [];
  const frames = count === undefined ? Math.round(Number(ms) / FRAME_MS) : Number(count);
  if (frames >= range.min && frames <= range.max) return frames;
  const [least, most] = [range.min, range.max].map((frames) => Math.round(frames * FRAME_MS));
  throw new InputError(
    `${quote(text)} must be ${range.min} to ${range.max} whole frames, or ${least}ms to ${most}ms`,
  );
}

/** Reads `20`, `20x` or `instant`, but not `1.000`, which may be a thousand. */
function parseFactor(text: string, { min, max }: Range): number | "instant" {
  if (INSTANT.includes(text.toLowerCase())) return "instant";
  const factor = Number(/^(\d+)(?:\.00?)?\s*[x×]?$/i.exec(text)?.[1]);
  if (factor >= min && factor <= max) return factor;
  throw new InputError(`${quote(text)} must be a whole number from ${min} to ${max}, or instant`);
}
