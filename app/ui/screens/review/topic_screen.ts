import { hasFrames } from "../../../../engine/rules/rules.ts";
import type { Column, ListScene } from "../../../../render/scene.ts";
import { clockTime } from "../../../player/clock_time.ts";
import { gradeOf } from "../../../player/review/grades.ts";
import type { Topic } from "../../../player/review/topics.ts";
import { moodOf } from "../../scene/move_well.ts";
import type { Context } from "../../screen.ts";
import { type List, ListScreen } from "../list_screen.ts";
import { MoveScreen, type ReviewedGame } from "./move_screen.ts";
import { plotOf } from "./plots.ts";

/** The moves that went wrong in one way, under a plot of the game. Each opens beside the advice. */
export class TopicScreen extends ListScreen {
  constructor(
    context: Context,
    private readonly game: ReviewedGame,
    private readonly topic: Topic,
  ) {
    const list = listOf(context, game, topic);
    super(context, () => list);
  }

  override view(): ListScene {
    const scene = super.view();
    const { move } = this.topic.findings[scene.selected ?? 0];
    return { ...scene, plot: plotOf(this.game.review, this.topic, move) };
  }
}

function listOf(context: Context, game: ReviewedGame, topic: Topic): List {
  const { rules } = game.review.record.setup;
  const own = topic.columns.map((title, place, { length }): Column => ({
    title,
    align: "left",
    isProse: place === length - 1,
  }));
  const places = hasFrames(rules) ? ["Move", "Time"] : ["Move"];
  return {
    title: topic.title,
    text: [topic.help],
    columns: [...places.map((title): Column => ({ title, align: "right" })), ...own],
    items: topic.findings.map(({ move: { index, placed, frame, cost }, cells }) => ({
      cells: [String(placed + 1), ...hasFrames(rules) ? [clockTime(frame, rules)] : [], ...cells],
      mood: topic.isTimed ? undefined : moodOf(gradeOf(cost)),
      open: () => context.open(new MoveScreen(context, game, topic, index)),
    })),
    verb: "show",
  };
}
