import type { Board } from "../board.ts";
import type { Reachable, Tap } from "../game.ts";
import type { Piece } from "../piece.ts";
import type { Spin } from "../placement.ts";
import type { RotationSystem } from "../rotation.ts";

/** The frames from one press to the next, unless another gap is asked for: 20 presses a second. */
export const DEFAULT_TAP_GAP = 3;

/** A falling position, and all that decides where it can go. */
export interface Query {
  readonly board: Board;
  readonly piece: Piece;
  readonly rotation: RotationSystem;
  /** The press of hold that led here, if any. The search's frames go on from it. */
  readonly route?: Tap;
  readonly tapGap: number;
  /** The first frame in which a press is allowed, counting the next as 1. */
  readonly firstPress: number;
  readonly ticksPerRow: number;
  /** Ticks toward the next fall; negative if that is more than an interval away. */
  readonly fallProgress: number;
  readonly lockDelay: number | null;
  /** Whether a piece that locks wholly above the well ends the game, and so clears nothing. */
  readonly lockOut?: boolean;
  /** Under rules that reward spins: what a lock would count as now. */
  readonly spin?: Spin;
  /** Under rules with hold: what the placements say of it. */
  readonly useHold?: boolean;
  /**
   * The search takes every move to restart a fresh lock delay. That is in doubt for a route with this
   * many shifts and turns, so its placement is listed only if it `holds`.
   */
  readonly doubt?: { readonly moves: number; holds(placement: Reachable): boolean };
}

/** Whether the piece's turns can be rewarded as spins. */
export function canSpin({ piece, spin }: Query): boolean {
  return spin !== undefined && piece.shape.kind === "T";
}

/** Whether it matters when or how a piece comes to rest, so that it lands then, not at its lock. */
export function landsOnTouch({ lockDelay, spin }: Query): boolean {
  return lockDelay !== null || spin !== undefined;
}

/** Down to this row the piece is in open air: no turn brings it to the stack, or to rest on it. */
export function lastOpenRow(board: Board, { turnDepth }: { readonly turnDepth: number }): number {
  return board.height - board.rows.length - turnDepth - 2;
}
