import { InputError } from "../../../engine/errors.ts";
import { hasTwoSeats, scripted } from "../../../engine/match.ts";
import { parseFrames } from "../../../engine/notation.ts";
import { type Replay, setupOfReplay } from "../../../engine/replay/replay.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import { isUntimed } from "../../../engine/rules/untimed.ts";
import type { MatchSetup, RacedGame, Setup } from "../../../engine/setup.ts";
import { checkRace } from "../../../engine/versus/race.ts";
import { listOfSetup } from "../../player/scores/score_list.ts";
import type { Store } from "../../player/store.ts";
import { gameTitle } from "../scores/titles.ts";
import { PERSON } from "../seats/person.ts";
import type { DuelPlan } from "./plan.ts";

/** A person's race against a recorded game. */
export interface ReplayRace {
  readonly setup: MatchSetup;
  readonly plan: DuelPlan;
}

/** The race against a replay, on its pieces. Throws an `InputError` if it cannot be raced. */
export function raceAgainst(replay: Replay, isOwnBest = false): ReplayRace {
  // The replay may have a level that never sticks. The person plays as the cartridge does.
  const { cartridge: _, ...setup } = setupOfReplay(replay);
  return raceIn(setup, replay, { isOwnBest, keepsPieces: true });
}

/** The race against the best game of this setup's list. Rejects if it has none. */
export async function raceAgainstBest(store: Store, setup: Setup<FrameRules>): Promise<ReplayRace> {
  const list = listOfSetup(setup);
  const [best] = await store.topScores(list);
  if (best === undefined) {
    throw new InputError(`you have no best to race in ${gameTitle(list)}; finish a game first`);
  }
  return raceIn(setup, await store.replayOf(best.id), { isOwnBest: true, keepsPieces: false });
}

/** The plan in which a person races this replay. */
export function planAgainst(replay: Replay, terms: NonNullable<DuelPlan["recording"]>): DuelPlan {
  const name = terms.isOwnBest ? "Your best" : "Replay";
  const controller = scripted(parseFrames(replay.inputs));
  const player = {
    isLive: false,
    racedGame: racedGameOf(replay),
    sit: () => ({ name, controller }),
  };
  return { players: [PERSON, player], firstTo: 1, recording: terms };
}

function raceIn(
  game: Setup<FrameRules>,
  replay: Replay,
  terms: NonNullable<DuelPlan["recording"]>,
): ReplayRace {
  if (hasTwoSeats(replay.setup)) {
    throw new InputError(
      "only a game that was played alone can be raced, and this one has two wells",
    );
  }
  if (isUntimed(replay.setup.rules)) {
    throw new InputError("a typed game has no clock, so it cannot be raced");
  }
  const setup = { ...game, race: true, racedGame: racedGameOf(replay) };
  checkRace(setup);
  return { setup, plan: planAgainst(replay, terms) };
}

function racedGameOf(replay: Replay): RacedGame {
  return { setup: setupOfReplay(replay), frames: replay.result.frames };
}
