import { modeRulesOf } from "../../../../engine/modes/registry.ts";
import type { Overlay } from "../../../../render/scene.ts";
import type { Action } from "../../../player/keys.ts";
import { isTimed } from "../../../player/scores/entry.ts";
import type { GameSession } from "../../session.ts";

/** What is asked before a key does something that cannot be taken back. */
export interface Question extends Overlay {
  readonly action: Action;
}

const AIDED = "This game will then rank among aided games.";

/** The question that this action must wait for, if a slip of the finger would cost anything. */
export function questionFor(
  action: Action | undefined,
  session: GameSession,
): Question | undefined {
  const ask = (title: string, cost: string, yes: string): Question => ({
    action: action!,
    title,
    text: [cost],
    hints: [{ keys: ["enter"], label: yes }, { keys: ["any key"], label: "play on" }],
  });
  const { placed, mode } = session.game;
  if (action === "restart" && placed > 0 && !isTimed(mode)) {
    return ask("Restart?", "This game will end here.", "restart");
  }
  if (action === "quit" && placed > 0 && isTimed(mode)) {
    return ask("Quit?", "A timed game cannot be continued.", "quit");
  }
  if (session.match.aided || modeRulesOf(mode).ranking === "none") return undefined;
  if (action === "coach") return ask("Ask the coach?", AIDED, "ask");
  return action === "takeOver" ? ask("Let the agent play?", AIDED, "hand over") : undefined;
}
