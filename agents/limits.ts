import { InputError, quote } from "../engine/errors.ts";
import { LEAST_TAP_GAP } from "../engine/frame_game.ts";
import type { Setup } from "../engine/setup.ts";
import { refuseMisplacedFields } from "../engine/where.ts";
import { DEFAULT_LIMITS, type Limits } from "./agent.ts";

/** The longest gap between presses, and the longest reaction time, in frames. */
export const MAX_TAP_GAP = 60;
export const MAX_REACTION = 600;
/** A game one line short of its cap may yet clear four. */
export const OVERSHOOT = 3;

/** The limits as a game will hold an agent to them. One out of range is an `InputError`. */
export function checkLimits(limits: Partial<Limits>): Limits {
  const checked = (key: keyof Limits, min: number, max: number): number => {
    const value = limits[key] ?? DEFAULT_LIMITS[key];
    if (typeof value === "number" && value >= min && value <= max) return value;
    throw new InputError(`${key} must be a number from ${min} to ${max}, not ${quote(value)}`);
  };
  return {
    tapGap: Math.max(Math.ceil(checked("tapGap", 0, MAX_TAP_GAP)), LEAST_TAP_GAP),
    reaction: Math.ceil(checked("reaction", 0, MAX_REACTION)),
    misdrop: checked("misdrop", 0, 1),
    maxLines: (limits.maxLines ?? null) === null ? null : checked("maxLines", 0, Infinity),
  };
}

/** Refuses a limit, or a part of the setup, that can have no effect on this game. Defaults pass. */
export function refuseMisplacedLimits(limits: Partial<Limits>, setup: Setup): void {
  refuseMisplacedFields({ ...setup, ...limits }, setup, DEFAULT_LIMITS);
}
