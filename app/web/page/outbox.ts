import { digest } from "../../../engine/digest.ts";
import { orUndefined } from "../../../engine/errors.ts";
import type { PlayedGame, SavedGame, Store } from "../../player/store.ts";
import { type BrowserStorage, keysIn } from "./browser_storage.ts";
import { UnreachableError } from "./remote.ts";

/** The start of the keys in the browser's storage. It names the format's version. */
const PREFIX = "stackwell.unsaved.1.";

/**
 * Keeps each game in the browser until the server has it, through a reload too. Storage that is
 * full, or holds something else, is ignored.
 */
export class Outbox {
  readonly #waiting = new Map<string, PlayedGame>();

  /** `onChange` is told how many games are waiting for the server to come back. */
  constructor(
    private readonly store: Store,
    private readonly storage: BrowserStorage | undefined,
    private readonly onChange: (waiting: number) => void,
  ) {
    for (const key of storage ? keysIn(storage, PREFIX) : []) {
      orUndefined(() => this.#waiting.set(key, JSON.parse(storage!.getItem(key)!)));
    }
  }

  /** As `Store.saveGame`. The game goes to the browser's storage first, in case the page closes. */
  async saveGame(game: PlayedGame): Promise<SavedGame> {
    // Only a game's last save waits here, or each of the earlier ones would become an entry.
    if (game.running) return await this.store.saveGame(game);
    const key = PREFIX + crypto.randomUUID();
    orUndefined(() => this.storage?.setItem(key, JSON.stringify(game)));
    try {
      return await this.store.saveGame(game);
    } catch (error) {
      if (error instanceof UnreachableError) this.onChange(this.#waiting.set(key, game).size);
      throw error;
    } finally {
      if (!this.#waiting.has(key)) this.storage?.removeItem(key);
    }
  }

  /** Sends the waiting games. Those that still cannot be saved stay in the outbox. */
  async flush(): Promise<void> {
    for (const [key, game] of this.#waiting) {
      const deliver = async (): Promise<unknown> =>
        await this.#hasArrived(game) || this.store.saveGame(game);
      if (!await deliver().catch(() => false)) continue;
      this.#waiting.delete(key);
      this.storage?.removeItem(key);
      this.onChange(this.#waiting.size);
    }
  }

  /** A page that closed may have sent its game, and only missed the answer. */
  async #hasArrived({ replay }: PlayedGame): Promise<boolean> {
    for (const { id, score, replayFile } of await this.store.recentGames()) {
      if (score !== replay.result.score || replayFile === null) continue;
      if (digest(await this.store.replayOf(id)) === digest(replay)) return true;
    }
    return false;
  }
}
