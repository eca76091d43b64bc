import { digest } from "../../../engine/digest.ts";
import { type FrameRules, hasFrames } from "../../../engine/rules/rules.ts";
import { allowsHandling, withHandling, withUsualHandling } from "../../player/settings.ts";
import type { Services } from "../host.ts";
import type { Player } from "./seat.ts";

/** The rules of a new match. It has one set for all seats, with the first handling among them. */
export function rulesFor(
  context: Services,
  rules: FrameRules,
  players: readonly Player[],
): FrameRules {
  const handling = players.find((player) => player.handling)?.handling?.(context);
  return handling ? withHandling(asOffered(context, rules), handling) : rules;
}

/** These rules before any player's handling was laid over them, where that is known. */
function asOffered({ ruleSets }: Services, rules: FrameRules): FrameRules {
  const offered = allowsHandling(rules) ? Object.values(ruleSets).filter(hasFrames) : [];
  if (offered.includes(rules)) return rules;
  const usual = digest(withUsualHandling(rules));
  return offered.find((other) => digest(withUsualHandling(other)) === usual) ?? rules;
}
