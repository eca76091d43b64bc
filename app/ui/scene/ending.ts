import type { Ending, GameView } from "../../../engine/game.ts";
import { modeRulesOf } from "../../../engine/modes/registry.ts";
import type { Callout } from "../../../render/scene.ts";

const REASONS: Readonly<Record<Ending, string | undefined>> = {
  topOut: "No room for the next piece.",
  lockOut: "A piece locked above the well.",
  outOfPieces: "No pieces are left.",
  goal: undefined,
};

/** The words for the end of a game. A goal that is reached must not look like a loss. */
export function endingOf(
  { phase, goal, mode }: GameView,
): { title: string; reason?: string; callout?: Callout } {
  const reason = phase.kind === "over" ? REASONS[phase.ending] : undefined;
  if (!goal) return { title: "Game over", reason };
  const title = modeRulesOf(mode).goal?.unit === "frames" ? "Time is up!" : "Finished!";
  return { title, callout: { text: "* Well done *", weight: 3 } };
}
