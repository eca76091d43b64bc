import type { Values } from "../cli/command.ts";
import type { AgentFacts } from "../cli/where.ts";
import { text } from "../cli/options.ts";
import { TIME_OPTIONS } from "../plugins/time_options.ts";
import { LocalAgents } from "./agents.ts";

/** The options that choose a player's coach. */
export const COACH_OPTIONS = {
  agent: text("--agent <agent>", "the coach: any agent, as in watch (default: the best)"),
  ...TIME_OPTIONS,
};

type CoachValues = Values<typeof COACH_OPTIONS>;

/** The chosen coach, if any, for the game's options to be checked against. */
export async function coachPlayers({ agent }: CoachValues): Promise<AgentFacts[]> {
  if (agent === undefined) return [];
  const { agentFactsOf, findAgent } = await import("../plugins/spec.ts");
  return [await agentFactsOf(await findAgent(agent))];
}

/** The agents of a game with this coach, which is loaded only when it is first asked. */
export function agentsWithCoach({ agent, moveTimeout, think }: CoachValues): LocalAgents {
  return new LocalAgents({ moveTimeoutMs: moveTimeout, thinkMs: think }, agent);
}
