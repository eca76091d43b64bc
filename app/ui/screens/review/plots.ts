import type { Plot } from "../../../../render/scene.ts";
import { secondsOf } from "../../../player/move_record.ts";
import type { Review, ReviewedMove } from "../../../player/review/review.ts";
import type { Topic } from "../../../player/review/topics.ts";

/** The findings that a plot picks out. More would colour all of a long game. */
const MOST_PICKED = 8;

/** The stack's height or each piece's time, with a topic's worst moves and one more singled out. */
export function plotOf({ moves }: Review, topic: Topic, marked?: ReviewedMove): Plot {
  const values = moves.map((move) =>
    topic.isTimed ? secondsOf(move)! : move.position.board.rows.length
  );
  const top = values.reduce((most, value) => Math.max(most, value), 0);
  return {
    values,
    range: [0, top || 1],
    labels: ["0", topic.isTimed ? `${top.toFixed(1)} s` : String(top || 1)],
    marked: marked?.index,
    bad: topic.findings.slice(0, MOST_PICKED).map(({ move }) => move.index),
    caption: topic.isTimed ? "Time of each piece" : "Height of the stack",
  };
}
