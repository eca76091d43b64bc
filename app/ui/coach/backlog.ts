import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { addCards, type Card, cardsOf } from "../../player/drills/mistakes.ts";
import { causeOf } from "../../player/errors.ts";
import { recordOfReplay } from "../../player/move_record.ts";
import { awaitsReview, type Reviewed, REVIEWS } from "../../player/progress/trends.ts";
import type { PastGame } from "../../player/store.ts";
import type { Services } from "../host.ts";
import { ADVICE_LIMITS } from "./adviser.ts";
import { reviewGame } from "./reviewer.ts";

/**
 * Has the coach go through stored games in the background, the latest first. Each game's accuracy is
 * noted for the trends, and its worst positions for the drill of mistakes.
 */
export class Backlog {
  /** The games that the coach has been through, by their ids. */
  reviews = new Map<string, Reviewed>();
  /** The games that are still to come, the one under review included. */
  left = 0;
  /** Why it gave up, if it did. */
  failure: string | undefined;
  #isOpen = true;
  #running: Promise<void> | undefined;

  /** @param onCards Given a game's mistakes once they are stored. */
  constructor(
    private readonly context: Pick<Services, "agents" | "store" | "wake">,
    private readonly onCards?: (cards: readonly Card[]) => void,
  ) {}

  /** Resolves once `reviews` holds what is known already. The work goes on after that. */
  async start(history: readonly PastGame[]): Promise<void> {
    this.reviews = await REVIEWS.read(this.context.store);
    const games = history.filter((game) => awaitsReview(game, this.reviews)).reverse();
    this.left = games.length;
    this.#running = this.#goThrough(games)
      .catch((error) => void (this.failure = causeOf(error)))
      .finally(() => (this.left = 0, this.context.wake()));
  }

  async close(): Promise<void> {
    this.#isOpen = false;
    await this.#running;
  }

  async #goThrough(games: readonly PastGame[]): Promise<void> {
    for (const game of games) {
      if (!this.#isOpen) return;
      await this.#review(game);
      this.left--;
      this.context.wake();
    }
  }

  async #review({ id, list, frames, seat }: PastGame): Promise<void> {
    const { agents, store } = this.context;
    // A replay that cannot be read says why when it is opened. It must not hold up the others.
    const replay = await store.replayOf(id).catch(() => undefined);
    if (replay === undefined) return;
    const record = recordOfReplay(replay, seat);
    const review = await reviewGame(agents, record, () => this.#isOpen);
    if (!this.#isOpen) return;
    // An exercise names its rules, so it cannot hold those of a user's file.
    if (list.changes === "" && Object.hasOwn(RULE_SETS, list.rules)) {
      const cards = cardsOf(review, id, record.tapGap ?? ADVICE_LIMITS.tapGap);
      await addCards(store, cards);
      this.onCards?.(cards);
    }
    const reviewed = { frames, accuracy: review.moves.length > 0 ? review.accuracy : null };
    await REVIEWS.write(store, [[String(id), reviewed]]);
    this.reviews.set(String(id), reviewed);
  }
}
