import type { Limits } from "../../../../agents/agent.ts";
import { counted } from "../../../../engine/counted.ts";
import type { Replay } from "../../../../engine/replay/replay.ts";
import { type FrameRules, hasFrames } from "../../../../engine/rules/rules.ts";
import type { Column, ListScene } from "../../../../render/scene.ts";
import { type Chooser, chooser, type ListItem } from "../list_items.ts";
import { type List, ListScreen } from "../list_screen.ts";
import { clockTime } from "../../../player/clock_time.ts";
import { type MoveRecord, recordOfReplay } from "../../../player/move_record.ts";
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
  constructor(context: Context, game: Replay | MoveRecord, limits?: Limits) {
    const [record, replay] = "moves" in game ? [game] : [recordOfReplay(game), game];
    const reviewer = new Reviewer(context, record, limits);
    super(context, () => listOf(context, reviewer, replay));
    this.#reviewer = reviewer;
  }

  override view(): ListScene {
    const scene = super.view();
    const { review } = this.#reviewer;
    const move = review && listed(review)[scene.selected ?? 0];
    return { ...scene, plot: review && healthPlot(review, move) };
  }
}

function listOf(context: Context, reviewer: Reviewer, replay: Replay | undefined): List {
  const { review, status, record: { setup: { rules } } } = reviewer;
  const speed = hasFrames(rules) ? speedChooser(reviewer, rules) : undefined;
  const show = (index: number) => (): void =>
    context.open(new MoveScreen(context, review!, index, replay));
  const cellsOf = (move: string, time: string, ...rest: string[]): string[] =>
    hasFrames(rules) ? [move, time, ...rest] : [move, ...rest];
  const itemOf = (move: ReviewedMove): ListItem => {
    const { index, placed, frame, cost, position, played, advised } = move;
    const [why] = faultsOf(position, played, advised, review!.mode);
    const time = hasFrames(rules) ? clockTime(frame, rules) : "";
    return {
      cells: cellsOf(String(placed + 1), time, gradeOf(cost), why),
      help: "The mistakes that started most of the trouble come first.",
      open: show(index),
    };
  };
  const items = review === undefined || review.moves.length === 0 ? [] : [
    ...listed(review).map(itemOf),
    { cells: cellsOf("All", "", "", "step through every move"), open: show(0) },
  ];
  const columns = COLUMNS.filter(({ title }) => title !== "Time" || hasFrames(rules));
  return {
    title: "Review",
    text: [
      ...review ? summaryOf(review) : [status],
      ...speed ? [`Advice assumes ${speed.values[speed.index]} presses a second.`] : [],
    ],
    columns: review?.mistakes.length ? columns : undefined,
    items,
    verb: "show",
    tabs: speed,
    close: () => reviewer.close(),
  };
}

function speedChooser(reviewer: Reviewer, { framesPerSecond }: FrameRules): Chooser {
  const gaps = [...new Set([...TAP_GAPS, reviewer.tapGap])].sort((a, b) => b - a);
  return chooser("Tap speed", gaps, reviewer.tapGap, {
    show: (gap) => String(Math.round(framesPerSecond / gap)),
    set: (gap) => reviewer.setTapGap(gap),
  });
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
  const span = `${moves[0].placed > 0 ? "the last " : ""}${counted(moves.length, "move")}`;
  const verdict = mistakes.length === 0 ? ", with no mistake" : "";
  return [
    `Accuracy ${accuracyText(review)} over ${span}${verdict}.`,
    `${sentence(counts.join(", "))}.`,
  ];
}
