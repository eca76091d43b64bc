import { AgentError } from "../../../agents/agent.ts";
import { InputError } from "../../../engine/errors.ts";
import { loadAgent, type LoadedAgent, type LoadOptions } from "../../plugins/load.ts";
import { withoutLog } from "../../plugins/options.ts";
import { paced } from "./paced.ts";
import type { BenchPlan } from "../plan.ts";
import type { Specs } from "../entrants/planned_agents.ts";
import { MOST_LOADED } from "../schedule.ts";

/** The agents that one worker has loaded. The longest unused one makes room for a new one. */
export class Roster {
  /** In the order of their last use. */
  readonly #loaded = new Map<number, LoadedAgent>();

  constructor(
    private readonly plan: BenchPlan,
    private readonly specs: Specs,
    private readonly options: LoadOptions,
  ) {}

  /** An agent that no longer loads, as it did when the run was planned, fails its next move. */
  async get(agent: number): Promise<LoadedAgent> {
    try {
      const player = this.#loaded.get(agent) ?? await this.#load(agent);
      this.#loaded.delete(agent);
      this.#loaded.set(agent, player);
      return player;
    } catch (error) {
      return { name: "", choose: () => blameAgent(error), close: () => Promise.resolve() };
    }
  }

  async close(): Promise<void> {
    await Promise.all([...this.#loaded.values()].map((player) => player.close()));
  }

  async #load(agent: number): Promise<LoadedAgent> {
    if (this.#loaded.size === MOST_LOADED) {
      const [[oldest, player]] = this.#loaded;
      this.#loaded.delete(oldest);
      await player.close();
    }
    const isOfClass = this.plan.agents[agent].folder !== undefined;
    const options = isOfClass ? withoutLog(this.options) : this.options;
    const player = await loadAgent(this.specs[agent]!, options);
    if (player.playBulk) player.playBulk = paced(player.playBulk.bind(player));
    const start = player.start?.bind(player);
    if (start !== undefined && isOfClass) {
      player.start = (game) => Promise.try(start, game).catch(blameAgent);
    }
    return player;
  }
}

/** An `InputError` would end the whole run, which one agent of many must not. */
function blameAgent(error: unknown): never {
  throw error instanceof InputError ? new AgentError(error.message) : error;
}
