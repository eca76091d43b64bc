import { counted } from "../../../../engine/counted.ts";
import { hasTwoSeats } from "../../../../engine/match.ts";
import { isDuel } from "../../../../engine/modes/versus.ts";
import type { Replay } from "../../../../engine/replay/replay.ts";
import { type FrameRules, hasFrames } from "../../../../engine/rules/rules.ts";
import { type MoveRecord, recordOfReplay } from "../../../player/move_record.ts";
import { type Downfall, downfallOf } from "../../../player/review/downfall.ts";
import { risenIn } from "../../../player/review/duel.ts";
import type { Review } from "../../../player/review/review.ts";
import { mistakesOf, topicsOf } from "../../../player/review/topics.ts";
import { keepReviewOf } from "../../coach/backlog.ts";
import { Reviewer, TAP_GAPS } from "../../coach/reviewer.ts";
import { keyed, type Offer } from "../../offer.ts";
import type { Context, ReviewOptions } from "../../screen.ts";
import { chooser, type ListItem } from "../list_items.ts";
import { type List, ListScreen } from "../list_screen.ts";
import { MoveScreen, type ReviewedGame } from "./move_screen.ts";
import { plotOf } from "./plots.ts";
import { gradeCounts, summaryOf } from "./summary.ts";
import { TopicScreen } from "./topic_screen.ts";

type Contents = Pick<List, "text" | "plot" | "items">;

/** How a game went and the habits that cost most. Its rows lead to the moves behind them. */
export function reviewScreen(
  context: Context,
  game: Replay | MoveRecord,
  { limits, seat = 0, id }: ReviewOptions = {},
): ListScreen {
  const [whole, replay] = "moves" in game ? [game] : [recordOfReplay(game, seat), game];
  const record = context.frontend.playsByGestures ? withoutKeys(whole) : whole;
  const { rules } = record.setup;
  const keep = async (review: Review): Promise<void> => {
    if (id === undefined || replay === undefined) return;
    await keepReviewOf(context.store, { id, seat, frames: replay.result.frames }, review);
  };
  const reviewer = new Reviewer(context, record, limits, keep);
  const made = new WeakMap<Review, Contents>();
  const name = replay && hasTwoSeats(replay.setup) &&
    (replay.players?.[seat] ?? ["left well", "right well"][seat]);
  const otherSide = (): void =>
    context.replace(reviewScreen(context, game, { limits, seat: 1 - seat, id }));
  const offers: Offer[] = name && replay ? [keyed("otherSide", "other side", "o", otherSide)] : [];

  function contents(): Contents {
    const { review, status } = reviewer;
    if (review === undefined) return { text: [status], items: [] };
    if (!made.has(review)) made.set(review, contentsOf(context, { review, replay, seat }));
    return made.get(review)!;
  }

  return new ListScreen(context, () => {
    const { text, plot, items } = contents();
    // Once the tap speed's row has been used, it stays while the coach works, so that the cursor
    // does not jump.
    const hasSpeed = hasFrames(rules) && (items.length > 0 || reviewer.isRetuned);
    return {
      title: name ? `Review: ${name}` : "Review",
      ...{ text, plot, offers },
      items: [...items, ...hasSpeed ? [speedItem(reviewer, rules)] : []],
      verb: "show",
      close: () => reviewer.close(),
    };
  });
}

/** Finesse is not judged in such a record. */
function withoutKeys(record: MoveRecord): MoveRecord {
  const moves = record.moves.map((move) => ({
    ...move,
    keys: undefined,
    finesseFaults: undefined,
  }));
  return { ...record, moves };
}

function contentsOf(context: Context, game: ReviewedGame): Contents {
  const { review } = game;
  const text = summaryOf(review);
  if (review.moves.length === 0) return { text, items: [] };
  const topics = topicsOf(review);
  const show = (index: number) => (): void =>
    context.open(new MoveScreen(context, game, mistakesOf(review), index));
  const downfall = downfallOf(review);
  const ending = downfall ? [endingItem(downfall, show)] : [];
  const ofTopics = topics.map((topic): ListItem => {
    const { title: label, gist, help, findings } = topic;
    if (findings.length === 0) {
      return { label, detail: "none", help, mood: "good", open: () => "This game has none." };
    }
    return {
      label,
      detail: gist,
      help,
      open: () => context.open(new TopicScreen(context, game, topic)),
    };
  });
  const everyMove = {
    label: "Every move",
    detail: gradeCounts(review),
    help: "Step through the game, each move beside the coach's.",
    open: show(0),
  };
  // What led to a top-out matters most in a duel, since a solo game usually ends that way anyhow.
  const items = isDuel(review.mode)
    ? [...ending, ...ofTopics, everyMove]
    : [...ofTopics, everyMove, ...ending];
  return { text, plot: plotOf(review, topics[0]), items };
}

function endingItem({ climb, culprit }: Downfall, show: (index: number) => () => void): ListItem {
  if (culprit) {
    return {
      label: "The move that lost it",
      detail: `move ${culprit.placed + 1} ${culprit.fault!.words}`,
      help: "The worst mistake since the stack was last at half height.",
      mood: "bad",
      open: show(culprit.index),
    };
  }
  const risen = risenIn(climb);
  const garbage = risen > 0 ? `, with ${counted(risen, "row")} of garbage` : "";
  return {
    label: "The last climb",
    detail: `${counted(climb.length, "move")}${garbage}`,
    help: "No one mistake lost it. Step through the moves that took the stack to the top.",
    open: show(climb[0].index),
  };
}

function speedItem(reviewer: Reviewer, { framesPerSecond }: FrameRules): ListItem {
  const gaps = [...new Set([...TAP_GAPS, reviewer.tapGap])].sort((a, b) => b - a);
  return {
    choice: chooser("Tap speed", gaps, reviewer.tapGap, {
      show: (gap) => `${Math.round(framesPerSecond / gap)} a second`,
      set: (gap) => reviewer.setTapGap(gap),
    }),
    help: "The coach advises only moves that presses at this speed can reach.",
  };
}
