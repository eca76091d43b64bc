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
/** A press and its release take two frames, so no smaller gap is any faster. */
export const LEAST_TAP_GAP = 2;
/** The pieces that can be taken back, in a mode that allows it. */
const MAX_UNDOS = 1000;

/**
 * What both frame steps share: the counters, the queue, the mode and the buttons' edges. Every field
 * that `clone` does not name holds a value that is never changed, so copies are shallow.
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
  /** By the pieces' numbers, and with the previews. */
  private timesDrawn = [0, 0, 0, 0, 0, 0, 0];
  private lastPressFrame: number | null = null;
  /** Those of the frame being played, if anybody wants them. */
  private events: GameEvent[] | undefined = undefined;
  private referee: Referee;
  /** Whether the pieces depend on time, as those of the cartridge's randomizer do. */
  private readonly countsFrames: boolean;
  /** What every frame must know of the mode and the rules, kept here to spare it the look-ups. */
  private readonly forgives: boolean;
  private readonly isTimed: boolean;
  private readonly readButtons: Buttons;
  /** In a mode with undo: the game as each of the latest pieces found it. */
  private spawns: readonly this[] = [];

  constructor(setup: Setup<R>, saved?: SavedGame) {
    this.rules = setup.rules;
    this.rotation = rotationOf(setup.rules);
    this.mode = setup.mode ?? ENDLESS;
    this.referee = new Referee(setup);
    this.levelRises = this.referee.mode.levelRises ?? false;
    this.forgives = this.referee.mode.forgiving ?? false;
    this.isTimed = this.referee.mode.goal?.unit === "frames";
    this.readButtons = this.usableButtons() & ~(Button.wait | (this.forgives ? 0 : Button.undo));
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
    const waiting = (kind: PieceKind): number => this.next.filter((next) => next === kind).length;
    return byKind((kind) => this.timesDrawn[PIECE_KINDS.indexOf(kind)] - waiting(kind));
  }

  get remaining(): number | undefined {
    return this.referee.remaining(this);
  }

  get stillFrames(): number {
    if (this.phase.kind !== "falling" || this.held !== Button.none || this.paused) return 0;
    return Math.max(
      Math.ceil(Math.min(this.framesToMove(this.phase.piece), this.framesLeft)) - 1,
      0,
    );
  }

  get goal(): boolean {
    return this.phase.kind === "over" && this.phase.ending === "goal";
  }

  step(buttons: Buttons): readonly GameEvent[] {
    this.events = NO_EVENTS;
    this.play(buttons);
    const { events } = this;
    this.events = undefined;
    return events;
  }

  /** As `step`, but quicker, because it keeps no events. */
  play(buttons: Buttons): void {
    if (this.phase.kind === "over") return;
    if (this.forgives) this.keepSpawn();
    const waits = (buttons & Button.wait) !== 0 && isDuel(this.mode);
    const held = waits ? Button.none : buttons & this.readButtons;
    const pressed = held & ~this.held;
    this.held = held;
    this.frame++;
    if (!this.paused) this.clock++;
    if (pressed !== Button.none) this.lastPressFrame = this.frame;
    if (this.countsFrames) this.dealer.tick?.();
    if (pressed & Button.undo && this.spawns[0].placed < this.placed && !this.paused) this.undo();
    else if (waits) this.skipFrames(0);
    else this.playFrame(pressed);
    if (this.isTimed) this.judgeGoal();
  }

  idle(most: number): readonly GameEvent[] {
    if (this.phase.kind === "over" || this.paused) return this.step(Button.none);
    if (this.forgives) this.keepSpawn();
    const frames = this.skipFrames(Math.min(most, this.framesLeft - 1));
    if (frames === 0) return this.step(Button.none);
    this.held = Button.none;
    this.frame += frames;
    this.clock += frames;
    if (this.countsFrames) { for (let i = 0; i < frames; i++) this.dealer.tick?.(); }
    return NO_EVENTS;
  }

  /**
   * For simulators of many games: reads a little of each object that a frame with these buttons
   * needs, which brings it into the processor's cache. The number that it gives means nothing.
   */
  prefetch(buttons: Buttons): number {
    const { phase, board: { rows, paint }, next } = this;
    const ofPiece = phase.kind === "falling" ? phase.piece.x : 0;
    const ofFrame = ofPiece ^ (rows.length > 0 ? rows[0] : 0) ^ this.lines ^ this.placed;
    if (!(buttons & this.readButtons & Button.hardDrop)) return ofFrame;
    const ofQueue = (next.length > 0 ? next[0].length : 0) ^ this.timesDrawn[0];
    const ofLock = (paint.length > 0 ? paint[0] : 0) ^ this.referee.inWell;
    return ofFrame ^ ofLock ^ ofQueue ^ (this.dealer.prefetch?.() ?? 0);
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
      timesDrawn: this.timesDrawn.slice(),
    });
  }

  withoutTimeLimit(): this {
    const copy = this.clone();
    if (copy.isTimed) copy.clock = -Infinity;
    return copy;
  }

  firstPressFrame(tapGap: number): number {
    const afterRelease = this.held === Button.none ? 1 : 2;
    if (this.lastPressFrame === null) return afterRelease;
    return Math.max(afterRelease, this.lastPressFrame + tapGap - this.frame);
  }

  /** All that it takes to go on from the game's position, whose piece has just appeared. */
  savedAt(position: SpawnState): SavedGame {
    const { dealer, referee, clock, placed, clears } = this;
    const piecesTaken = sum(this.timesDrawn) - position.queue.length;
    const saved = { position, piecesTaken, clock, placed, clears, referee: referee.state };
    if (dealer instanceof LfsrDealer) return { ...saved, lfsr: dealer.state };
    if (!this.countsFrames) return saved;
    throw new InputError("a game with firstPieces cannot be saved under the lfsr randomizer");
  }

  /** The frames until the mode's time is up. */
  protected get framesLeft(): number {
    return this.isTimed ? this.remaining! : Infinity;
  }

  /** The buttons that these rules read. */
  protected abstract usableButtons(): Buttons;
  protected abstract playFrame(pressed: Buttons): void;
  /**
   * Lets go of every button, and does at once the work of up to `most` frames in which nothing
   * happens that makes an event. Answers how many those were.
   */
  protected abstract skipFrames(most: number): number;
  /** The least number of frames in which the piece, left alone, may fall or lock. */
  protected abstract framesToMove(piece: Piece): number;
  protected abstract reach(piece: Piece, tapGap: number): Query[];

  /** Takes the next piece off the queue and fills the previews, unless the pieces have run out. */
  protected deal(): PieceKind | undefined {
    const { next, rules: { previews } } = this;
    const kind = next.length > 0 ? next[0] : this.draw();
    if (kind === undefined) return undefined;
    // An array that grows by `push` reserves far more room than a queue needs.
    const queue = new Array<PieceKind>(Math.max(previews, next.length - 1));
    for (let i = 0; i < queue.length; i++) {
      const piece = i + 1 < next.length ? next[i + 1] : this.draw();
      if (piece === undefined) queue.length = i;
      else queue[i] = piece;
    }
    this.next = queue;
    return kind;
  }

  protected setScore(score: number): void {
    this.score = cappedScore(this.rules, score);
  }

  /** Counts a clear of one to four rows, which leaves the game on `level`. */
  protected countClear(rows: number, level: number): void {
    const size = Math.min(rows, this.clears.length) - 1;
    this.clears = this.clears.with(size, this.clears[size] + 1);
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
    if (!this.forgives) {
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
    else this.events?.push(event);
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
    for (let i = 0; i < piecesTaken; i++) this.draw();
    for (const kind of queue) {
      this.dealer.draw();
      this.timesDrawn[PIECE_KINDS.indexOf(kind)]++;
    }
    if (lfsr !== undefined && this.dealer instanceof LfsrDealer) this.dealer.state = lfsr;
    if (lockedOut) this.end("topOut");
    else if (clock + placed > 0 && this.remaining === 0) this.end("goal");
  }

  private draw(): PieceKind | undefined {
    const piece = this.dealer.draw();
    if (piece === NO_PIECE) return undefined;
    this.timesDrawn[piece]++;
    return PIECE_KINDS[piece];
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
    const { frame, clock, held, lastPressFrame, events } = this;
    const kept = { frame, clock, held, lastPressFrame, spawns, events };
    Object.assign(this, spawns.at(-1)!.clone(), kept);
    this.emit({ type: "undo" });
  }
}

/** The tap gap as a game holds a player to it. */
export function checkedGap(tapGap: number): number {
  if (Number.isFinite(tapGap)) return Math.max(Math.ceil(tapGap), LEAST_TAP_GAP);
  throw new InputError(`tapGap must be a number of frames, not ${quote(tapGap)}`);
}
