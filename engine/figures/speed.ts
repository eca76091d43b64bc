import { bitsIn } from "../board.ts";
import { Button } from "../buttons.ts";
import type { GameView } from "../game.ts";
import { type Figure, isGuideline, ratio } from "./figure.ts";

const NO_MOVES = Button.start | Button.undo | Button.wait;

export const seconds: Figure = {
  label: "Time",
  unit: "seconds",
  suits: () => true,
  value: secondsOf,
};

export const piecesPerSecond: Figure = {
  label: "PPS",
  unit: "rate",
  suits: isGuideline,
  value: (game) => ratio(game.placed, secondsOf(game)),
};

/** Blocked presses count, and repeats do not. */
export const keysPerPiece: Figure<number> = {
  label: "KPP",
  unit: "rate",
  suits: isGuideline,
  start: () => 0,
  next: (presses, { pressed }) => presses + bitsIn(pressed & ~NO_MOVES),
  value: ({ placed }, presses) => ratio(presses, placed),
};

/** Before cancelling. */
export const attackPerMinute: Figure = {
  label: "APM",
  unit: "rate",
  suits: isGuideline,
  value: (game) => isGuideline(game) ? ratio(60 * game.attack, secondsOf(game)) : null,
};

function secondsOf({ clock, rules }: GameView): number {
  return clock / rules.framesPerSecond;
}
