import type { Replay } from "../../../../engine/replay/replay.ts";
import { type FrameRules, hasFrames } from "../../../../engine/rules/rules.ts";
import type { ComparisonScene } from "../../../../render/scene.ts";
import { causeOf } from "../../../player/errors.ts";
import type { Review, ReviewedMove } from "../../../player/review/review.ts";
import type { Topic } from "../../../player/review/topics.ts";
import { commonOffers } from "../../common_offers.ts";
import { KeyGuard } from "../../input/key_guard.ts";
import { bound, keyed, type Offer, primary, when } from "../../offer.ts";
import { verdictScene } from "../../scene/move_well.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { copyOffer } from "../link_box.ts";
import { TryScreen } from "../try_screen.ts";
import { plotOf } from "./plots.ts";
import { accuracyText } from "./summary.ts";

/** A review, and the game's replay if it has one. */
export interface ReviewedGame {
  readonly review: Review;
  readonly replay?: Replay;
  /** The seat that is reviewed. */
  readonly seat: number;
}

/** One move of a reviewed game: what was played, or tried since, beside what the coach advises. */
export class MoveScreen implements Screen {
  /** Set after a try, whose last keys may still be on their way. */
  guard: KeyGuard | undefined;
  /** The player's latest try at the move on show. */
  #tried: ReviewedMove | undefined;

  /** @param topic The one whose findings can be jumped between. */
  constructor(
    private readonly context: Context,
    private readonly game: ReviewedGame,
    private readonly topic: Topic,
    private index: number,
  ) {}

  get pace(): number {
    return this.guard?.pace ?? 0;
  }

  tick(): Tick {
    return this.guard!.tick();
  }

  offers(): Offer[] {
    const { context, topic, game: { review, replay, seat } } = this;
    const { frame, position, position: { rules } } = review.moves[this.index];
    const toFinding = (id: string, label: string, keys: string[], step: number): Offer => ({
      id,
      label,
      keys,
      repeats: true,
      do: () => this.#goToFinding(step),
    });
    const toMove = (key: string, label: string, step: number): Offer => ({
      ...keyed(key, label, key, () => this.#show(this.index + step)),
      group: "move",
      repeats: true,
    });
    const tryLabel = this.#tried ? "try again" : "try it";
    const openReplay = (): void => context.open(context.screens.replay(replay!, { frame, seat }));
    return [
      ...hasFrames(rules) ? [bound("takeOver", tryLabel, () => this.#try(rules))] : [],
      toFinding("nextFinding", `next ${topic.noun}`, ["n", "down", "space"], 1),
      toFinding("previousFinding", `${topic.noun} before`, ["b", "up"], -1),
      toMove("left", "move before", -1),
      toMove("right", "next move", 1),
      { ...toMove("home", "first move", -Infinity), isUnlisted: true },
      { ...toMove("end", "last move", Infinity), isUnlisted: true },
      ...when(replay, primary("replay", "replay", openReplay)),
      copyOffer(context, () => position),
      ...commonOffers(context),
    ];
  }

  view(): ComparisonScene {
    const { topic, game: { review, review: { moves, mode } } } = this;
    const move = this.#tried ?? moves[this.index];
    const name = this.#tried
      ? "Your try"
      : `Move ${move.placed + 1} of ${moves.at(-1)!.placed + 1}`;
    const foot = { title: `Accuracy ${accuracyText(review)}`, plot: plotOf(review, topic, move) };
    const scene = verdictScene(move, name, mode, foot);
    if (this.#tried) {
      const [tried, advised] = scene.wells;
      return { ...scene, wells: [{ ...tried, caption: "Tried" }, advised] };
    }
    const note = topic.findings.find((finding) => finding.move === move)?.note;
    if (note === undefined) return scene;
    const [verdict] = scene.panels;
    return {
      ...scene,
      title: note,
      panels: [{ ...verdict, text: [note, ...verdict.text!] }, foot],
    };
  }

  /** In the order of the game, going round at its ends. */
  #goToFinding(step: number): string | void {
    const { findings, noun } = this.topic;
    const indexes = findings.map(({ move }) => move.index).sort((a, b) => (a - b) * step);
    if (indexes.length === 0) return `The game has no ${noun}.`;
    this.#show(indexes.find((index) => (index - this.index) * step > 0) ?? indexes[0]);
  }

  #show(index: number): void {
    this.index = Math.min(Math.max(index, 0), this.game.review.moves.length - 1);
    this.#tried = undefined;
  }

  #try(rules: FrameRules): void {
    const { context, game: { review } } = this;
    const move = review.moves[this.index];
    context.open(
      new TryScreen(context, {
        title: `Try move ${move.placed + 1} again`,
        position: { ...move.position, rules },
        judge: (placement) =>
          review.gradeTry(move, placement).then((tried) => {
            if (tried.index === this.index) this.#tried = tried;
            this.guard = new KeyGuard(context);
          }, (error) => `The coach could not grade it: ${causeOf(error)}`),
      }),
    );
  }
}
