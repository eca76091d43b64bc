import { sentence } from "../../player/errors.ts";
import { type PlayedGame, type SavedScore, StoreError } from "../../player/store.ts";
import { type Service, serviceFrom } from "../protocol.ts";
import type { BrowserStorage } from "./browser_storage.ts";
import { Outbox } from "./outbox.ts";
import { BadCallError, UnreachableError } from "./remote.ts";

/** Calls that answer nothing, so that the game need not wait for them. */
const WRITES: readonly (keyof Service)[] = ["nameScore", "saveSettings", "markSolved", "keepNotes"];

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
  #notice = "";

  constructor(
    private readonly remote: Service,
    storage: BrowserStorage | undefined,
    private readonly notify: (text: string) => void,
  ) {
    this.#outbox = new Outbox(remote, storage);
    const service = serviceFrom((name, args) =>
      this.#call(() => Reflect.apply(remote[name], remote, args), WRITES.includes(name))
    );
    this.service = { ...service, saveGame: this.#saveGame };
  }

  /** Sends all that is waiting, if the server answers. Call this every few seconds. */
  async retry(): Promise<void> {
    await this.#outbox.flush();
    this.#updateNotice();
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
    this.#updateNotice();
    if (refusal) this.notify(refusal);
  }

  #call(call: () => Promise<unknown>, isWrite: boolean): Promise<unknown> {
    const later = (): Promise<unknown> => {
      this.#isGone = true;
      this.#updateNotice();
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

  #saveGame = async (game: PlayedGame): Promise<SavedScore> => {
    try {
      return await this.#outbox.saveGame(game);
    } catch (error) {
      if (error instanceof BadCallError) throw error;
      this.#isGone ||= error instanceof UnreachableError;
      throw new StoreError(""); // The notice has the words.
    } finally {
      this.#updateNotice();
    }
  };

  /** Tells only of a change, so that a notice which was clicked away stays away. */
  #updateNotice(): void {
    const text = this.#trouble();
    if (text !== this.#notice) this.notify(this.#notice = text);
  }

  #trouble(): string {
    const { size, fault } = this.#outbox;
    const keeps = `This browser keeps ${size === 1 ? "this game" : `${size} games`}`;
    if (this.#isGone) {
      return `The server is gone. ${
        size > 0 ? `${keeps} until it is back` : "This page waits for it"
      }.`;
    }
    if (fault === undefined || fault instanceof UnreachableError) return "";
    return `${sentence(fault.message)}.${size > 0 ? ` ${keeps}, and goes on trying.` : ""}`;
  }
}

function rethrowIfUnreachable(error: unknown): void {
  if (error instanceof UnreachableError) throw error;
}
