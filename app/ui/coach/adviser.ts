import { type Agent, DEFAULT_LIMITS, type Limits } from "../../../agents/agent.ts";
import { coachingStart } from "../../../agents/turn.ts";
import type { Setup } from "../../../engine/setup.ts";
import type { AgentSource, OpenAgent } from "../host.ts";

/** Advice is for human hands: twelve presses a second. */
export const ADVICE_LIMITS: Limits = { ...DEFAULT_LIMITS, tapGap: 5 };

/** The chosen coach or else the best agent, loaded when it is first asked for and ready to be asked about it. */
export class Adviser {
  #loading: Promise<OpenAgent> | undefined;
  #started: Promise<Agent> | undefined;

  constructor(private readonly agents: AgentSource) {}

  agentFor(setup: Setup): Promise<Agent> {
    this.#loading ??= this.agents.load(setup.rules, this.agents.coach);
    return this.#started ??= this.#loading.then(async (agent) => {
      await agent.start?.(coachingStart(setup, ADVICE_LIMITS));
      return agent;
    }, (error) => {
      // It may load at the next try, as when a page's connection has come back.
      this.#loading = this.#started = undefined;
      throw error;
    });
  }

  /** If the agent failed to load, whoever asked for it has already reported that. */
  async close(): Promise<void> {
    await this.#loading?.then((agent) => agent.close(), () => {});
  }
}
