import { checkWhole, InputError, quote } from "../../engine/errors.ts";
import { isDuel } from "../../engine/modes/versus.ts";
import { checkSetup } from "../../engine/rules/options.ts";
import { hasAttack, hasFrames } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { refuseMisplaced, type Where } from "../../engine/where.ts";
import type { Limits } from "../agent.ts";
import { checkLimits, refuseMisplacedLimits } from "../limits.ts";
import { PLACEMENT_KINDS, type PlacementKind } from "./actions.ts";
import { type Observation, OBSERVATIONS, type Reward, REWARDS, type Showing } from "./arrays.ts";
import type { Opponent } from "./duels.ts";

/** The most games that one environment steps at once. */
export const MAX_SIZE = 16_384;

/** The allowed values of the options that are names. */
export const CHOICES = {
  actions: ["placements", "buttons"],
  observation: OBSERVATIONS,
  placements: PLACEMENT_KINDS,
  reward: REWARDS,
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
  /**
   * Under frame rules the actions are `all` of a turn's placements, in their order (the default).
   * With `drops`, an action always means the same hold, orientation and column.
   */
  readonly placements?: PlacementKind;
  /** Whether the arrays also say what each action would do. Default false. */
  readonly details?: boolean;
  /** What a step earns. Default: the `lines` that it clears; in a duel, 1 for a `win`, -1 for a loss. */
  readonly reward?: Reward;
  /** Whether an illegal placement is an `InputError` (the default), or ends its episode. */
  readonly illegal?: "raise" | "end";
  /**
   * In the mode `versus`: an agent for each game, which takes the seat that is not the setup's.
   * With `self`, games 2k and 2k + 1 fight each other.
   */
  readonly opponent?: "self" | readonly Opponent[];
  /** For placements under frame rules: the least number of frames between presses. Default 3. */
  readonly tapGap?: number;
  /** The lines, or the steps, at which an episode is truncated. Default: none. */
  readonly maxLines?: number | null;
  readonly maxSteps?: number | null;
}

/** The options with their defaults. */
export interface CheckedOptions
  extends Showing, Required<Pick<EnvironmentOptions, "size" | "illegal" | "maxSteps">> {
  readonly opponent: EnvironmentOptions["opponent"];
  readonly limits: Limits;
}

/** Fills in the defaults. Whatever an environment cannot play is an `InputError`. */
export function checkOptions(setup: Setup, options: EnvironmentOptions): CheckedOptions {
  checkSetup(setup);
  const { size = 1, illegal = "raise", maxSteps = null, opponent } = options;
  const showing = checkShowing(options, isDuel(setup.mode));
  const { actions, reward } = showing;
  checkChoice("illegal", illegal);
  checkWhole("size", size, 1, MAX_SIZE);
  if (maxSteps !== null) checkWhole("maxSteps", maxSteps, 1, Number.MAX_SAFE_INTEGER);
  const { rules } = setup;
  if (actions === "buttons" && !hasFrames(rules)) {
    throw new InputError(`buttons need rules with frames, such as nes, not ${rules.name}`);
  }
  if (reward === "attack" && !hasAttack(rules)) {
    throw new InputError(`the reward "attack" needs rules like modern, not ${rules.name}`);
  }
  if (showing.isDuel) checkDuel(setup, size, options);
  else if (opponent !== undefined) throw new InputError('an opponent needs the mode "versus"');
  else if (reward === "win") throw new InputError('the reward "win" is for duels');
  refuseMisplacedLimits(options, setup);
  const given = (["tapGap", "placements", "details"] as const)
    .filter((name) => options[name] !== undefined && options[name] !== false);
  refuseMisplaced(given.map((name) => ({ name, value: options[name], where: [BY_PLACEMENTS] })), {
    actions,
  });
  return { ...showing, size, illegal, maxSteps, opponent, limits: checkLimits(options) };
}

/** The options that decide what is shown, checked and with their defaults. */
export function checkShowing(options: EnvironmentOptions, isDuel: boolean): Showing {
  const { actions = "placements", placements = "all", details = false } = options;
  const { observation = actions === "buttons" ? "board" : "features" } = options;
  const { reward = isDuel ? "win" : "lines" } = options;
  const named = { actions, observation, placements, reward };
  for (const [key, value] of Object.entries(named)) checkChoice(key as keyof typeof named, value);
  if (typeof details !== "boolean") {
    throw new InputError(`details must be true or false, not ${quote(details)}`);
  }
  if (actions === "buttons" && observation !== "board") {
    throw new InputError(`buttons allow only the observation "board", not ${quote(observation)}`);
  }
  return { ...named, details, isDuel };
}

function checkChoice(key: keyof typeof CHOICES, value: unknown): void {
  if (CHOICES[key].some((name) => name === value)) return;
  throw new InputError(`${key} ${quote(value)} is unknown; allowed: ${CHOICES[key].join(", ")}`);
}

function checkDuel({ seat }: Setup, size: number, { actions, opponent }: EnvironmentOptions): void {
  if (actions === "buttons") throw new InputError("a duel is played by placements, not by buttons");
  if (opponent === undefined) throw new InputError("a duel needs an opponent");
  checkWhole("seat", seat ?? 0, 0, 1);
  if (opponent !== "self") {
    if (Array.isArray(opponent) && opponent.length === size) return;
    throw new InputError(`opponent must be "self", or list an agent for each of the ${size} games`);
  }
  if (seat !== undefined) {
    throw new InputError('the opponent "self" has both seats: leave seat out');
  }
  if (size % 2 === 0) return;
  throw new InputError(
    `the opponent "self" pairs up the games of a vector, so it needs an even number, not ${size}`,
  );
}
