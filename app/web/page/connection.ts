import { sentence } from "../../player/errors.ts";
import { type PlayedGame, type SavedGame, StoreError } from "../../player/store.ts";
import { type Service, serviceFrom } from "../protocol.ts";
import type { BrowserStorage } from "./browser_storage.ts";
import { Outbox } from "./outbox.ts";
import { UnreachableError } from "./remote.ts";

/** Calls that answer nothing, so that the game need not wait for them. */
const WRITES: readonly (keyof Service)[] = ["nameScore", "saveSettings", "markSolved"];

/**
 * The server's service, carried through an outage: games go to the outbox, and other calls wait for
 * the server. Only the notice tells of the outage, so no screen is left with stale words about it.
 */
export class Connection {
  readonly service: Service;
  readonly #outbox: Outbox;
  /** The calls to make when the server is back, oldest first. */
  readonly #waiting: (() => Promise<unknown>)[] = [];
  #isGone = false;
  #games = 0;

  constructor(
    private readonly remote: Service,
    storage: BrowserStorage | undefined,
    private readonly notify: (text: string) => void,
  ) {
    this.#outbox = new Outbox(remote, storage, (games) => this.#games = games);
    const service = serviceFrom((name, args) =>
      this.#call(() => Reflect.apply(remote[name], remote, args), WRITES.includes(name))
    );
    this.service = { ...service, saveGame: this.#saveGame };
  }

  /** Sends all that is waiting, if the server answers. Call this every few seconds. */
  async retry(): Promise<void> {
    await this.#outbox.flush();
    if (!this.#isGone) return;
    let refusal = "";
    try {
      await this.remote.lastName().catch(rethrowIfUnreachable);
      for (; this.#waiting.length > 0; this.#waiting.shift()) {
        await this.#waiting[0]().catch((error) => {
          rethrowIfUnreachable(error);
          refusal = sentence(error.message);
        });
      }
    } catch {
      return;
    }
    this.#isGone = false;
    this.notify(refusal);
  }

  #call(call: () => Promise<unknown>, isWrite: boolean): Promise<unknown> {
    const later = (): Promise<unknown> => {
      this.#noteOutage();
      if (isWrite) return Promise.resolve(void this.#waiting.push(call));
      return new Promise((resolve, reject) => {
        const refuse = (error: unknown): void => (rethrowIfUnreachable(error), reject(error));
        this.#waiting.push(() => call().then(resolve, refuse));
      });
    };
    // During an outage a call joins the queue, so that it cannot overtake an earlier one.
    if (this.#isGone) return later();
    return call().catch((error) =>
      error instanceof UnreachableError ? later() : Promise.reject(error)
    );
  }

  #saveGame = (game: PlayedGame): Promise<SavedGame> =>
    this.#outbox.saveGame(game).catch((error) => {
      if (error instanceof UnreachableError) {
        this.#noteOutage();
        throw new StoreError(""); // The notice has the words.
      }
      // An abandoned game has no result screen to say this on.
      this.notify(sentence(error.message));
      throw error;
    });

  #noteOutage(): void {
    this.#isGone = true;
    const games = this.#games === 1 ? "this game" : `${this.#games} games`;
    this.notify(
      this.#games === 0
        ? "The server is gone. This page waits for it."
        : `The server is gone. This browser keeps ${games} until it is back.`,
    );
  }
}

function rethrowIfUnreachable(error: unknown): void {
  if (error instanceof UnreachableError) throw error;
}
