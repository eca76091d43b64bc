import { type Board, emptyBoard, overflows, withRows } from "./board.ts";
import { Button, type Buttons } from "./buttons.ts";
import { type Dealer, dealerFor, NO_PIECE } from "./dealer.ts";
import { InputError, quote } from "./errors.ts";
import type { Ending, GameEvent, Phase, Reachable, SavedGame, SpawnState, Timing } from "./game.ts";
import type { GameState } from "./lock.ts";
import type { Mode } from "./modes/mode.ts";
import { Referee } from "./modes/referee.ts";
import { ENDLESS } from "./modes/registry.ts";
import { isDuel } from "./modes/versus.ts";
import { LfsrDealer } from "./nes/lfsr.ts";
import { byKind, type Piece, PIECE_KINDS, type PieceKind } from "./piece.ts";
import { inputsFor, type Steerable } from "./reach/inputs.ts";
import type { Query } from "./reach/query.ts";
import { searchAll } from "./reach/search.ts";
import { rotationOf, type RotationSystem } from "./rotation.ts";
import { cappedScore, type FrameRules } from "./rules/rules.ts";
import type { Setup } from "./setup.ts";
import { sum } from "./sum.ts";

const NO_EVENTS: GameEvent[] = [];
const NONE_DEALT = PIECE_KINDS.map(() => 0);
/** A press and its release take two frames, so no smaller gap is any faster. */
export const LEAST_TAP_GAP = 2;
/** The pieces that can be taken back, in a mode that allows it. */
const MAX_UNDOS = 1000;

/**
 * What both frame steps share: the counters, the queue, the mode and the buttons' edges. Every field
 * but the dealer and the referee holds a value that is never changed, so copies are shallow.
 */
export abstract class FrameGame<R extends FrameRules> implements Steerable {
  readonly rules: R;
  readonly mode: Mode;
  readonly levelRises: boolean;
  frame = 0;
  clock = 0;
  board: Board;
  phase: Phase = { kind: "entering" };
  next: readonly PieceKind[] = [];
  hold: PieceKind | null;
  canHold = false;
  score = 0;
  lines: number;
  level: number;
  combo: number;
  backToBack: boolean;
  attack = 0;
  sent = 0;
  pending = 0;
  placed = 0;
  clears: readonly number[] = [0, 0, 0, 0];

  protected readonly rotation: RotationSystem;
  protected dealer: Dealer;
  protected paused = false;
  /** The buttons of the frame being played, or between frames of the last one. */
  protected held: Buttons = Button.none;
  /** By the pieces' numbers. */
  private timesDealt: readonly number[] = NONE_DEALT;
  private lastPressFrame: number | null = null;
  private events = NO_EVENTS;
  private referee: Referee;
  /** Whether the pieces depend on time, as those of the cartridge's randomizer do. */
  private readonly countsFrames: boolean;
  /** In a mode with undo: the game as each of the latest pieces found it. */
  private spawns: readonly this[] = [];

  constructor(setup: Setup<R>, saved?: SavedGame) {
    this.rules = setup.rules;
    this.rotation = rotationOf(setup.rules);
    this.mode = setup.mode ?? ENDLESS;
    this.referee = new Referee(setup);
    this.levelRises = this.referee.mode.levelRises ?? false;
    this.dealer = dealerFor(setup);
    this.countsFrames = setup.cartridge?.lfsr !== undefined ||
      setup.rules.randomizer === "lfsr" && setup.pieces === undefined;
    const board = setup.board ?? emptyBoard(setup.rules.height, this.rotation.hiddenRows);
    this.board = this.referee.firstBoard(board, this.dealer);
    this.combo = setup.combo ?? 0;
    this.backToBack = setup.backToBack ?? false;
    this.hold = setup.hold ?? null;
    this.lines = setup.lines ?? 0;
    this.level = setup.level ?? setup.rules.firstLevel;
    this.setScore(setup.score ?? 0);
    if (saved !== undefined) this.resume(saved);
  }

  get timing(): Timing {
    const sincePress = this.lastPressFrame === null ? null : this.frame - this.lastPressFrame;
    return { sincePress, startDelay: 0, frameCounter: 0 };
  }

  get dealt(): Readonly<Record<PieceKind, number>> {
    return byKind((kind) => this.timesDealt[PIECE_KINDS.indexOf(kind)]);
  }

  get remaining(): number | undefined {
    return this.referee.remaining(this);
  }

  get goal(): boolean {
    return this.phase.kind === "over" && this.phase.ending === "goal";
  }

  step(buttons: Buttons): readonly GameEvent[] {
    if (this.phase.kind === "over") return NO_EVENTS;
    const { forgiving, goal } = this.referee.mode;
    if (forgiving) this.keepSpawn();
    const waits = (buttons & Button.wait) !== 0 && isDuel(this.mode);
    const unread = Button.wait | (forgiving ? 0 : Button.undo);
    const held = waits ? Button.none : buttons & this.usableButtons() & ~unread;
    const pressed = held & ~this.held;
    this.held = held;
    this.frame++;
    if (!this.paused) this.clock++;
    if (pressed !== Button.none) this.lastPressFrame = this.frame;
    this.events = NO_EVENTS;
    this.dealer.tick?.();
    if (pressed & Button.undo && this.spawns[0].placed < this.placed && !this.paused) this.undo();
    else if (waits) this.skipFrames(0);
    else this.playFrame(pressed);
    if (goal?.unit === "frames") this.judgeGoal();
    return this.events;
  }

  idle(most: number): readonly GameEvent[] {
    if (this.phase.kind === "over" || this.paused) return this.step(Button.none);
    if (this.referee.mode.forgiving) this.keepSpawn();
    const frames = this.skipFrames(Math.min(most, this.framesLeft - 1));
    if (frames === 0) return this.step(Button.none);
    this.held = Button.none;
    this.frame += frames;
    this.clock += frames;
    if (this.countsFrames) { for (let i = 0; i < frames; i++) this.dealer.tick?.(); }
    return NO_EVENTS;
  }

  receive(rows: number): void {
    this.pending += rows;
  }

  placements(tapGap: number): Reachable[] {
    return searchAll(this.queries(tapGap));
  }

  /** What to search for the placements: the falling piece, and then any that hold would bring in. */
  queries(tapGap: number): Query[] {
    if (this.phase.kind !== "falling") return [];
    return this.reach(this.phase.piece, checkedGap(tapGap));
  }

  inputsFor(placement: Reachable, tapGap: number): Buttons[] {
    return inputsFor(this, placement, checkedGap(tapGap));
  }

  clone(): this {
    const Self = this.constructor as new (setup: Setup<R>) => this;
    const blank = new Self({ rules: this.rules, pieces: [] });
    return Object.assign(blank, this, {
      dealer: this.dealer.clone(),
      referee: this.referee.clone(),
    });
  }

  withoutTimeLimit(): this {
    return Object.assign(this.clone(), { clock: -Infinity });
  }

  firstPressFrame(tapGap: number): number {
    const afterRelease = this.held === Button.none ? 1 : 2;
    if (this.lastPressFrame === null) return afterRelease;
    return Math.max(afterRelease, this.lastPressFrame + tapGap - this.frame);
  }

  /** All that it takes to go on from the game's position, whose piece has just appeared. */
  savedAt(position: SpawnState): SavedGame {
    const { dealer, referee, clock, placed, clears } = this;
    const piecesTaken = sum(this.timesDealt) + this.next.length - position.queue.length;
    const saved = { position, piecesTaken, clock, placed, clears, referee: referee.state };
    if (dealer instanceof LfsrDealer) return { ...saved, lfsr: dealer.state };
    if (!this.countsFrames) return saved;
    throw new InputError("a game with firstPieces cannot be saved under the lfsr randomizer");
  }

  /** The frames until the mode's time is up. */
  protected get framesLeft(): number {
    return this.referee.mode.goal?.unit === "frames" ? this.remaining! : Infinity;
  }

  /** The buttons that these rules read. */
  protected abstract usableButtons(): Buttons;
  protected abstract playFrame(pressed: Buttons): void;
  /**
   * Lets go of every button, and does at once the work of up to `most` frames in which nothing
   * happens that makes an event. Answers how many those were.
   */
  protected abstract skipFrames(most: number): number;
  protected abstract reach(piece: Piece, tapGap: number): Query[];

  /** Takes the next piece off the queue and fills the previews, unless the pieces have run out. */
  protected deal(): PieceKind | undefined {
    const queue = this.next.slice();
    while (queue.length <= this.rules.previews) {
      const piece = this.dealer.draw();
      if (piece === NO_PIECE) break;
      queue.push(PIECE_KINDS[piece]);
    }
    const kind = queue.shift();
    this.next = queue;
    if (kind !== undefined) this.timesDealt = plusOne(this.timesDealt, PIECE_KINDS.indexOf(kind));
    return kind;
  }

  protected setScore(score: number): void {
    this.score = cappedScore(this.rules, score);
  }

  /** Counts a clear of one to four rows, which leaves the game on `level`. */
  protected countClear(rows: number, level: number): void {
    this.clears = plusOne(this.clears, Math.min(rows, this.clears.length) - 1);
    this.lines += rows;
    if (level !== this.level) this.emit({ type: "levelUp" });
    this.level = level;
  }

  /**
   * Follows a lock that has been paid for: raises garbage and judges the goal.
   * Answers whether the next piece may come.
   */
  protected settle(clearedRows: readonly number[], rising: number): boolean {
    const before = this.board;
    this.board = this.referee.afterLock(before, clearedRows, rising);
    const rows = this.board.rows.length - before.rows.length;
    if (rows > 0) this.emit({ type: "garbage", rows });
    this.judgeGoal();
    return this.phase.kind !== "over" && (!overflows(this.board) || this.survives("topOut"));
  }

  /** Ends the game or, in a mode that forgives, empties the well. Answers whether play goes on. */
  protected survives(ending: "topOut" | "lockOut"): boolean {
    if (!this.referee.mode.forgiving) {
      this.end(ending);
      return false;
    }
    this.board = withRows(this.board, []);
    this.emit({ type: "wipe" });
    return true;
  }

  protected end(ending: Ending): void {
    this.phase = { kind: "over", ending };
    this.canHold = false;
    this.emit({ type: "over" });
  }

  protected emit(event: GameEvent): void {
    if (this.events === NO_EVENTS) this.events = [event];
    else this.events.push(event);
  }

  /** Written out, because `Object.assign` would take as long as the rest of a lock. */
  protected adopt(state: GameState): void {
    this.board = state.board;
    this.combo = state.combo;
    this.backToBack = state.backToBack;
    this.lines = state.lines;
    this.level = state.level;
    this.score = state.score;
    this.attack = state.attack;
    this.sent = state.sent;
    this.pending = state.pending;
  }

  /** Leaves the position's first piece to be spawned, unless the game has ended. */
  private resume({ position, piecesTaken, clock, placed, clears, referee, lfsr }: SavedGame): void {
    const { queue, hold, timing: { sincePress }, lockedOut } = position;
    this.adopt(position);
    this.next = queue;
    this.hold = hold;
    this.lastPressFrame = sincePress === null ? null : 0 - sincePress;
    this.clock = clock;
    this.placed = placed;
    this.clears = clears;
    if (referee !== undefined) this.referee.state = referee;
    for (let i = 0; i < piecesTaken; i++) {
      this.timesDealt = plusOne(this.timesDealt, this.dealer.draw());
    }
    for (let i = 0; i < queue.length; i++) this.dealer.draw();
    if (lfsr !== undefined && this.dealer instanceof LfsrDealer) this.dealer.state = lfsr;
    if (lockedOut) this.end("topOut");
    else if (clock + placed > 0 && this.remaining === 0) this.end("goal");
  }

  private judgeGoal(): void {
    if (this.phase.kind === "over" || this.remaining !== 0) return;
    this.setScore(this.score + this.referee.bonus(this.level));
    this.end("goal");
  }

  private keepSpawn(): void {
    if (this.phase.kind !== "falling" || this.spawns.at(-1)?.placed === this.placed) return;
    this.spawns = [...this.spawns.slice(-MAX_UNDOS), Object.assign(this.clone(), { spawns: [] })];
  }

  /** Time and the buttons go on; all else returns to when the last piece that locked appeared. */
  private undo(): void {
    const spawns = this.spawns.filter(({ placed }) => placed < this.placed);
    const { frame, clock, held, lastPressFrame } = this;
    const kept = { frame, clock, held, lastPressFrame, spawns, events: NO_EVENTS };
    Object.assign(this, spawns.at(-1)!.clone(), kept);
    this.emit({ type: "undo" });
  }
}

/** The tap gap as a game holds a player to it. */
export function checkedGap(tapGap: number): number {
  if (Number.isFinite(tapGap)) return Math.max(Math.ceil(tapGap), LEAST_TAP_GAP);
  throw new InputError(`tapGap must be a number of frames, not ${quote(tapGap)}`);
}

function plusOne(counts: readonly number[], index: number): number[] {
  const copy = counts.slice();
  copy[index]++;
  return copy;
}
