import { digest } from "../../../engine/digest.ts";
import { orUndefined } from "../../../engine/errors.ts";
import type { PlayedGame, SavedScore, Store } from "../../player/store.ts";
import { type BrowserStorage, keysIn } from "./browser_storage.ts";
import { BadCallError } from "./remote.ts";

/** The start of the keys in the browser's storage. It names the format's version. */
const PREFIX = "stackwell.unsaved.1.";

/**
 * Keeps each game in the browser until the server has saved it, through a reload too. Where the
 * browser's storage is full or switched off, a game is kept as long as the page is open.
 */
export class Outbox {
  /** Why the last try to save a game failed, until one succeeds. */
  fault: Error | undefined;
  /** The games to send again, by key. Another page's game is null, and is read when it is sent. */
  readonly #waiting = new Map<string, PlayedGame | null>();
  /** The key of each game in play, by a digest of its setup. Its next save takes that key over. */
  readonly #inPlay = new Map<string, string>();

  constructor(private readonly store: Store, private readonly storage: BrowserStorage | undefined) {
    for (const key of storage ? keysIn(storage, PREFIX) : []) this.#waiting.set(key, null);
  }

  /** How many games are waiting to be sent again. */
  get size(): number {
    return this.#waiting.size;
  }

  /** As `Store.saveGame`. The game goes to the browser's storage first, in case the page closes. */
  async saveGame(game: PlayedGame): Promise<SavedScore> {
    const [setup, text] = [digest(game.replay.setup), JSON.stringify(game)];
    const key = this.#inPlay.get(setup) ?? PREFIX + crypto.randomUUID();
    if (game.running) this.#inPlay.set(setup, key);
    else this.#inPlay.delete(setup);
    orUndefined(() => this.storage?.setItem(key, text));
    const forget = (): void => {
      if (this.storage?.getItem(key) === text) this.storage.removeItem(key);
    };
    try {
      const saved = await this.#send({ ...game, attempt: "first" });
      forget();
      return saved;
    } catch (error) {
      if (error instanceof BadCallError) forget();
      // A game in play is not sent again by this page, since its next save follows anyway.
      else if (!game.running) this.#waiting.set(key, game);
      throw error;
    }
  }

  /** Sends the waiting games, until one fails. One that this server rejects is left in the storage. */
  async flush(): Promise<void> {
    for (const [key, own] of this.#waiting) {
      const game = own ?? orUndefined(() => JSON.parse(this.storage!.getItem(key)!));
      try {
        if (game) {
          await this.#send({ ...game, attempt: "repeat" });
          this.storage?.removeItem(key);
        }
      } catch (error) {
        if (!(error instanceof BadCallError)) return;
      }
      this.#waiting.delete(key);
    }
  }

  async #send(game: PlayedGame): Promise<SavedScore> {
    try {
      const saved = await this.store.saveGame(game);
      this.fault = undefined;
      return saved;
    } catch (error) {
      this.fault = error as Error;
      throw error;
    }
  }
}
