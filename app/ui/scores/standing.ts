import { counted } from "../../../engine/counted.ts";
import type { Line } from "../../../render/scene.ts";
import { type DailyStanding, dailyText } from "../../player/daily.ts";
import { gapText } from "../../player/scores/result.ts";
import { TOP_PLACES } from "../../player/store.ts";
import { openBox } from "../dialog.ts";
import { backOffer, keyed, type Offer, when } from "../offer.ts";
import type { Context } from "../screen.ts";
import type { GameSession } from "../session.ts";
import { gameTitle } from "./titles.ts";

/** Whether a saved game has beaten an earlier best. */
export function isNewBest({ best, saved, match }: GameSession): boolean {
  return best !== undefined && saved?.rank === 1 && !match.aided;
}

/** A saved game's place on its list, how it compares with the best before it, and any streak. */
export function standingLines(session: GameSession): Line[] {
  const { saved, best, match, daily } = session;
  if (!saved?.rank) return [];
  const name = saved.name && `: ${saved.name}`;
  const gap = best && !match.aided ? gapText(saved, best) : undefined;
  return [
    ...saved.rank <= TOP_PLACES ? [`Number ${saved.rank} in ${gameTitle(saved.list)}${name}!`] : [],
    ...gap ? [isNewBest(session) ? { text: gap, mood: "good" as const } : gap] : [],
    ...daily ? [`Streak: ${counted(daily.streak, "day")}.`] : [],
  ];
}

/** The offer to copy the day's result, once it has one. */
export function dailyOffers(context: Context, daily: DailyStanding | undefined): Offer[] {
  return when(daily?.result, keyed("daily", "copy result", "c", () => copyDaily(context, daily!)));
}

/** Copies the day's result, and shows what was copied. */
export function copyDaily(context: Context, daily: DailyStanding): void {
  const lines = dailyText(daily);
  context.frontend.copy(lines.join("\n"));
  // A terminal may ignore the request, and never says so: the box lets the text be selected.
  openBox(context, () => ({ title: "Copied", text: lines }), {
    offers: () => [{ ...backOffer("close", () => context.back()), isPrimary: true }],
  });
}
