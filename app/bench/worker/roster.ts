import { AgentError } from "../../../agents/agent.ts";
import { InputError } from "../../../engine/errors.ts";
import { loadAgent, type LoadedAgent, type LoadOptions } from "../../plugins/load.ts";
import { withoutLog } from "../../plugins/options.ts";
import { paced } from "./paced.ts";
import type { BenchPlan } from "../plan.ts";
import type { Specs } from "../entrants/planned_agents.ts";
import { MOST_LOADED } from "../schedule.ts";

/** An agent that a worker has loaded. */
interface Loaded {
  /** More than one only where games overlap and the agent takes no batches. */
  readonly copies: LoadedAgent[];
  /** For a module in a class's tournament: the games whose pieces its process has seen. */
  readonly seen: Set<number>;
}

/** The agents that one worker has loaded. The longest unused one makes room for a new one. */
export class Roster {
  /** In the order of their last use. */
  readonly #loaded = new Map<number, Loaded>();
  readonly #taken = new Set<LoadedAgent>();

  constructor(
    private readonly plan: BenchPlan,
    private readonly specs: Specs,
    private readonly options: LoadOptions,
  ) {}

  /**
   * Whether `take` will end this agent's process. A tournament deals the same pieces against every
   * opponent, and an entrant that had kept them would know what is to come.
   */
  remembers(agent: number, game: number): boolean {
    return this.#loaded.get(agent)?.seen.has(game) ?? false;
  }

  /** An agent that no longer loads, as it did when the run was planned, fails its next move. */
  async take(agent: number, game: number): Promise<LoadedAgent> {
    if (this.remembers(agent, game)) await this.#unload(agent);
    const loaded = this.#loaded.get(agent) ?? { copies: [], seen: new Set() };
    this.#loaded.delete(agent);
    if (this.#loaded.size === MOST_LOADED) await this.#unload([...this.#loaded.keys()][0]);
    this.#loaded.set(agent, loaded);
    const spec = this.specs[agent]!;
    if (this.plan.versus && spec.kind === "module" && spec.entry) loaded.seen.add(game);
    try {
      const player = loaded.copies.find((copy) => copy.batching || !this.#taken.has(copy)) ??
        loaded.copies[loaded.copies.push(await this.#load(agent)) - 1];
      this.#taken.add(player);
      return player;
    } catch (error) {
      return { name: "", choose: () => blameAgent(error), close: () => Promise.resolve() };
    }
  }

  /** Call it when a game has ended. */
  giveBack(players: readonly LoadedAgent[]): void {
    for (const player of players) this.#taken.delete(player);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#loaded.keys()].map((agent) => this.#unload(agent)));
  }

  async #unload(agent: number): Promise<void> {
    const { copies } = this.#loaded.get(agent)!;
    this.#loaded.delete(agent);
    await Promise.all(copies.map((copy) => copy.close()));
  }

  async #load(agent: number): Promise<LoadedAgent> {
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
