import { Batcher } from "../../plugins/batcher.ts";
import type { LoadedAgent } from "../../plugins/load.ts";

/** In a duel against one of our own agents, each game needs its own copy of that. */
const MOST_COPIES = 16;

/**
 * Decides how many games one worker plays at once: one, unless an agent takes batches. Only games
 * of one series overlap. So no other agent's thinking is counted as this one's, and no batch holds
 * two turns of the same pieces, of which one would show the other's future.
 */
export class Lanes {
  readonly batcher: Batcher;
  #series: number | undefined;
  /** The agents of the open games, or undefined while the newest game waits to begin. */
  #players: readonly LoadedAgent[] | undefined = [];
  #open = 0;
  #changed = Promise.withResolvers<void>();

  /** @param share The games that fall to a worker. Taking more would leave another idle. */
  constructor(moveTimeoutMs: number, private readonly share: number) {
    this.batcher = new Batcher(moveTimeoutMs, () => this.#notify());
  }

  /** Waits until a game of this series may begin. Call `seat` next, and `leave` at its end. */
  async enter(series: number, mustBeAlone: boolean): Promise<void> {
    this.#players = undefined;
    if (mustBeAlone || series !== this.#series) await this.#until(() => this.#open === 0);
    this.#series = series;
    this.#open++;
  }

  seat(players: readonly LoadedAgent[]): void {
    this.#players = players;
    this.#notify();
  }

  leave(): void {
    this.#open--;
    this.#notify();
  }

  /** Resolves when the worker should take another game. */
  room(): Promise<void> {
    return this.#until(() => this.#players !== undefined && this.#open < this.#most(this.#players));
  }

  #most(players: readonly LoadedAgent[]): number {
    if (players.every(({ batching }) => batching === undefined)) return 1;
    const sizes = players.map((player) =>
      player.cpuMs ? this.batcher.sizeFor(player) : MOST_COPIES
    );
    return Math.min(this.share, ...sizes);
  }

  async #until(holds: () => boolean): Promise<void> {
    while (!holds()) await this.#changed.promise;
  }

  #notify(): void {
    this.#changed.resolve();
    this.#changed = Promise.withResolvers();
  }
}
