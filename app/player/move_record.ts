import { fullRows, withCells } from "../../engine/board.ts";
import { LEAST_TAP_GAP } from "../../engine/frame_game.ts";
import type { GameView } from "../../engine/game.ts";
import { type GameState, stateOf } from "../../engine/lock.ts";
import type { Match } from "../../engine/match.ts";
import type { Placement } from "../../engine/placement.ts";
import { type Position, positionOfGame } from "../../engine/position.ts";
import { playback, type Replay } from "../../engine/replay/replay.ts";
import { type Setup, setupOfSeat } from "../../engine/setup.ts";

/** Slower presses than these are a player thinking, not tapping. */
export const SLOWEST_TAP_GAP = 12;

/** With fewer gaps between presses than this, a game says nothing of its player's speed. */
const FEWEST_GAPS = 8;

/** One piece of a game: the position in which it appeared, and where it went. */
export interface RecordedMove {
  /** The pieces that were placed before it. */
  readonly placed: number;
  readonly position: Position;
  /** In a duel: the other well at that moment. */
  readonly opponent?: GameState;
  readonly played: Placement;
  /** The frames played when the piece appeared, and when it locked. Both are 0 without frames. */
  readonly frame: number;
  readonly lockFrame: number;
}

/** One player's game as positions, placements and times, whatever it came from. Plain data. */
export interface MoveRecord {
  readonly setup: Setup;
  /** In their order, without those that were taken back. They need not start at the game's first. */
  readonly moves: readonly RecordedMove[];
  /** Whether the last move reached the mode's goal. */
  readonly goal?: boolean;
  /** The frames from one shift or turn to the next when the player was quick, if that shows. */
  readonly tapGap?: number;
}

/** The moves of a replay, or of one seat of a duel's replay. */
export function recordOfReplay(replay: Replay, seat = 0): MoveRecord {
  const match = playback(replay);
  const recorder = new MoveRecorder(match, seat);
  while (match.step()) recorder.follow();
  return recorder.record;
}

/** Writes down the moves of one seat of a match while it is played. */
export class MoveRecorder {
  readonly #moves: RecordedMove[] = [];
  readonly #tapGaps: number[] = [];
  /** How the piece in play found the game. Undefined between two pieces. */
  #start: Omit<RecordedMove, "played" | "lockFrame"> | undefined;
  #usedHold = false;
  #lastTapFrame: number | undefined;

  constructor(private readonly match: Match, private readonly seat = 0) {
    this.#noteSpawn();
  }

  get record(): MoveRecord {
    const { match, seat } = this;
    const setup = setupOfSeat(match.setup, seat);
    const tapGap = quickGap(this.#tapGaps);
    return { setup, moves: [...this.#moves], goal: this.#game.goal, tapGap };
  }

  /** Call this after each frame. */
  follow(): void {
    const { frame } = this.#game;
    for (const event of this.match.seats[this.seat].events) {
      if (event.type === "shift" || event.type === "turn") this.#noteTap(frame);
      else if (event.type === "hold") this.#usedHold = true;
      else if (event.type === "lock") this.#noteLock(event);
      else if (event.type === "undo") {
        this.#moves.pop();
        this.#start = undefined;
      }
    }
    this.#noteSpawn();
  }

  get #game(): GameView {
    return this.match.seats[this.seat].game;
  }

  #noteSpawn(): void {
    const game = this.#game;
    if (this.#start !== undefined || game.phase.kind !== "falling") return;
    const other = this.match.seats.at(1 - this.seat)?.game;
    this.#start = {
      placed: game.placed,
      position: positionOfGame(game),
      ...other && { opponent: stateOf(other) },
      frame: game.frame,
    };
    this.#usedHold = false;
    this.#lastTapFrame = undefined;
  }

  #noteTap(frame: number): void {
    const gap = frame - (this.#lastTapFrame ?? frame);
    if (gap > 0) this.#tapGaps.push(gap);
    this.#lastTapFrame = frame;
  }

  #noteLock({ cells, spin }: Pick<Placement, "cells" | "spin">): void {
    const start = this.#start;
    if (start === undefined) return;
    const cleared = fullRows(withCells(start.position.board, cells)).length;
    const played = { cells, cleared, spin, useHold: this.#usedHold };
    this.#moves.push({ ...start, played, lockFrame: this.#game.frame });
    this.#start = undefined;
  }
}

/** The lower quartile of the gaps between taps. */
function quickGap(gaps: readonly number[]): number | undefined {
  if (gaps.length < FEWEST_GAPS) return undefined;
  const quartile = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 4)];
  return Math.min(Math.max(quartile, LEAST_TAP_GAP), SLOWEST_TAP_GAP);
}
