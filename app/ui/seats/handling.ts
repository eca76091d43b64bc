import { digest } from "../../../engine/digest.ts";
import { type FrameRules, hasFrames } from "../../../engine/rules/rules.ts";
import type { MatchSetup } from "../../../engine/setup.ts";
import {
  allowsHandling,
  type Handling,
  withHandling,
  withUsualHandling,
} from "../../player/settings.ts";
import type { Services } from "../host.ts";
import type { Player } from "./seat.ts";

/** The setup of a new match, in which each seat has its own player's handling. */
export function withHandlingOf(
  context: Services,
  setup: MatchSetup,
  players: readonly Player[],
): MatchSetup {
  const handlings = players.map((player) => player.handling?.(context));
  if (handlings.every((handling) => handling === undefined)) return setup;
  return withHandlings({ ...setup, rules: asOffered(context, setup.rules) }, handlings);
}

/** The setup with a handling for each seat. A seat with none plays by the rules' own numbers. */
export function withHandlings(
  { opponentHandling: _, ...setup }: MatchSetup,
  handlings: readonly (Handling | undefined)[],
): MatchSetup {
  const [rules, second] = handlings.map((own) =>
    own ? withHandling(setup.rules, own) : setup.rules
  );
  if (second?.step !== "standard" || digest(second) === digest(rules)) return { ...setup, rules };
  const { shiftDelay, shiftRepeat, opposingShifts, softDrop } = second;
  const opponentHandling = { shiftDelay, shiftRepeat, opposingShifts, softDrop };
  return { ...setup, rules, opponentHandling };
}

/** These rules before any player's handling was laid over them, where that is known. */
function asOffered({ ruleSets }: Services, rules: FrameRules): FrameRules {
  const offered = allowsHandling(rules) ? Object.values(ruleSets).filter(hasFrames) : [];
  if (offered.includes(rules)) return rules;
  const usual = digest(withUsualHandling(rules));
  return offered.find((other) => digest(withUsualHandling(other)) === usual) ?? rules;
}
