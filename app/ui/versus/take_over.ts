import { BUILT_IN_AGENTS } from "../../../agents/registry.ts";
import { piecesPerSecond } from "../../../engine/figures/speed.ts";
import type { Match } from "../../../engine/match.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import { LADDER } from "../../player/ladder.ts";
import type { Settings } from "../../player/settings.ts";
import type { AgentTerms } from "../seats/agent.ts";
import { agentOn, limitsAt, PPS } from "./plan.ts";

/** The built-in agents that can play these rules. */
export function agentsFor(rules: Rules): string[] {
  return Object.keys(BUILT_IN_AGENTS)
    .filter((name) => BUILT_IN_AGENTS[name].family.scope?.has(rules) ?? true);
}

/** The agent that the settings name, if it can play these rules. Otherwise the best one should. */
export function usualAgent({ agent }: Pick<Settings, "agent">, rules: Rules): string | undefined {
  return agentsFor(rules).find((name) => name === agent);
}

/**
 * Who plays the second seat when a replay is taken over: the same rung or built-in agent, or else
 * the best agent, at the recorded pace. A replay is data, so a name in it never starts a program.
 */
export function standInFor({ players, seats, setup }: Match): AgentTerms {
  const rung = LADDER.find(({ name }) => name === players?.[1]);
  if (rung) return agentOn(rung);
  const recorded = piecesPerSecond.value(seats[1].game, undefined) || PPS.againstPerson;
  const pps = Math.min(Math.max(recorded, PPS.min), PPS.max);
  const agent = agentsFor(setup.rules).find((name) => name === players?.[1]);
  return { agent, pps, limits: limitsAt(pps) };
}
