import type { Limits } from "../../../../agents/agent.ts";
import { counted } from "../../../../engine/counted.ts";
import type { Replay } from "../../../../engine/replay/replay.ts";
import type { Column, ListScene } from "../../../../render/scene.ts";
import { chooser } from "../list_items.ts";
import { type List, ListScreen } from "../list_screen.ts";
import { clockTime } from "../../../player/clock_time.ts";
import { sentence } from "../../../player/errors.ts";
import type { Context } from "../../screen.ts";
import { gradeOf, GRADES } from "../../../player/review/grades.ts";
import type { Review, ReviewedMove } from "../../../player/review/review.ts";
import { Reviewer, TAP_GAPS } from "../../coach/reviewer.ts";
import { faultsOf } from "../../../player/review/words.ts";
import { accuracyText, healthPlot, MoveScreen } from "./move_screen.ts";

/** The mistakes that are listed. */
const MOST_LISTED = 5;

const COLUMNS: readonly Column[] = [
  { title: "Move", align: "right" },
  { title: "Time", align: "right" },
  { title: "Grade", align: "left" },
  { title: "Why", align: "left", isProse: true },
];

/** How a game went, and the mistakes that started its trouble. Each opens beside the advice. */
export class ReviewScreen extends ListScreen {
  readonly #reviewer: Reviewer;

  /** @param limits Those of the agent that played, where they are known. */
  constructor(context: Context, replay: Replay, limits?: Limits) {
    const reviewer = new Reviewer(context, replay, limits);
    super(context, () => listOf(context, reviewer));
    this.#reviewer = reviewer;
  }

  override view(): ListScene {
    const scene = super.view();
    const { review } = this.#reviewer;
    const move = review && listed(review)[scene.selected ?? 0];
    return { ...scene, plot: review && healthPlot(review, move) };
  }
}

function listOf(context: Context, reviewer: Reviewer): List {
  const { review, replay, status, tapGap } = reviewer;
  const presses = (gap: number): string =>
    String(Math.round(replay.setup.rules.framesPerSecond / gap));
  const speed = `Advice assumes ${presses(tapGap)} presses a second.`;
  const gaps = [...new Set([...TAP_GAPS, tapGap])].sort((a, b) => b - a);
  const show = (index: number) => (): void =>
    context.open(new MoveScreen(context, replay, review!, index));
  const items = review === undefined || review.moves.length === 0 ? [] : [
    ...listed(review).map((move) => ({ ...itemOf(move, replay), open: show(move.index) })),
    { cells: ["All", "", "", "step through from the start"], open: show(0) },
  ];
  return {
    title: "Review",
    text: [...review ? summaryOf(review) : [status], speed],
    columns: review?.mistakes.length ? COLUMNS : undefined,
    items,
    verb: "show",
    tabs: chooser("Tap speed", gaps, tapGap, {
      show: presses,
      set: (gap) => reviewer.setTapGap(gap),
    }),
    close: () => reviewer.close(),
  };
}

function listed({ mistakes }: Review): readonly ReviewedMove[] {
  return mistakes.slice(0, MOST_LISTED);
}

function summaryOf(review: Review): string[] {
  const { moves, mistakes } = review;
  if (moves.length === 0) return ["No piece was placed, so there is nothing to review."];
  const grades = moves.map(({ cost }) => gradeOf(cost));
  const counts = GRADES.filter((grade) => grades.includes(grade))
    .map((grade) => `${grade} ${grades.filter((its) => its === grade).length}`);
  const verdict = mistakes.length === 0 ? ", with no mistake" : "";
  return [
    `Accuracy ${accuracyText(review)} over ${counted(moves.length, "move")}${verdict}.`,
    `${sentence(counts.join(", "))}.`,
  ];
}

function itemOf(move: ReviewedMove, { setup }: Replay): { cells: string[]; help: string } {
  const { index, frame, cost, position, played, advised } = move;
  const [why] = faultsOf(position, played, advised, setup.mode);
  return {
    cells: [String(index + 1), clockTime(frame, setup.rules), gradeOf(cost), why],
    help: "The mistakes that started most of the trouble come first.",
  };
}
