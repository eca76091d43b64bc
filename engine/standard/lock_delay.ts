import type { Piece } from "../piece.ts";

/** How near a piece is to locking, under rules with a lock delay. */
export interface LockClock {
  /** Whole frames rested since the last restart, or `AIRBORNE`. */
  readonly rested: number;
  /** Whether the piece has rested at all yet: only then do its moves count. */
  readonly touched: boolean;
  /** Moves counted since it reached its lowest row. */
  readonly moves: number;
  readonly lowestRow: number;
}

const AIRBORNE = -1;

/** The clock of a piece that has just appeared. */
export function newLockClock(piece: Piece, resting: boolean): LockClock {
  return { rested: resting ? 0 : AIRBORNE, touched: resting, moves: 0, lowestRow: bottomOf(piece) };
}

/** The clock after a successful shift or turn. */
export function afterMove(clock: LockClock, resets: number): LockClock {
  if (!clock.touched || clock.moves >= resets) return clock;
  return { rested: AIRBORNE, touched: true, moves: clock.moves + 1, lowestRow: clock.lowestRow };
}

/** The clock at the end of a frame that leaves the piece here. */
export function afterFrame(clock: LockClock, piece: Piece, resting: boolean): LockClock {
  const lower = bottomOf(piece) > clock.lowestRow;
  if (!resting && !lower && clock.rested === AIRBORNE) return clock;
  // Under rules with no restarts a move goes uncounted, but one that lifts the piece must count,
  // or floor kicks could put off the lock for ever.
  const lifted = !resting && clock.rested !== AIRBORNE;
  return {
    rested: resting ? (lower ? 0 : clock.rested + 1) : AIRBORNE,
    touched: clock.touched || resting,
    moves: lower ? 0 : clock.moves + (lifted ? 1 : 0),
    lowestRow: lower ? bottomOf(piece) : clock.lowestRow,
  };
}

/** Whether the piece locks: it has rested for the delay, or rests with its restarts spent. */
export function isDue(clock: LockClock, delay: number, resets: number): boolean {
  return framesToLock(clock, delay, resets) <= 0;
}

/** The frames that the piece must still rest before it locks. */
export function framesToLock(clock: LockClock, delay: number, resets: number): number {
  const spent = clock.moves >= Math.max(resets, 1);
  return (spent ? 0 : delay) - clock.rested;
}

function bottomOf({ shape, y }: Piece): number {
  return y + shape.bottom;
}
