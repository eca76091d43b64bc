import { quote } from "../engine/errors.ts";
import type { Placement } from "../engine/placement.ts";
import { type Agent, AgentError, type BatchAgent, type Turn } from "./agent.ts";

/** Whether an agent has `chooseAll`, which is then asked in place of any `choose`. */
export function isBatchAgent(agent: Agent | BatchAgent): agent is BatchAgent {
  return typeof (agent as Partial<BatchAgent>)?.chooseAll === "function";
}

/** The agent's answers to some turns. It has failed unless there is one for each. */
export async function answersOf(
  agent: BatchAgent,
  turns: readonly Turn[],
): Promise<readonly Placement[]> {
  const count = turns.length;
  const answers = await agent.chooseAll(turns);
  if (Array.isArray(answers) && answers.length === count) return answers;
  const given = Array.isArray(answers) ? `${answers.length} answers` : quote(answers);
  throw new AgentError(`chooseAll must give a list of ${count}, one for each turn, not ${given}`);
}

/** Any agent as one that is asked a turn at a time. */
export function oneByOne(agent: Agent | BatchAgent): Agent {
  if (!isBatchAgent(agent)) return agent;
  return {
    name: agent.name,
    stateless: true,
    choose: async (turn) => (await answersOf(agent, [turn]))[0],
    start: agent.start?.bind(agent),
    rate: agent.rate?.bind(agent),
    explain: agent.explain?.bind(agent),
    end: agent.end?.bind(agent),
  };
}
