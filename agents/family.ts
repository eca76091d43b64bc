import { InputError, quote } from "../engine/errors.ts";
import { hasFrames, type Rules } from "../engine/rules/rules.ts";
import type { AgentOptions, BuiltInAgent, Scope } from "./agent.ts";
import type { Method } from "./learn/learner.ts";
import type { Model } from "./learn/weights_file.ts";
import type { Weights } from "./linear/evaluator.ts";

/**
 * All that the commands know of agents that share their code. Every command loads every
 * descriptor, so a descriptor imports its code and its weights only when they are wanted.
 */
export interface Family<M extends Model | undefined = Model | undefined> {
  /** Its built-in agents, by name. */
  readonly agents: Readonly<Record<string, Member<M>>>;
  /** The `kind` of its weights files, if they hold tables. */
  readonly kind?: string;
  /** The rules that it plays. Default: all. */
  readonly scope?: Scope;
  /** If it searches: its greatest effort, and that of a review where the usual one is too slow. */
  readonly efforts?: { readonly max: number; readonly review?: number };
  /** The ways in which `train` learns its weights, by name. */
  readonly methods?: Readonly<Record<string, Method>>;
  /** The name of its agent that should play these rules when the user names none. */
  defaultFor?(rules: Rules): string | undefined;
  /** A default line cap, where its games would take too long under the usual one. */
  cap?(rules: Rules, lookahead: number): number | undefined;
  /**
   * To be raised when its agents play other moves under these rules with the same weights, so that
   * no run mixes the old games with new ones. Default 0.
   */
  revision?(rules: Rules, model?: M): number;
  create(name: string, model: M, options: AgentOptions): BuiltInAgent | Promise<BuiltInAgent>;
}

/** A family's built-in agent. */
export interface Member<M = Model | undefined> {
  readonly summary: string;
  /** Where it was published. */
  readonly source?: string;
  /** A linear agent's weights. Such an agent can look ahead, as `NAME+N`. */
  readonly weights?: Weights;
  /** How many pieces it always looks ahead. */
  readonly lookahead?: number;
  /** Its weights. A run's fingerprint covers them. */
  model(): M | Promise<M>;
}

/** The line caps that let a run end without `--max-lines`. */
export const DEFAULT_CAPS = { frames: 230, foresight: 10_000, roomy: 100_000 } as const;

/** The tallest board on which the papers' agents lose soon enough to play games by the thousand. */
export const TALLEST_UNCAPPED = 14;

/** The least line cap that the rules or one of a run's agents call for, up to `greatest`. */
export function defaultCap(
  rules: Rules,
  agents: readonly { readonly family?: Family; readonly lookahead: number }[] = [],
  greatest = Infinity,
): number | null {
  const cap = Math.min(
    greatest,
    hasFrames(rules) ? DEFAULT_CAPS.frames : Infinity,
    rules.previews > 0 ? DEFAULT_CAPS.foresight : Infinity,
    isEasierThan(TALLEST_UNCAPPED, rules) ? DEFAULT_CAPS.roomy : Infinity,
    ...agents.map(({ family, lookahead }) => family?.cap?.(rules, lookahead) ?? Infinity),
  );
  return cap < Infinity ? cap : null;
}

/** Whether games may last longer under these rules than on `height` rows with uniform pieces. */
export function isEasierThan(height: number, rules: Rules): boolean {
  return rules.height > height || rules.randomizer !== "uniform" || "pieces" in rules;
}

/** Throws an `InputError` if the rules are out of scope. `what` starts it, as in "ace cannot play". */
export function checkScope(scope: Scope | undefined, rules: Rules, what: string): void {
  if (scope === undefined || scope.has(rules)) return;
  throw new InputError(`${what} ${quote(rules.name)}: it needs ${scope.needs}`);
}

/**
 * Agents are created one after another. Deno may resolve a second `import()` of a module before its
 * top-level `await` is done, and the linear agents load their kernel by one.
 */
let lastCreated: Promise<unknown> = Promise.resolve();

/** An agent of a family. It refuses an effort, and later rules, that the family does not have. */
export async function createAgent(
  family: Family,
  name: string,
  model: Model | undefined,
  options: AgentOptions = {},
): Promise<BuiltInAgent> {
  const effort = checkEffort(family, name, options.effort);
  const created = lastCreated.then(() => family.create(name, model, { ...options, effort }));
  lastCreated = created.catch(() => {});
  const agent = await created;
  if (family.scope === undefined) return agent;
  const start = agent.start?.bind(agent);
  agent.start = (game) => {
    checkScope(family.scope, game.rules, `${name} cannot play`);
    return start?.(game);
  };
  return agent;
}

/** The effort that the family's agent is to use. One out of its range is an `InputError`. */
export function checkEffort(
  family: Family | undefined,
  name: string,
  effort?: number,
): number | undefined {
  if (family?.efforts === undefined || effort === undefined) return undefined;
  const { max } = family.efforts;
  if (Number.isInteger(effort) && effort >= 0 && effort <= max) return effort;
  throw new InputError(`${name}'s effort must be from 0 to ${max}, not ${quote(effort)}`);
}
