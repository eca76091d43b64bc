import type { Replay } from "../../../../engine/replay/replay.ts";
import { type FrameRules, hasFrames } from "../../../../engine/rules/rules.ts";
import type { ComparisonScene, Plot } from "../../../../render/scene.ts";
import { causeOf } from "../../../player/errors.ts";
import { isMistake } from "../../../player/review/grades.ts";
import type { Review, ReviewedMove } from "../../../player/review/review.ts";
import { commonOffers } from "../../common_offers.ts";
import { KeyGuard } from "../../input/key_guard.ts";
import { bound, keyed, type Offer, primary, when } from "../../offer.ts";
import { verdictScene } from "../../scene/move_well.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { copyOffer } from "../link_box.ts";
import { TryScreen } from "../try_screen.ts";

/** One move of a reviewed game: what was played, or tried since, beside what the coach advises. */
export class MoveScreen implements Screen {
  /** Set after a try, whose last keys may still be on their way. */
  guard: KeyGuard | undefined;
  /** The player's latest try at the move on show. */
  #tried: ReviewedMove | undefined;

  /** @param replay The game's, if it has one. */
  constructor(
    private readonly context: Context,
    private readonly review: Review,
    private index: number,
    private readonly replay?: Replay,
  ) {}

  get pace(): number {
    return this.guard?.pace ?? 0;
  }

  tick(): Tick {
    return this.guard!.tick();
  }

  offers(): Offer[] {
    const { context, replay } = this;
    const { frame, position, position: { rules } } = this.review.moves[this.index];
    const toMistake = (id: string, label: string, keys: string[], step: number): Offer => ({
      id,
      label,
      keys,
      repeats: true,
      do: () => this.#goToMistake(step),
    });
    const toMove = (key: string, label: string, step: number): Offer => ({
      ...keyed(key, label, key, () => this.#show(this.index + step)),
      group: "move",
      repeats: true,
    });
    const tryLabel = this.#tried ? "try again" : "try it";
    const openReplay = (): void => context.open(context.screens.replay(replay!, frame));
    return [
      ...hasFrames(rules) ? [bound("takeOver", tryLabel, () => this.#try(rules))] : [],
      toMistake("nextMistake", "next mistake", ["n", "down", "space"], 1),
      toMistake("previousMistake", "previous", ["b", "up"], -1),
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
    const { review, review: { moves, mode } } = this;
    const move = this.#tried ?? moves[this.index];
    const name = this.#tried
      ? "Your try"
      : `Move ${move.placed + 1} of ${moves.at(-1)!.placed + 1}`;
    const foot = { title: `Accuracy ${accuracyText(review)}`, plot: healthPlot(review, move) };
    return verdictScene(move, name, mode, foot);
  }

  /** In the order of the game, going round at its ends. */
  #goToMistake(step: number): string | void {
    const mistakes = this.review.moves.filter(isMistake);
    if (step < 0) mistakes.reverse();
    const move = mistakes.find(({ index }) => (index - this.index) * step > 0) ?? mistakes[0];
    if (move === undefined) return "The game has no mistake.";
    this.#show(move.index);
  }

  #show(index: number): void {
    this.index = Math.min(Math.max(index, 0), this.review.moves.length - 1);
    this.#tried = undefined;
  }

  #try(rules: FrameRules): void {
    const { context, review } = this;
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

/** Such as `87%`. Only a game of none but the best moves has 100. */
export function accuracyText({ accuracy }: Review): string {
  return `${Math.floor(100 * accuracy)}%`;
}

/** How the position went, with one move singled out. */
export function healthPlot({ health }: Review, move: ReviewedMove | undefined): Plot {
  const caption = "The stack, move by move";
  return { values: health, range: [0, 1], labels: ["lost", "safe"], marked: move?.index, caption };
}
