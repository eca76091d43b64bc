import { counted } from "../../../../engine/counted.ts";
import { timeText } from "../../../player/clock_time.ts";
import { dailySetup, type DailyStanding, finishSeconds } from "../../../player/daily.ts";
import { dailyStanding } from "../../../player/daily_record.ts";
import { listOfSetup } from "../../../player/scores/score_list.ts";
import { copyDaily } from "../../scores/standing.ts";
import type { Context, Screen } from "../../screen.ts";
import type { ListItem } from "../list_items.ts";
import { ListScreen } from "../list_screen.ts";
import { begin } from "../new_game.ts";
import { openRace } from "../race_offer.ts";
import { scoresScreen } from "./scores_screen.ts";

/** Today's sprint: how it has gone, and the streak. */
export function dailyMenu(context: Context): Screen {
  let daily: DailyStanding | undefined;
  return new ListScreen(context, () => ({
    title: "Daily sprint",
    text: daily && standingText(daily),
    items: [
      {
        label: "Play",
        help: "40 lines. Everyone has the same pieces until midnight UTC.",
        open: () => context.open(begin(context, dailySetup(context.today()))),
      },
      ...daily ? resultItems(context, daily) : [],
      {
        label: "Top ten",
        help: "Your best daily sprints, of any day.",
        open: () => context.open(scoresScreen(context, { list: listOfSetup(dailySetup(0)) })),
      },
    ],
  }), async () => void (daily = await dailyStanding(context.store, context.today())));
}

function resultItems(context: Context, daily: DailyStanding): ListItem[] {
  const { result } = daily;
  if (result === undefined) return [];
  return [{
    label: "Race today's best",
    help: "Your best run of today plays beside you.",
    open: () => openRace(context, context.store.replayOf(result.id), true),
  }, {
    label: "Copy your result",
    help: "A few lines of text to send to a friend.",
    open: () => copyDaily(context, daily),
  }];
}

function standingText({ date, result, streak, longestStreak }: DailyStanding): string[] {
  const today = result ? `your best is ${timeText(finishSeconds(result), 2)}` : "not finished yet";
  const longest = longestStreak > streak ? ` Your longest was ${longestStreak}.` : "";
  return [`${date}: ${today}.`, `Streak: ${counted(streak, "day")}.${longest}`];
}
