import { InputError, quote } from "../engine/errors.ts";
import type { Rules } from "../engine/rules/rules.ts";
import { amongAgents, refuseMisplaced } from "../engine/where.ts";
import type { Agent, AgentOptions } from "./agent.ts";
import type { Family } from "./family.ts";
import type { Model } from "./learn/weights_file.ts";
import { linear } from "./linear/family.ts";
import { checkLookahead, parseLookahead } from "./linear/name.ts";
import { BUILT_IN_AGENTS, FAMILIES } from "./registry.ts";

/** Where an effort applies. */
export const SEARCHERS = amongAgents<{ readonly name: string; readonly family?: Family }>(
  "agents that search",
  ({ family }) => family?.efforts !== undefined,
);

/** A new built-in agent, by its name in `stackwell agents`, or as `NAME+N`. */
export async function builtInAgent(name: string, options: AgentOptions = {}): Promise<Agent> {
  const { base, lookahead } = parseLookahead(name);
  if (!Object.hasOwn(BUILT_IN_AGENTS, base)) {
    const names = Object.keys(BUILT_IN_AGENTS).join(", ");
    throw new InputError(`unknown agent ${quote(name)}; allowed: ${names}`);
  }
  const { weights, load, family } = BUILT_IN_AGENTS[base];
  checkLookahead(base, lookahead, weights !== undefined);
  if (options.effort !== undefined) {
    const effort = { name: "effort", value: options.effort, where: [SEARCHERS] };
    refuseMisplaced([effort], { players: [{ name, family }] });
  }
  return await load({ ...options, lookahead: lookahead || options.lookahead });
}

/** The name of the built-in agent that plays, or coaches, when the user names none. */
export function defaultAgentFor(rules: Rules): string {
  return FAMILIES.flatMap((family) => family.defaultFor?.(rules) ?? []).at(-1)!;
}

/** The family that plays by a weights file's model. */
export function familyOf(model: Model): Family {
  return "kind" in model ? FAMILIES.find(({ kind }) => kind === model.kind)! : linear;
}
