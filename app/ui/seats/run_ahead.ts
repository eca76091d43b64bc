import { Button } from "../../../engine/buttons.ts";
import type { Controller } from "../../../engine/game.ts";
import type { Match } from "../../../engine/match.ts";

/** How far the copy may be ahead of the well on show, in frames. */
const LEAD = 600;

/**
 * Plays a seat of a live race by a controller that is not always ready. Nothing reaches a well in a
 * race, so the controller plays a copy some seconds ahead, which can wait for it, and the seat repeats
 * its buttons. The race begins with its first answer. If the seat catches up, the piece just falls.
 */
export function runAhead(match: Match, seat: number, controller: Controller): Controller {
  const copy = match.clone();
  const ahead = copy.seats[seat];
  const start = ahead.game.frame;
  return {
    buttons({ frame }) {
      ahead.controller = {
        buttons: (game) =>
          controller.buttons(game) ??
            (game.frame === frame && frame > start ? Button.none : undefined),
      };
      while (ahead.game.frame < frame + LEAD && copy.stepSeat(seat));
      return ahead.inputs.at(frame);
    },
  };
}
