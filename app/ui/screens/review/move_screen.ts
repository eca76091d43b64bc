import type { Replay } from "../../../../engine/replay/replay.ts";
import { Timeline } from "../../../../engine/replay/timeline.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { ComparisonScene, Hint, Plot } from "../../../../render/scene.ts";
import { gradeOf, isMistake } from "../../../player/review/grades.ts";
import type { Review, ReviewedMove } from "../../../player/review/review.ts";
import { kindOf } from "../../../player/review/outcome.ts";
import { faultsOf, meritsOf } from "../../../player/review/words.ts";
import { doCommonAction, pressedKey, struckKey } from "../../input/common_keys.ts";
import { actionOf, hintsFor } from "../../../player/keys.ts";
import { iconOf } from "../../scene/game_scene.ts";
import { moveWell } from "../../scene/move_well.ts";
import type { Context, Screen } from "../../screen.ts";
import { GameSession } from "../../session.ts";
import { COPY_HINT, LinkBox } from "../link_box.ts";

/** The reasons that are given for a move. */
const MOST_REASONS = 2;

const STEPS = new Map(Object.entries({ left: -1, right: 1, home: -Infinity, end: Infinity }));
const MISTAKE_STEPS = new Map(Object.entries({ n: 1, down: 1, space: 1, b: -1, up: -1 }));

/** One move of a reviewed game: what was played, beside what the coach advises. */
export class MoveScreen implements Screen {
  readonly #link: LinkBox;
  #status: string | undefined;

  constructor(
    private readonly context: Context,
    private readonly replay: Replay,
    private readonly review: Review,
    private index: number,
  ) {
    this.#link = new LinkBox(context);
  }

  handle(event: InputEvent): void {
    const key = struckKey(event);
    if (key === undefined || this.#link.handle(event)) return;
    this.#status = undefined;
    if (STEPS.has(key)) {
      this.index = Math.min(
        Math.max(this.index + STEPS.get(key)!, 0),
        this.review.moves.length - 1,
      );
    } else if (MISTAKE_STEPS.has(key)) this.#goToMistake(MISTAKE_STEPS.get(key)!);
    else if (pressedKey(event)) this.#do(key);
  }

  scene(): ComparisonScene {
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
      status: this.#status,
      hints: this.#hints(),
      overlay: this.#link.overlay,
    };
  }

  /** In the order of the game, going round at its ends. */
  #goToMistake(step: number): void {
    const mistakes = this.review.moves.filter(isMistake);
    if (step < 0) mistakes.reverse();
    const move = mistakes.find(({ index }) => (index - this.index) * step > 0) ?? mistakes[0];
    if (move) this.index = move.index;
    else this.#status = "The game has no mistake.";
  }

  #do(key: string): void {
    const { context, replay } = this;
    const { frame, position } = this.review.moves[this.index];
    const action = actionOf(context.bindings, key);
    if (key === "enter") context.open(context.screens.replay(replay, frame));
    else if (COPY_HINT.keys.includes(key)) void this.#link.copy(position);
    else if (key === "escape" || key === "backspace" || action === "menu") context.back();
    else if (action === "takeOver") {
      const match = Object.assign(new Timeline(replay).at(frame), { aided: true });
      context.open(context.screens.play(new GameSession(context, match)));
    } else doCommonAction(context, action);
  }

  #hints(): Hint[] {
    const { bindings, frontend } = this.context;
    return [
      { keys: ["n"], label: "next mistake" },
      { keys: ["b"], label: "previous" },
      { keys: ["left", "right"], label: "move" },
      { keys: ["escape"], label: "back" },
      ...hintsFor(bindings, { "try it": ["takeOver"] }),
      { keys: ["enter"], label: "replay" },
      COPY_HINT,
      ...hintsFor(bindings, { quit: frontend.canQuit ? ["quit"] : [] }),
    ];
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
