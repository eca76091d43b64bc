import type { Scope } from "../../agents/agent.ts";
import type { Model } from "../../agents/learn/weights_file.ts";
import type { Family } from "../../agents/family.ts";
import { amongAgents, type GameFacts, type GivenOption, type Where } from "../../engine/where.ts";

/** An agent, as far as a game's options depend on it. A user's code has no family. */
export interface AgentFacts {
  readonly name: string;
  readonly family?: Family;
  /** Its weights, if they come from a file. */
  readonly model?: Model;
  readonly lookahead: number;
  /** Whether it weighs the features of a user's module. */
  readonly hasOwnFeatures?: boolean;
  /** For a `tbp:` bot: the rules that its protocol knows. */
  readonly botScope?: Scope;
}

/**
 * What is known of a command when its options are judged. That happens twice: once they are parsed,
 * and again when the game and its agents are known.
 */
export interface Facts extends GameFacts {
  /** The value of each option that was given, by its flag. */
  readonly flags: ReadonlyMap<string, unknown>;
  readonly operands?: readonly string[];
  readonly players?: readonly AgentFacts[];
}

/** The part of an option that says where it applies. */
export interface Placed {
  readonly flag: string;
  readonly fallback: unknown;
  /** It is refused unless all of these hold. Default: it applies everywhere. */
  readonly where?: readonly Where<Facts>[];
}

/** The option, refused outside these places. */
export function only<O extends Placed>(option: O, ...where: readonly Where<Facts>[]): O {
  return { ...option, where: [...where, ...option.where ?? []] };
}

/** The options, each refused outside these places. */
export function onlyAll<O extends Record<string, Placed>>(
  options: O,
  ...where: readonly Where<Facts>[]
): O {
  const entries = Object.entries(options).map(([key, option]) => [key, only(option, ...where)]);
  return Object.fromEntries(entries);
}

/** Wherever none of these flags is given. */
export function notWith(others: readonly string[], place: string): Where<Facts> {
  return { place, obstacle: ({ flags }) => others.find((flag) => flags.has(flag)) };
}

/** Wherever one of these flags is given. */
export function onlyWith(others: readonly string[], place: string): Where<Facts> {
  return { place, obstacle: ({ flags }) => !others.some((flag) => flags.has(flag)) };
}

/** Wherever one of the agents has a use for the option. */
export const forAgents = amongAgents<AgentFacts>;

/** The options that have a value from the user, and the facts that follow from them alone. */
export function givenOptions(
  options: Readonly<Record<string, Placed>>,
  values: Readonly<Record<string, unknown>>,
): Pick<Facts, "flags"> & { readonly given: (GivenOption<Facts> & { readonly key: string })[] } {
  const given = Object.entries(options).flatMap(([key, { flag, fallback, where = [] }]) => {
    const value = values[key];
    const isEmptyList = Array.isArray(value) && value.length === 0;
    if (value === undefined || value === fallback || isEmptyList) return [];
    return [{ key, name: flag.split(" ")[0], value, where }];
  });
  return { given, flags: new Map(given.map(({ name, value }) => [name, value])) };
}
