import { printable } from "../../engine/errors.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import type { LoadOptions } from "../plugins/load.ts";
import { printError } from "../cli/output.ts";
import type { AgentSource, OpenAgent } from "../ui/host.ts";

/** Of what modules and programs log, only the last lines are kept. */
const LOG_LINES = 20;

/** Loads agents for screens. Their log is buffered, since printing it would garble the screen. */
export class LocalAgents implements AgentSource {
  readonly #log: string[] = [];
  readonly #ahead: OpenAgent[] = [];

  constructor(private readonly options: LoadOptions = {}, readonly coach?: string) {}

  /** Loads now what the next `load`s will ask for, in order, so that a bad agent is refused up front. */
  async loadAhead(rules: Rules, name: string): Promise<OpenAgent> {
    const agent = await this.#open(rules, name);
    this.#ahead.push(agent);
    return agent;
  }

  async load(rules: Rules, name?: string, { effort }: LoadOptions = {}): Promise<OpenAgent> {
    return this.#ahead.shift() ?? await this.#open(rules, name, effort);
  }

  /** Closes the agents that were loaded ahead and never asked for. */
  async close(): Promise<void> {
    await Promise.all(this.#ahead.splice(0).map((agent) => agent.close()));
  }

  /** Prints the buffered log. Call it once the terminal is restored. */
  flushLog(): void {
    for (const line of this.#log.splice(0)) printError(printable(line));
  }

  async #open(rules: Rules, name?: string, effort = this.options.effort): Promise<OpenAgent> {
    const { loadAgent } = await import("../plugins/load.ts");
    const spec = name ?? (await import("../../agents/built_in.ts")).defaultAgentFor(rules);
    const onStderr = (line: string): void => {
      if (this.#log.push(line) > LOG_LINES) this.#log.shift();
    };
    return loadAgent(spec, { offThread: true, ...this.options, effort, onStderr });
  }
}
