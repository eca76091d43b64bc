import { replayOf } from "../../../../engine/replay/replay.ts";
import type { GameScene, Line } from "../../../../render/scene.ts";
import { messageOf, sentence } from "../../../player/errors.ts";
import type { SavedScore } from "../../../player/store.ts";
import { commonOffers } from "../../common_offers.ts";
import { KeyGuard } from "../../input/key_guard.ts";
import { bound, keyed, type Offer, when } from "../../offer.ts";
import { endingOf } from "../../scene/ending.ts";
import { askForName } from "../../scores/rename.ts";
import { dailyOffers, isNewBest, standingLines } from "../../scores/standing.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import type { GameSession } from "../../session.ts";
import { shareOffers } from "../link_box.ts";
import { playAgain } from "../new_game.ts";

/**
 * The end of a game, which it saves at once. A name is typed only in a box that the player opens, so
 * that no key meant for the game can become one.
 */
export class ResultScreen implements Screen {
  readonly guard: KeyGuard;
  /** The saving, whose failure ends up in `#warning`. */
  readonly #storing: Promise<void>;
  #isSaving = true;
  #warning: string | undefined;
  /** Whether Enter asks for a name: it does once, for a player's first score. */
  #wantsName = false;

  constructor(private readonly context: Context, private readonly session: GameSession) {
    this.guard = new KeyGuard(context);
    this.#storing = this.#save().catch((error) => void (this.#warning = messageOf(error)))
      .then(() => {
        this.#isSaving = false;
        context.wake();
      });
  }

  get pace(): number {
    return this.guard.pace;
  }

  tick(): Tick {
    return this.guard.tick();
  }

  offers(): Offer[] {
    const { context, context: { screens }, session } = this;
    if (this.#isSaving) return commonOffers(context);
    const { saved } = session;
    const again = bound(
      "restart",
      "play again",
      () => context.replace(playAgain(context, session)),
    );
    const label = saved?.name ? "change name" : "add your name";
    const name = keyed("name", label, "n", () => this.#askForName(saved!));
    const review = (): void =>
      context.open(screens.review(replayOf(session.match), { id: saved?.id }));
    const [first, second] = this.#wantsName ? [name, again] : [again, name];
    return [
      { ...first, isPrimary: true },
      ...when(saved?.rank && !session.isByAgent, second),
      ...dailyOffers(context, session.daily),
      keyed("scores", "top ten", "t", () => context.open(screens.scores(saved))),
      keyed("review", "review", "v", review),
      ...shareOffers(context, () => ({ replay: replayOf(session.match) })),
      ...commonOffers(context),
    ];
  }

  view(): GameScene {
    const scene = this.session.scene();
    const { title, reason, callout } = endingOf(this.session.game);
    const warning: Line[] = this.#warning ? [{ text: sentence(this.#warning), mood: "bad" }] : [];
    const text = [...reason ? [reason] : [], ...standingLines(this.session), ...warning];
    const mood = this.session.game.goal ? "good" : undefined;
    return {
      ...scene,
      callout: isNewBest(this.session) ? { text: "* New best *", weight: 3 } : callout,
      overlay: { title, mood, text, figures: scene.figures, aside: true },
    };
  }

  async close(): Promise<void> {
    await this.#storing;
    if (this.#warning) this.context.report(this.#warning);
  }

  async #save(): Promise<void> {
    const { session, context: { store } } = this;
    if (!session.isNew) return;
    const saved = await session.save();
    this.#warning = saved.warning;
    if (saved.name !== "" || saved.rank === null || session.isByAgent) return;
    const games = await store.recentGames();
    this.#wantsName = games.every(({ id, rank, unfinished }) =>
      id === saved.id || rank === null || unfinished
    );
  }

  #askForName(saved: SavedScore): void {
    this.#wantsName = false;
    askForName(this.context, saved, (name) => this.session.saved = { ...saved, name });
  }
}
