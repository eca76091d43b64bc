import { checkWhole, InputError, quote } from "../../engine/errors.ts";
import { isDuel } from "../../engine/modes/versus.ts";
import { checkSetup } from "../../engine/rules/options.ts";
import { hasFrames } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { refuseMisplaced, type Where } from "../../engine/where.ts";
import type { Limits } from "../agent.ts";
import { checkLimits, refuseMisplacedLimits } from "../limits.ts";
import { type Observation, OBSERVATIONS } from "./arrays.ts";

/** The most games that one environment steps at once. */
export const MAX_SIZE = 16_384;

/** The allowed values of the options that are names. The first is the default. */
export const CHOICES = {
  actions: ["placements", "buttons"],
  observation: OBSERVATIONS,
  reward: ["lines", "score"],
  illegal: ["raise", "end"],
} as const;

/** Where the options apply that mean nothing to a policy that presses buttons. */
export const BY_PLACEMENTS: Where<{ readonly actions?: unknown }> = {
  place: "placements",
  obstacle: ({ actions }) => actions === "buttons" && actions,
};

/** How an `Environment` plays its games and shows them. */
export interface EnvironmentOptions {
  /** How many games are stepped at once. Default 1. */
  readonly size?: number;
  /** Whether an action is a placement (the default), or the buttons held for a frame. */
  readonly actions?: "placements" | "buttons";
  /** Default: `features`. Buttons allow only `board`. */
  readonly observation?: Observation;
  /** What a step earns: the lines that it clears (the default), or its points. */
  readonly reward?: "lines" | "score";
  /** Whether an illegal placement is an `InputError` (the default), or ends its episode. */
  readonly illegal?: "raise" | "end";
  /** For placements under frame rules: the least number of frames between presses. Default 3. */
  readonly tapGap?: number;
  /** The lines, or the steps, at which an episode is truncated. Default: none. */
  readonly maxLines?: number | null;
  readonly maxSteps?: number | null;
}

/** The options with their defaults. */
export type CheckedOptions =
  & Required<Omit<EnvironmentOptions, keyof Limits>>
  & { readonly limits: Limits };

/** Fills in the defaults. Whatever an environment cannot play is an `InputError`. */
export function checkOptions(setup: Setup, options: EnvironmentOptions): CheckedOptions {
  checkSetup(setup);
  if (isDuel(setup.mode)) throw new InputError("an environment plays solo games, not duels");
  const { size = 1, actions = "placements", reward = "lines", illegal = "raise" } = options;
  const { observation = actions === "buttons" ? "board" : "features", maxSteps = null } = options;
  const checked = { size, actions, observation, reward, illegal, maxSteps };
  for (const [key, allowed] of Object.entries(CHOICES)) {
    const value = checked[key as keyof typeof CHOICES];
    if (allowed.some((name) => name === value)) continue;
    throw new InputError(`${key} ${quote(value)} is unknown; allowed: ${allowed.join(", ")}`);
  }
  checkWhole("size", size, 1, MAX_SIZE);
  if (maxSteps !== null) checkWhole("maxSteps", maxSteps, 1, Number.MAX_SAFE_INTEGER);
  if (actions === "buttons" && !hasFrames(setup.rules)) {
    throw new InputError(`buttons need rules with frames, such as nes, not ${setup.rules.name}`);
  }
  if (actions === "buttons" && observation !== "board") {
    throw new InputError(`buttons allow only the observation "board", not ${quote(observation)}`);
  }
  refuseMisplacedLimits(options, setup);
  const given = (["tapGap", "illegal"] as const).filter((name) => options[name] !== undefined);
  refuseMisplaced(given.map((name) => ({ name, value: options[name], where: [BY_PLACEMENTS] })), {
    actions,
  });
  return { ...checked, limits: checkLimits(options) };
}
