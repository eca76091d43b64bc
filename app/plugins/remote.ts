import type { Agent, BuiltInAgent } from "../../agents/agent.ts";
import {
  type AgentInfo,
  agentInfo,
  type Call,
  faultOf,
  proxyAgent,
  type Reply,
  serveCall,
  valueOf,
} from "./calls.ts";

/** An agent that may hold a thread or a process until it is closed. */
export interface LoadedAgent extends BuiltInAgent {
  /** Whether it thinks against the clock, so that its moves may differ from run to run. */
  readonly isTimed?: boolean;
  /** Safe to call twice. A call still under way fails with an `AgentError`. */
  close(): Promise<void>;
  /**
   * Only agents that run a user's code have this; time any other agent in the thread where it thinks.
   * It gives the CPU time that the agent's processes have used, in milliseconds, and never falls.
   * Call it before a game and after the game's `end`, and take the difference. Start-up is left
   * out. A call takes a few milliseconds and counts in steps of 10, so do not call it every move.
   * On Windows it gives the time for which the agent was waited for instead.
   */
  cpuMs?(): Promise<number>;
  /** Programs and stateless modules have this, for a `Batcher`. */
  readonly batching?: Batching;
  /** In one game of a `Batcher`: that game's share of the time that the agent's calls have taken. */
  waitedMs?(): number;
}

/** How an agent in another process serves many games in one call. */
export interface Batching<Request = unknown> {
  /** The most requests that it takes at once. A program says so only in its first answer. */
  most(): number;
  /** The agent as one game sees it. It gets what it needs from the process through `ask`. */
  forGame(ask: (request: Request) => Promise<unknown>): BuiltInAgent;
  /** A reply to each request. It throws an `AgentError` for a fault that is of no single one. */
  send(requests: readonly Request[]): Promise<readonly Reply[]>;
}

/** Either end of a worker's channel. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: "message", listener: (event: MessageEvent) => void): void;
}

/**
 * A proxy for the agent that a new worker makes from `request`; see `hostAgent`. Throws an
 * `InputError` if the worker cannot make it.
 */
export async function workerAgent(worker: Worker, request: unknown): Promise<LoadedAgent> {
  const waiting: ((reply: Reply) => void)[] = [];
  let stopped: Reply | undefined;
  const stop = (fault: string): void => {
    stopped ??= { fault };
    worker.terminate();
    for (const resolve of waiting.splice(0)) resolve(stopped);
  };
  const send = (message: unknown): Promise<Reply> =>
    new Promise((resolve) => {
      if (stopped !== undefined) return resolve(stopped);
      waiting.push(resolve);
      worker.postMessage(message);
    });
  worker.addEventListener("message", ({ data }) => waiting.shift()?.(data));
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    stop(`its thread stopped: ${event.message ?? "it could not be loaded"}`);
  });

  const close = (): Promise<void> => Promise.resolve(stop("it was closed"));

  const greeting = await send(request);
  if ("fault" in greeting) await close();
  const ask = async (call: Call): Promise<unknown> => valueOf(await send(call));
  return { ...proxyAgent(valueOf(greeting) as AgentInfo, ask), close };
}

/** The worker's side: makes an agent from the first message, and serves the later ones in order. */
export function hostAgent<Request>(
  port: Port,
  create: (request: Request) => Agent | Promise<Agent>,
): void {
  let agent: Agent | undefined;
  const answer = async (message: unknown): Promise<Reply> => {
    if (agent !== undefined) return await serveCall(agent, message as Call);
    try {
      agent = await create(message as Request);
      return { value: agentInfo(agent) };
    } catch (error) {
      return faultOf(error);
    }
  };
  let queue = Promise.resolve();
  port.addEventListener("message", ({ data }) => {
    queue = queue.then(async () => port.postMessage(await answer(data)));
  });
}
