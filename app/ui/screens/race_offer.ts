import type { Replay } from "../../../engine/replay/replay.ts";
import { keyed, type Offer } from "../offer.ts";
import type { Context } from "../screen.ts";
import { raceAgainst } from "../versus/replay_race.ts";

/** The offer to race a replay on its own pieces. */
export function raceOffer(context: Context, replay: () => Replay | Promise<Replay>): Offer {
  return keyed("race", "race it", "g", () => openRace(context, replay()));
}

/** Opens the race against a replay once it has come, unless the player has gone elsewhere. */
export async function openRace(
  context: Context,
  coming: Replay | Promise<Replay>,
  isOwnBest = false,
): Promise<void> {
  const { top } = context;
  const { setup, plan } = raceAgainst(await coming, isOwnBest);
  if (context.top === top) context.open(context.screens.duel(setup, plan));
}
