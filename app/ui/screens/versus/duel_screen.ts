import type { Match } from "../../../../engine/match.ts";
import type { MatchSetup } from "../../../../engine/setup.ts";
import type { Context, Screen } from "../../screen.ts";
import { agentPlayer } from "../../seats/agent.ts";
import { PERSON } from "../../seats/person.ts";
import { GameSession } from "../../session.ts";
import { Duel } from "../../versus/duel.ts";
import type { DuelPlan } from "../../versus/plan.ts";
import { standInFor } from "../../versus/take_over.ts";
import { PlayDuelScreen } from "./play_duel_screen.ts";
import { DuelResultScreen } from "./result_screen.ts";
import { WatchDuelScreen } from "./watch_duel_screen.ts";

/** The first duel or race of a series. */
export function beginDuel(context: Context, setup: MatchSetup, plan: DuelPlan): Screen {
  return duelScreen(context, Duel.begin(context, setup, plan));
}

/** A person plays the first seat of a replay on, against an agent. */
export function takeOverDuel(context: Context, match: Match): Screen {
  const plan: DuelPlan = { players: [PERSON, agentPlayer(standInFor(match))], firstTo: 1 };
  return duelScreen(context, new Duel(context, new GameSession(context, match), plan));
}

function duelScreen(context: Context, duel: Duel): Screen {
  const show = (next: Duel): void => context.replace(duelScreen(context, next));
  if (duel.verdict) return new DuelResultScreen(context, duel, duel.verdict, show);
  return duel.isLive
    ? new PlayDuelScreen(context, duel, show)
    : new WatchDuelScreen(context, duel, show);
}
