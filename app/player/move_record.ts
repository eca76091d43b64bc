import { fullRows, withCells } from "../../engine/board.ts";
import { Button, type Buttons } from "../../engine/buttons.ts";
import { isGuideline } from "../../engine/figures/figure.ts";
import { type FinesseKey, keysAfter, wastedKeys } from "../../engine/figures/finesse.ts";
import { pressedButtons } from "../../engine/figures/tally.ts";
import { LEAST_TAP_GAP } from "../../engine/frame_game.ts";
import type { GameView } from "../../engine/game.ts";
import { type GameState, stateOf } from "../../engine/lock.ts";
import type { Match } from "../../engine/match.ts";
import { isDuel, type Winner } from "../../engine/modes/versus.ts";
import type { Placement } from "../../engine/placement.ts";
import { type Position, positionOfGame } from "../../engine/position.ts";
import { playback, type Replay } from "../../engine/replay/replay.ts";
import { hasFrames } from "../../engine/rules/rules.ts";
import { type Setup, setupOfSeat } from "../../engine/setup.ts";

/** Slower presses than these are a player thinking, not tapping. */
export const SLOWEST_TAP_GAP = 12;

/** With fewer gaps between presses than this, a game says nothing of its player's speed. */
const FEWEST_GAPS = 8;

/** Garbage that comes less than this many frames before a lock is too late to be answered. */
const REACTION_FRAMES = 15;

/** One piece of a game: the position in which it appeared, and where it went. */
export interface RecordedMove {
  /** The pieces that were placed before it. */
  readonly placed: number;
  /** Its `pending` includes the garbage that came while the piece fell, if it came in time. */
  readonly position: Position;
  /** In a duel: the other well at that moment. */
  readonly opponent?: GameState;
  readonly played: Placement;
  /** The frames played when the piece appeared, and when it locked. Both are 0 without frames. */
  readonly frame: number;
  readonly lockFrame: number;
  /** Where finesse is judged: the keys that steered it since any hold, and how many were wasted. */
  readonly keys?: readonly FinesseKey[];
  readonly finesseFaults?: number;
  /** The garbage rows that rose after it, if any. */
  readonly risen?: number;
}

/** One player's game as positions, placements and times, whatever it came from. Plain data. */
export interface MoveRecord {
  readonly setup: Setup;
  /** In their order, without those that were taken back. They need not start at the game's first. */
  readonly moves: readonly RecordedMove[];
  /** The lines and the score at the end. */
  readonly lines: number;
  readonly score: number;
  /** Whether the last move reached the mode's goal. */
  readonly goal?: boolean;
  /** Whether the game ended for lack of room. */
  readonly toppedOut?: boolean;
  /** In a duel that is over: how it ended for this player. */
  readonly duelResult?: "won" | "lost" | "draw";
  /** In a game read from a picture: the frames at which it could not be followed. */
  readonly gaps?: readonly number[];
  /** The frames from one shift or turn to the next when the player was quick, if that shows. */
  readonly tapGap?: number;
}

/** The moves of a replay, or of one seat of a duel or a race. */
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
  #held: Buttons = Button.none;
  #keys: readonly FinesseKey[] = [];
  /** Each change in the pending garbage while the piece falls. */
  #arrivals: { readonly frame: number; readonly pending: number }[] = [];

  constructor(private readonly match: Match, private readonly seat = 0) {
    this.#noteSpawn();
  }

  get record(): MoveRecord {
    const { match, seat } = this;
    const setup = setupOfSeat(match.setup, seat);
    const tapGap = quickGap(this.#tapGaps);
    const { lines, score, goal, phase } = this.#game;
    const toppedOut = phase.kind === "over" && ["topOut", "lockOut"].includes(phase.ending);
    const duelResult = isDuel(setup.mode) ? duelResultOf(match.winner, seat) : undefined;
    return { setup, moves: [...this.#moves], lines, score, goal, toppedOut, duelResult, tapGap };
  }

  /** Call this after each frame. */
  follow(): void {
    const { game: { frame, rules, pending }, events, buttons } = this.match.seats[this.seat];
    const pressed = pressedButtons(rules, buttons, this.#held);
    this.#held = buttons;
    if (pressed || events.length > 0) this.#keys = keysAfter(this.#keys, { pressed, events });
    for (const event of events) {
      if (event.type === "shift" || event.type === "turn") this.#noteTap(frame);
      else if (event.type === "hold") [this.#usedHold, this.#keys] = [true, []];
      else if (event.type === "lock") this.#noteLock(event);
      else if (event.type === "garbage") this.#noteGarbage(event.rows);
      else if (event.type === "undo") {
        this.#moves.pop();
        this.#start = undefined;
      }
    }
    this.#noteSpawn();
    if (pending !== this.#arrivals.at(-1)?.pending) this.#arrivals.push({ frame, pending });
  }

  get #game(): GameView {
    return this.match.seats[this.seat].game;
  }

  #noteSpawn(): void {
    const game = this.#game;
    if (this.#start !== undefined || game.phase.kind !== "falling") return;
    const other = isDuel(game.mode) ? this.match.seats[1 - this.seat].game : undefined;
    this.#start = {
      placed: game.placed,
      position: positionOfGame(game),
      ...other && { opponent: stateOf(other) },
      frame: game.frame,
    };
    this.#usedHold = false;
    this.#lastTapFrame = undefined;
    this.#keys = [];
    this.#arrivals = [];
  }

  #noteTap(frame: number): void {
    const gap = frame - (this.#lastTapFrame ?? frame);
    if (gap > 0) this.#tapGaps.push(gap);
    this.#lastTapFrame = frame;
  }

  #noteLock({ cells, spin }: Pick<Placement, "cells" | "spin">): void {
    const start = this.#start;
    if (start === undefined) return;
    const [game, keys, { board }] = [this.#game, this.#keys, start.position];
    const cleared = fullRows(withCells(board, cells)).length;
    const played = { cells, cleared, spin, useHold: this.#usedHold };
    const { pending } = this.#arrivals
      .findLast(({ frame }) => frame <= game.frame - REACTION_FRAMES) ?? start.position;
    this.#moves.push({
      ...start,
      position: { ...start.position, pending },
      played,
      lockFrame: game.frame,
      ...isGuideline(game) && { keys, finesseFaults: wastedKeys(game.rules, board, cells, keys) },
    });
    this.#start = undefined;
  }

  #noteGarbage(risen: number): void {
    const last = this.#moves.pop();
    if (last) this.#moves.push({ ...last, risen });
  }
}

/** The time from a piece's appearing to its lock. Rules without frames have none. */
export function secondsOf({ position: { rules }, frame, lockFrame }: RecordedMove): number | null {
  return hasFrames(rules) ? (lockFrame - frame) / rules.framesPerSecond : null;
}

function duelResultOf(winner: Winner | undefined, seat: number): MoveRecord["duelResult"] {
  if (winner === undefined || winner === "draw") return winner;
  return winner === seat ? "won" : "lost";
}

/** The lower quartile of the gaps between taps. */
function quickGap(gaps: readonly number[]): number | undefined {
  if (gaps.length < FEWEST_GAPS) return undefined;
  const quartile = gaps.toSorted((a, b) => a - b)[Math.floor(gaps.length / 4)];
  return Math.min(Math.max(quartile, LEAST_TAP_GAP), SLOWEST_TAP_GAP);
}
