import { Button, type Buttons } from "../../../engine/buttons.ts";
import type { GameEvent, GameView, Reachable } from "../../../engine/game.ts";
import type { Match } from "../../../engine/match.ts";
import { type Piece, samePlace } from "../../../engine/piece.ts";
import { tapsOf } from "../../../engine/reach/inputs.ts";
import { FOREVER } from "../../../engine/rules/untimed.ts";

/** In the order in which the rules act on them within a frame. */
const TAPPED = ["hold", "left", "right", "clockwise", "counterClockwise", "halfTurn"] as const;

/** One step of a turn, named after the button that makes it. */
export type TypedMove = (typeof TAPPED)[number] | "down" | "drop";

/** A move that was made. */
export interface MoveResult {
  /** The match afterwards, with a piece falling unless it is over. */
  readonly match: Match;
  readonly events: readonly GameEvent[];
}

/** Any rules act on Down within this many frames of its press. */
const DOWN_FRAMES = 3;

/** Makes a move on a copy of a match under untimed rules. Undefined if the rules forbid it. */
export function makeMove(before: Match, move: TypedMove): MoveResult | undefined {
  const piece = fallingPiece(before.game);
  if (piece === undefined || move === "hold" && !before.game.canHold) return undefined;
  const match = before.clone();
  const { game } = match;
  const events: GameEvent[] = [];
  const holdUntil = (buttons: Buttons, done: () => boolean): void => {
    match.controller = { buttons: () => buttons };
    while (match.step()) {
      events.push(...match.events);
      if (done()) return;
    }
  };

  if (move === "drop") {
    const button = game.rules.hardDrop ? Button.hardDrop : Button.down;
    holdUntil(button, () => events.some(({ type }) => type === "lock"));
  } else if (move === "down") {
    const hasMoved = (): boolean => !samePlace(piece, fallingPiece(game));
    holdUntil(Button.down, () => hasMoved() || game.frame === before.game.frame + DOWN_FRAMES);
    if (!hasMoved() || game.phase.kind !== "falling") return undefined;
  } else {
    holdUntil(Button[move], () => true);
    if (events.length === 0) return undefined;
  }
  holdUntil(Button.none, () => game.phase.kind !== "entering");
  return { match, events };
}

/** The moves that play a placement of a game under untimed rules. */
export function movesTo({ route }: Reachable): TypedMove[] {
  const steering = tapsOf(route).flatMap(({ frame, buttons, previous }): TypedMove[] => {
    // The route waits for gravity, which takes `FOREVER` for each row.
    const rows = Math.round((frame - (previous?.frame ?? 0)) / FOREVER);
    return [
      ...Array<TypedMove>(rows).fill("down"),
      ...TAPPED.filter((move) => buttons & Button[move]),
    ];
  });
  return [...steering, "drop"];
}

/** The piece in play, if there is one. */
export function fallingPiece({ phase }: GameView): Piece | undefined {
  return phase.kind === "falling" ? phase.piece : undefined;
}
