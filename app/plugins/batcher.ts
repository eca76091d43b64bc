import { AgentError } from "../../agents/agent.ts";
import { type Reply, valueOf } from "./calls.ts";
import type { Batching, LoadedAgent } from "./remote.ts";

/** Calls are kept this short, so that Ctrl-C is heeded and progress is shown. */
const LONGEST_CALL_MS = 500;

/** One of the games that share a `Batcher`. Dispose of it when it ends, or the others wait for it. */
export interface BatchedGame extends Disposable {
  /** The agent as it plays in this game. One that takes no batches is given back as it is. */
  seat(player: LoadedAgent): LoadedAgent;
}

/** What the batcher has learnt of one agent. */
interface Server {
  readonly player: LoadedAgent;
  readonly batching: Batching;
  /** How many requests go into its next call. */
  size: number;
  /** Whether its next call starts its process, and so is not timed. */
  isStarting: boolean;
  /** Its CPU time when that was last shared out, and the seats that it has served since. */
  cpuMs: number | undefined;
  readonly served: Map<Seat, number>;
}

/** An agent in one game, and that game's share of its time. */
interface Seat {
  readonly server: Server;
  readonly isWanted: () => boolean;
  waitedMs: number;
  cpuMs: number;
}

interface Waiting {
  readonly seat: Seat;
  readonly request: unknown;
  readonly resolve: (value: unknown) => void;
  readonly reject: (error: unknown) => void;
  /** Whether it was part of a call that failed. */
  isSuspect: boolean;
}

/**
 * Lets one call to an agent serve many games. Once every game waits for a move, it asks the agent
 * that has been waited for longest. So only one agent thinks at a time, and none is charged for
 * another's work.
 *
 * A whole call has the time limit of one move. If it fails, each of its requests is made again
 * alone, so a game fails exactly where it would have failed if it had been the only one.
 */
export class Batcher {
  readonly #servers = new WeakMap<LoadedAgent, Server>();
  readonly #longestMs: number;
  #waiting: Waiting[] = [];
  #games = 0;
  #isCalling = false;

  /** @param onGrowth Called when an agent can take more games. */
  constructor(
    moveTimeoutMs: number,
    private readonly onGrowth: () => void = () => {},
    private readonly now: () => number = () => performance.now(),
  ) {
    this.#longestMs = Math.min(moveTimeoutMs / 4, LONGEST_CALL_MS);
  }

  /** How many games this agent can serve in a call. It begins at one, and grows if calls are quick. */
  sizeFor(player: LoadedAgent): number {
    return this.#servers.get(player)?.size ?? 1;
  }

  /** @param isWanted A game that is no longer wanted is not worth asking for again. */
  open(isWanted: () => boolean = () => true): BatchedGame {
    this.#games++;
    return {
      seat: (player) => player.batching ? this.#seated(player, player.batching, isWanted) : player,
      [Symbol.dispose]: () => {
        this.#games--;
        this.#callIfDue();
      },
    };
  }

  #seated(player: LoadedAgent, batching: Batching, isWanted: () => boolean): LoadedAgent {
    const server = this.#servers.get(player) ??
      { player, batching, size: 1, isStarting: true, cpuMs: undefined, served: new Map() };
    this.#servers.set(player, server);
    const seat = { server, isWanted, waitedMs: 0, cpuMs: 0 };
    const agent = batching.forGame((request) =>
      new Promise((resolve, reject) => {
        this.#waiting.push({ seat, request, resolve, reject, isSuspect: false });
        this.#callIfDue();
      })
    );
    return {
      ...agent,
      waitedMs: () => seat.waitedMs,
      cpuMs: () => shareCpuTime(server).then(() => seat.cpuMs),
      close: () => Promise.resolve(),
    };
  }

  #callIfDue(): void {
    if (this.#isCalling || this.#games === 0 || this.#waiting.length < this.#games) return;
    const [{ seat: { server }, isSuspect }] = this.#waiting;
    const size = isSuspect ? 1 : server.size;
    const [taken, left]: Waiting[][] = [[], []];
    for (const one of this.#waiting) {
      (one.seat.server === server && taken.length < size ? taken : left).push(one);
    }
    this.#waiting = left;
    this.#isCalling = true;
    void this.#call(server, taken).then(() => {
      this.#isCalling = false;
      this.#callIfDue();
    });
  }

  /** Never rejects: an error goes to the game that it belongs to. */
  async #call(server: Server, taken: readonly Waiting[]): Promise<void> {
    const [first] = taken;
    if (first.isSuspect && !first.seat.isWanted()) {
      return first.reject(new AgentError("its game was given up"));
    }
    const began = this.now();
    let replies: readonly Reply[];
    try {
      replies = await server.batching.send(taken.map(({ request }) => request));
    } catch (error) {
      this.#account(server, taken, this.now() - began);
      server.isStarting = true;
      if (taken.length === 1) return first.reject(error);
      server.size = Math.ceil(taken.length / 2);
      for (const one of taken) one.isSuspect = true;
      return void this.#waiting.unshift(...taken);
    }
    const ms = this.now() - began;
    this.#resize(server, taken.length, ms);
    this.#account(server, taken, ms);
    taken.forEach(({ resolve, reject }, index) => {
      try {
        resolve(valueOf(replies[index]));
      } catch (error) {
        reject(error);
      }
    });
  }

  #resize(server: Server, sent: number, ms: number): void {
    const { size, batching, isStarting } = server;
    if (ms > this.#longestMs && !isStarting) server.size = Math.ceil(sent / 2);
    else if (ms < this.#longestMs / 2 && sent === size && size < batching.most()) {
      server.size = Math.min(2 * size, batching.most());
      this.onGrowth();
    }
  }

  /** Each game in a call is charged an equal part of its time. */
  #account(server: Server, taken: readonly Waiting[], ms: number): void {
    const share = server.isStarting ? 0 : ms / taken.length;
    server.isStarting = false;
    for (const { seat } of taken) {
      seat.waitedMs += share;
      if (server.cpuMs === undefined) continue;
      server.served.set(seat, (server.served.get(seat) ?? 0) + 1);
    }
  }
}

/** Divides the CPU time that an agent has used since the last look by the requests that it served. */
async function shareCpuTime(server: Server): Promise<void> {
  if (server.cpuMs !== undefined && server.served.size === 0) return;
  const served = [...server.served];
  server.served.clear();
  const total = await server.player.cpuMs?.() ?? 0;
  const used = total - (server.cpuMs ?? total);
  server.cpuMs = total;
  const requests = served.reduce((sum, [, count]) => sum + count, 0);
  for (const [seat, count] of served) seat.cpuMs += used * count / requests;
}
