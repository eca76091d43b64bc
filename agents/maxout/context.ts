import type { Limits } from "../agent.ts";
import * as at from "./layout.ts";

/** How fast a piece falls, and how fast the player acts. All in frames. */
export interface Speeds {
  readonly framesPerRow: number;
  readonly tapGap: number;
  /** How long a new piece falls before the first tap is allowed. */
  readonly wait: number;
  /** How long the next piece stays hidden. Infinite where there is no preview. */
  readonly reaction: number;
}

// The upper bounds of each class but the last.
/** Rows that a piece falls from one tap to the next. */
const PACE_BOUNDS = [0.4, 0.8, 1, 1.5, 1.75, 2, 2.5, 3];
/** Lines left to play. */
const STAKE_BOUNDS = [4, 8, 12, 20, 32, 48, 70, 100, 130, 165, 200];
/** Rows that a piece falls before the next one shows. */
const DELAY_BOUNDS = [0, 7, 12];
/** Lines to the next change of pace. */
const SPEED_UP_BOUNDS = [2, 4, 8, 12, 16, 20];

/** The network is told the new pace this many lines early, since one tetris may bring it. */
const SPEED_UP_LEAD = 4;
/** From this chance of a misdrop on, it pays to keep the stack low. */
const FREQUENT_MISDROPS = 0.005;

function classOf(value: number, bounds: readonly number[]): number {
  const index = bounds.findIndex((bound) => value <= bound);
  return index < 0 ? bounds.length : index;
}

function paceOf({ tapGap, framesPerRow }: Speeds): number {
  return classOf(tapGap / framesPerRow, PACE_BOUNDS);
}

/** Whether pieces fall too fast to reach both walls, so that a game cannot last. */
export function isHopeless(timing: Speeds): boolean {
  return paceOf(timing) === PACE_BOUNDS.length;
}

/** Picks the output layer, for each of these needs a strategy of its own. */
function phaseOf(linesLeft: number, timing: Speeds, limits?: Limits): number {
  if (linesLeft <= 4) return at.LAST_TETRIS;
  if (linesLeft <= 8) return at.LAST_BUT_ONE;
  if (limits && timing.framesPerRow === 1 && timing.wait > 0) return at.LATE_TAP;
  if (limits && limits.misdrop >= FREQUENT_MISDROPS) return at.MISDROPS;
  return timing.reaction > 0 ? at.LATE_PREVIEW : at.USUAL;
}

/** The lines until the pace changes, if that is soon and before the game ends. */
function linesToSpeedUp(
  timingIn: (lines: number) => Speeds,
  linesLeft: number,
): number | undefined {
  const pace = paceOf(timingIn(0));
  const horizon = Math.min(SPEED_UP_BOUNDS[SPEED_UP_BOUNDS.length - 1], linesLeft - 1);
  for (let lines = 1; lines <= horizon; lines++) {
    if (paceOf(timingIn(lines)) !== pace) return lines;
  }
}

/**
 * What the network is told besides the board: the last six words of a slot.
 *
 * @param timingIn The timing once so many more lines are cleared.
 * @param limits Left out for a network that knows no handicaps.
 */
export function contextOf(
  timingIn: (lines: number) => Speeds,
  linesLeft: number,
  limits?: Limits,
): Int32Array {
  const speedUp = linesToSpeedUp(timingIn, linesLeft);
  const timing = timingIn(speedUp !== undefined && speedUp <= SPEED_UP_LEAD ? speedUp : 0);
  const delay = classOf(timing.reaction / timing.framesPerRow, DELAY_BOUNDS);
  return Int32Array.of(
    paceOf(timing),
    phaseOf(linesLeft, timing, limits),
    Math.max(Math.min(linesLeft, at.COUNTDOWNS) - 1, 0),
    classOf(linesLeft, STAKE_BOUNDS),
    speedUp === undefined ? 0 : 1 + classOf(speedUp, SPEED_UP_BOUNDS),
    delay,
  );
}
