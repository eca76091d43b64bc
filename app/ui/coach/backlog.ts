import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { addCards, type Card, cardsOf } from "../../player/drills/mistakes.ts";
import { causeOf } from "../../player/errors.ts";
import { recordOfReplay } from "../../player/move_record.ts";
import { awaitsReview, type Reviewed, REVIEWS } from "../../player/progress/trends.ts";
import type { Review } from "../../player/review/review.ts";
import { type PastGame, type Store, StoreError } from "../../player/store.ts";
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

  async #review(game: PastGame): Promise<void> {
    const { agents, store } = this.context;
    // A replay that cannot be read says why when it is opened. It must not hold up the others.
    const replay = await store.replayOf(game.id).catch(() => undefined);
    if (replay === undefined) return;
    const review = await reviewGame(agents, recordOfReplay(replay, game.seat), () => this.#isOpen);
    if (!this.#isOpen) return;
    const { cards, reviewed } = await keepReview(store, game, review);
    this.onCards?.(cards);
    this.reviews.set(String(game.id), reviewed);
  }
}

/** Notes a review that the player asked for, if it is of their own side and is not noted yet. */
export async function keepReviewOf(
  store: Store,
  { id, seat, frames }: { readonly id: number; readonly seat: number; readonly frames: number },
  review: Review,
): Promise<void> {
  try {
    const game = (await store.history()).find((game) =>
      game.id === id && game.seat === seat && game.frames === frames
    );
    if (game && awaitsReview(game, await REVIEWS.read(store))) {
      await keepReview(store, game, review);
    }
  } catch (error) {
    // The review is still worth showing, and the backlog will come to this game again.
    if (!(error instanceof StoreError)) throw error;
  }
}

async function keepReview(
  store: Store,
  { id, list, frames }: PastGame,
  review: Review,
): Promise<{ cards: Card[]; reviewed: Reviewed }> {
  const { record: { tapGap = ADVICE_LIMITS.tapGap }, moves, accuracy } = review;
  // An exercise names its rules, so it cannot hold those of a user's file.
  const isBuiltIn = list.changes === "" && Object.hasOwn(RULE_SETS, list.rules);
  const cards = isBuiltIn ? cardsOf(review, id, tapGap) : [];
  await addCards(store, cards);
  const reviewed = { frames, accuracy: moves.length > 0 ? accuracy : null };
  await REVIEWS.write(store, [[String(id), reviewed]]);
  return { cards, reviewed };
}
