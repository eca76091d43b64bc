import { AgentError } from "../../../agents/agent.ts";
import type { Child } from "./child.ts";
import { CpuMeter } from "./cpu_time.ts";

/** What starting may take on top of a move's time: libraries load, and npm packages download. */
export const START_UP_MS = 20_000;

/** What a user's module, program or bot is allowed. */
export interface ChildOptions {
  readonly moveTimeoutMs: number;
  /** Takes each line that it logs. */
  readonly onStderr: (line: string) => void;
  /** The absolute path of a file that no module may read, since it holds the seed. */
  readonly resultFile?: string;
}

/** Keeps one child for an agent: one piece of work at a time, and a fresh child after a fault. */
export class Supervisor {
  readonly #start: () => Child;
  #child: Child | undefined;
  /** Made when the CPU time is first asked for, since measuring costs time. */
  #meter: CpuMeter | undefined;
  #needsRestart = false;
  #closed = false;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(start: () => Child) {
    this.#start = start;
  }

  /** Does some work once all earlier work is done, restarting the child if that work failed. */
  run<T>(work: (child: Child, isNew: boolean) => T | Promise<T>): Promise<T> {
    return this.#enqueue(async () => {
      if (this.#needsRestart) await this.#closeChild();
      if (this.#closed) throw new AgentError("it was closed");
      const isNew = this.#child === undefined;
      const child = this.#child ??= this.#start();
      const began = performance.now();
      const result = await work(child, isNew);
      if (isNew) await this.#meter?.look(child.pid);
      else this.#meter?.addWait(performance.now() - began);
      return result;
    });
  }

  /** Tells the child of a game's end, if it is still running. It never starts another. */
  endGame(tell: (child: Child) => unknown): Promise<void> {
    return this.#enqueue(async () => {
      const child = this.#child;
      if (child === undefined || child.fault !== undefined) return;
      // A program may exit now, and its time could then no longer be read.
      await this.#meter?.look(child.pid);
      await tell(child);
    });
  }

  /** See `LoadedAgent.cpuMs`. */
  cpuMs(): Promise<number> {
    return this.#enqueue(async () => {
      const meter = this.#meter ??= new CpuMeter();
      if (this.#child !== undefined) await meter.look(this.#child.pid);
      return meter.ms;
    });
  }

  /** Ends the child, and starts no other. */
  close(): Promise<void> {
    this.#closed = true;
    return this.#closeChild();
  }

  async #closeChild(): Promise<void> {
    await this.#child?.close();
    this.#child = undefined;
    this.#needsRestart = false;
  }

  #enqueue<T>(task: () => T | Promise<T>): Promise<T> {
    const result = this.#queue.then(task);
    this.#queue = result.catch(() => this.#needsRestart = true);
    return result;
  }
}
