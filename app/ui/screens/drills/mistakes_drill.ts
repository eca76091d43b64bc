import { counted } from "../../../../engine/counted.ts";
import type { Line, ShownFigure } from "../../../../render/scene.ts";
import { keyOf } from "../../../player/drills/exercise.ts";
import {
  type Card,
  cardAfter,
  CARDS,
  isLearnt,
  nextCard,
  TIMES_TO_LEARN,
} from "../../../player/drills/mistakes.ts";
import { type Streak, streakAfter, streakNote } from "../../../player/drills/streak.ts";
import type { OpenNote } from "../../../player/notebook.ts";
import { Backlog } from "../../coach/backlog.ts";
import { figure } from "../../scene/game_scene.ts";
import { gameTitle } from "../../scores/titles.ts";
import type { Context } from "../../screen.ts";
import { type Drill, type DrillQuestion, streakFigures } from "./drill.ts";

/** Of the games that the coach has not been through, only the latest are looked at. */
const LATEST_GAMES = 20;

/** The worst positions of the player's own games. */
export class MistakesDrill implements Drill {
  readonly title = "Your mistakes";
  readonly #streak: OpenNote<Streak>;
  #cards = new Map<string, Card>();
  #backlog: Backlog | undefined;

  constructor(private readonly context: Context) {
    this.#streak = streakNote(context.store, "mistakes");
  }

  get figures(): ShownFigure[] {
    const toLearn = [...this.#cards.values()].filter((card) => !isLearnt(card));
    return [figure("To learn", toLearn.length), ...streakFigures(this.#streak.value)];
  }

  get whyNone(): Line {
    const { left, failure } = this.#backlog ?? {};
    if (failure) return { text: `The coach failed: ${failure}`, mood: "bad" };
    if (left) return `The coach is looking for your mistakes: ${counted(left, "game")} to go.`;
    return "No mistakes yet. Play a game without help, and its worst positions will come back here.";
  }

  async open(onMore: () => void): Promise<void> {
    const { context, context: { store } } = this;
    this.#backlog = new Backlog(context, (cards) => {
      const added = cards.map((card) => [keyOf(card.exercise), card] as const);
      this.#cards = new Map([...added, ...this.#cards]);
      onMore();
    });
    await context.saved();
    this.#cards = await CARDS.read(store);
    await this.#streak.load();
    await this.#backlog.start((await store.history()).slice(-LATEST_GAMES));
  }

  next(): DrillQuestion | undefined {
    const card = nextCard([...this.#cards.values()], this.#streak.value.answers);
    if (card === undefined) return undefined;
    const { exercise, move, askedAt } = card;
    const text = [
      `${gameTitle(exercise)}, move ${move}.`,
      `You went wrong here. Find ${askedAt === null ? "a better move" : "the better move again"}.`,
    ];
    return {
      exercise,
      task: { title: "From your game", text },
      count: (isRight) => this.#count(card, isRight),
    };
  }

  async close(): Promise<void> {
    await this.#backlog?.close();
  }

  #count(card: Card, isRight: boolean): ReturnType<DrillQuestion["count"]> {
    const counting = this.#streak.change((streak) => streakAfter(streak, isRight));
    const [key, after] = [
      keyOf(card.exercise),
      cardAfter(card, isRight, this.#streak.value.answers),
    ];
    this.#cards.set(key, after);
    const title = !isRight
      ? "It will come back soon"
      : isLearnt(after)
      ? "Learnt"
      : `Solved ${after.solved} of ${TIMES_TO_LEARN} times`;
    return {
      outcome: { title, figures: this.figures },
      storing: Promise.all([counting, CARDS.write(this.context.store, [[key, after]])]),
    };
  }
}
