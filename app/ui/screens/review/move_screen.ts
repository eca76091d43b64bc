import type { Replay } from "../../../../engine/replay/replay.ts";
import { Timeline } from "../../../../engine/replay/timeline.ts";
import type { ComparisonScene, Plot } from "../../../../render/scene.ts";
import { gradeOf, isMistake } from "../../../player/review/grades.ts";
import type { Review, ReviewedMove } from "../../../player/review/review.ts";
import { kindOf } from "../../../player/review/outcome.ts";
import { faultsOf, meritsOf } from "../../../player/review/words.ts";
import { commonOffers } from "../../common_offers.ts";
import { bound, keyed, type Offer, primary } from "../../offer.ts";
import { iconOf } from "../../scene/game_scene.ts";
import { moveWell } from "../../scene/move_well.ts";
import type { Context, Screen } from "../../screen.ts";
import { GameSession } from "../../session.ts";
import { copyOffer } from "../link_box.ts";

/** The reasons that are given for a move. */
const MOST_REASONS = 2;

/** One move of a reviewed game: what was played, beside what the coach advises. */
export class MoveScreen implements Screen {
  constructor(
    private readonly context: Context,
    private readonly replay: Replay,
    private readonly review: Review,
    private index: number,
  ) {}

  offers(): Offer[] {
    const { context, replay } = this;
    const { frame, position } = this.review.moves[this.index];
    const toMistake = (id: string, label: string, keys: string[], step: number): Offer => ({
      id,
      label,
      keys,
      repeats: true,
      do: () => this.#goToMistake(step),
    });
    const toMove = (key: string, label: string, step: number): Offer => ({
      ...keyed(key, label, key, () => this.#step(step)),
      group: "move",
      repeats: true,
    });
    return [
      toMistake("nextMistake", "next mistake", ["n", "down", "space"], 1),
      toMistake("previousMistake", "previous", ["b", "up"], -1),
      toMove("left", "move before", -1),
      toMove("right", "next move", 1),
      { ...toMove("home", "first move", -Infinity), isUnlisted: true },
      { ...toMove("end", "last move", Infinity), isUnlisted: true },
      bound("takeOver", "try it", () => this.#tryAgain(frame)),
      primary("replay", "replay", () => context.open(context.screens.replay(replay, frame))),
      copyOffer(context, () => position),
      ...commonOffers(context),
    ];
  }

  view(): ComparisonScene {
    const { review, index } = this;
    const move = review.moves[index];
    const { position, played, advised, cost } = move;
    const title = `Move ${index + 1} of ${review.moves.length}: ${gradeOf(cost)}`;
    const faults = cost > 0 ? faultsOf(position, played, advised, this.replay.setup.mode) : [];
    return {
      kind: "comparison",
      title: `${index + 1}, ${gradeOf(cost)}: ${faults[0] ?? "as advised"}`,
      wells: [moveWell("Played", position, played), moveWell("Advised", position, advised)],
      next: position.queue.slice(1).map((kind) => iconOf(position.rules, kind)),
      panels: [
        { title, text: wordsOn(move, faults) },
        { title: `Accuracy ${accuracyText(review)}`, plot: healthPlot(review, move) },
      ],
    };
  }

  /** In the order of the game, going round at its ends. */
  #goToMistake(step: number): string | void {
    const mistakes = this.review.moves.filter(isMistake);
    if (step < 0) mistakes.reverse();
    const move = mistakes.find(({ index }) => (index - this.index) * step > 0) ?? mistakes[0];
    if (move === undefined) return "The game has no mistake.";
    this.index = move.index;
  }

  #step(moves: number): void {
    this.index = Math.min(Math.max(this.index + moves, 0), this.review.moves.length - 1);
  }

  #tryAgain(frame: number): void {
    const { context, replay } = this;
    const match = Object.assign(new Timeline(replay).at(frame), { aided: true });
    context.open(context.screens.play(new GameSession(context, match)));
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

function wordsOn({ position, played, advised }: ReviewedMove, faults: string[]): string[] {
  const merits = joined(meritsOf(position, advised));
  if (played === advised) return [`The coach finds nothing better${merits && `: it ${merits}`}.`];
  const advice = advised.useHold
    ? `The coach holds; the ${kindOf(position, advised)}`
    : "The coach's move";
  return [
    `It ${joined(faults)}.`,
    ...merits ? [`${advice} ${merits}.`] : [],
  ];
}

function joined(reasons: readonly string[]): string {
  return reasons.slice(0, MOST_REASONS).join(", and ");
}
