import { fits, freeFall } from "../board.ts";
import { Button, type Buttons } from "../buttons.ts";
import { FrameGame, LEAST_TAP_GAP } from "../frame_game.ts";
import type { SavedGame, Tap } from "../game.ts";
import { TICKS_PER_FRAME, ticksPerRow } from "../gravity.ts";
import { lockPiece } from "../lock.ts";
import { cellsOf, moved, type Piece, type PieceKind } from "../piece.ts";
import type { Spin } from "../placement.ts";
import { routeHolds, steer } from "../reach/inputs.ts";
import type { Query } from "../reach/query.ts";
import { type RotationSystem, spawned, turned } from "../rotation.ts";
import { hasHalfTurn, type StandardRules } from "../rules/rules.ts";
import { isUntimed } from "../rules/untimed.ts";
import type { Setup } from "../setup.ts";
import {
  afterFrame,
  afterMove,
  framesToLock,
  isDue,
  type LockClock,
  newLockClock,
} from "./lock_delay.ts";
import { spinAfterTurn } from "./spin.ts";

const TURNS = Button.clockwise | Button.counterClockwise | Button.halfTurn;
/** The slowest gravity that a player's `sdf` multiplies, in frames a row. */
const SDF_SLOWEST_GRAVITY = 20;

/** The frame step of `classic` and `modern`: hold, or shift, turn, drop and gravity. */
export class StandardGame extends FrameGame<StandardRules> {
  /** For how many frames each button has been held, this one included. */
  private leftFrames = 0;
  private rightFrames = 0;
  /** How many of those frames have counted toward auto-shift. */
  private leftCharge = 0;
  private rightCharge = 0;
  /** Stays 0 after a lock until Down is pressed anew. */
  private downFrames = 0;
  /** Ticks a row for the falling piece, and ticks toward its next fall. */
  private fallInterval = 0;
  private fallProgress = 0;
  /** What a lock would count as now. */
  private spin: Spin = "none";
  /** Under rules with a lock delay, while a piece falls. */
  private lockClock: LockClock | undefined = undefined;

  constructor(setup: Setup<StandardRules>, saved?: SavedGame) {
    super(setup, saved);
    if (this.phase.kind !== "over") this.spawnNext();
  }

  override prefetch(buttons: Buttons): number {
    return super.prefetch(buttons) ^ this.leftFrames ^ (this.lockClock?.moves ?? 0);
  }

  protected usableButtons(): Buttons {
    const { hardDrop, hold } = this.rules;
    const missing = (hardDrop ? 0 : Button.hardDrop) | (hold ? 0 : Button.hold);
    return ~(Button.start | missing | (hasHalfTurn(this.rules) ? 0 : Button.halfTurn));
  }

  protected playFrame(pressed: Buttons): void {
    if (this.phase.kind !== "falling") return;
    this.countHeldFrames(pressed);
    if (pressed & Button.hold && this.canHold) return this.swapWithHold(this.phase.piece);

    const piece = this.turn(this.shift(this.phase.piece), pressed & TURNS);
    if (pressed & Button.hardDrop) this.hardDrop(piece);
    else this.fall(piece);
  }

  protected skipFrames(most: number): number {
    this.leftFrames =
      this.rightFrames =
      this.leftCharge =
      this.rightCharge =
      this.downFrames =
        0;
    if (this.phase.kind !== "falling" || most === 0) return 0;
    const { piece } = this.phase;
    const interval = this.fallInterval;
    const wanted = Math.floor((this.fallProgress + most * TICKS_PER_FRAME) / interval);
    // Without a lock delay, it takes a fall that fails to lock the piece. With one, a touch counts.
    const margin = this.lockClock === undefined ? 0 : 1;
    const free = freeFall(this.board, piece, wanted + margin) - margin;
    const toTouch = Math.ceil(((free + 1) * interval - this.fallProgress) / TICKS_PER_FRAME);
    const frames = Math.min(most, toTouch - 1);
    if (frames <= 0) return free < 0 ? this.skipRest(this.lockClock!, most) : 0;

    const ticks = this.fallProgress + frames * TICKS_PER_FRAME;
    const rows = Math.floor(ticks / interval);
    const fallen = rows === 0 ? piece : this.lower(piece, rows, 0);
    this.fallProgress = ticks - rows * interval;
    this.lockClock &&= afterFrame(this.lockClock, fallen, false);
    if (rows > 0) this.phase = { kind: "falling", piece: fallen };
    return frames;
  }

  protected framesToMove(piece: Piece): number {
    const { lockClock, rules: { lockDelay, lockResets } } = this;
    if (lockClock && this.isResting(piece)) return framesToLock(lockClock, lockDelay!, lockResets);
    return (this.fallInterval - this.fallProgress) / TICKS_PER_FRAME;
  }

  protected reach(piece: Piece, tapGap: number): Query[] {
    const firstPress = this.firstPressFrame(tapGap);
    const direct = this.query(piece, tapGap, firstPress);
    // With nothing held and no preview, hold would bring in a piece that nobody has seen.
    const kind = this.canHold ? this.hold ?? this.next.at(0) : undefined;
    const incoming = kind && this.entering(kind);
    if (incoming === undefined || !this.lastsUntil(firstPress)) return [direct];
    const hold = { frame: firstPress, buttons: Button.hold, previous: undefined };
    return [direct, this.query(incoming, tapGap, tapGap, hold)];
  }

  /** Whether, left alone, the piece is still falling in this frame, and the game outlasts that. */
  private lastsUntil(frame: number): boolean {
    if (this.framesLeft <= frame) return false;
    const { lockClock, rules: { lockDelay, lockResets } } = this;
    if (lockClock && frame <= framesToLock(lockClock, lockDelay!, lockResets)) return true;
    return !steer(this.clone(), undefined, LEAST_TAP_GAP, frame - 1);
  }

  /** The query of the falling piece, or of the one that the press `hold` has just brought in. */
  private query(piece: Piece, tapGap: number, firstPress: number, hold?: Tap): Query {
    const { rules } = this;
    const isHeld = hold !== undefined;
    const clock = isUntimed(rules) ? undefined : this.lockClock;
    return {
      board: this.board,
      piece,
      rotation: this.rotation,
      route: hold,
      tapGap,
      firstPress,
      ticksPerRow: this.fallInterval,
      fallProgress: isHeld ? 0 : this.fallProgress,
      lockDelay: rules.lockDelay,
      lockOut: rules.lockOut,
      spin: rules.bonuses === null ? undefined : isHeld ? "none" : this.spin,
      useHold: rules.hold ? isHeld : undefined,
      doubt: clock && {
        moves: isHeld ? rules.lockResets : clock.rested > 0 ? 0 : rules.lockResets - clock.moves,
        holds: (placement) => routeHolds(this, placement),
      },
    };
  }

  private skipRest(clock: LockClock, most: number): number {
    const { lockDelay, lockResets } = this.rules;
    const frames = Math.min(most, framesToLock(clock, lockDelay!, lockResets) - 1);
    if (frames <= 0) return 0;
    this.lockClock = { ...clock, rested: clock.rested + frames };
    return frames;
  }

  private countHeldFrames(pressed: Buttons): void {
    this.leftFrames = this.held & Button.left ? this.leftFrames + 1 : 0;
    this.rightFrames = this.held & Button.right ? this.rightFrames + 1 : 0;
    this.leftCharge = this.leftFrames > 0 ? this.leftCharge + this.chargeGain(-1) : 0;
    this.rightCharge = this.rightFrames > 0 ? this.rightCharge + this.chargeGain(1) : 0;
    const dropping = this.held & Button.down && (pressed & Button.down || this.downFrames > 0);
    this.downFrames = dropping ? this.downFrames + 1 : 0;
  }

  private chargeGain(direction: number): number {
    const waits = this.rules.opposingShifts === "newestCharges" &&
      this.heldDirection() !== direction;
    return waits ? 0 : 1;
  }

  private shift(piece: Piece): Piece {
    const direction = this.heldDirection();
    if (direction === 0) return piece;
    const frames = direction < 0 ? this.leftCharge : this.rightCharge;
    const sinceDelay = frames - 1 - this.rules.shiftDelay;
    const slides = sinceDelay >= 0 && this.rules.shiftRepeat === 0;
    const repeats = sinceDelay >= 0 && sinceDelay % this.rules.shiftRepeat === 0;
    if (frames > 1 && !slides && !repeats) return piece;
    let shifted = moved(piece, direction, 0);
    if (!fits(this.board, shifted)) return piece;
    while (slides && fits(this.board, moved(shifted, direction, 0))) {
      shifted = moved(shifted, direction, 0);
    }
    this.noteMove("shift", "none");
    return shifted;
  }

  private heldDirection(): number {
    const lead = Math.sign(this.rightFrames - this.leftFrames);
    if (this.leftFrames === 0 || this.rightFrames === 0) return lead;
    return this.rules.opposingShifts === "cancel" ? 0 : -lead;
  }

  private turn(piece: Piece, buttons: Buttons): Piece {
    const turnings = this.turnings(buttons);
    if (turnings === undefined) return piece;
    const result = turned(this.board, piece, turnings[piece.shape.id]);
    if (result === undefined) return piece;
    const rewarded = this.rules.bonuses !== null;
    // No kick of a half turn makes a full T-spin of a mini.
    const kick = buttons === Button.halfTurn ? 0 : result.kick;
    this.noteMove("turn", rewarded ? spinAfterTurn(this.board, result.piece, kick) : "none");
    return result.piece;
  }

  /** Turns that are pressed together cancel. */
  private turnings(buttons: Buttons): RotationSystem["clockwise"] | undefined {
    if (buttons === Button.clockwise) return this.rotation.clockwise;
    if (buttons === Button.counterClockwise) return this.rotation.counterClockwise;
    return buttons === Button.halfTurn ? this.rotation.halfTurn : undefined;
  }

  private noteMove(type: "shift" | "turn", spin: Spin): void {
    this.spin = spin;
    this.lockClock &&= afterMove(this.lockClock, this.rules.lockResets);
    this.emit({ type });
  }

  private hardDrop(piece: Piece): void {
    const rows = freeFall(this.board, piece);
    this.emit({ type: "hardDrop" });
    this.lock(this.lower(piece, rows, this.rules.hardDropPoints));
  }

  /** Lets Down or gravity move the piece, and locks it if its time has come. */
  private fall(from: Piece): void {
    const interval = this.fallInterval;
    const softDropping = this.advanceFall(from, interval);
    let piece = from;
    if (this.fallProgress >= interval) {
      const due = Math.floor(this.fallProgress / interval);
      const rows = freeFall(this.board, from, due);
      if (rows > 0) piece = this.lower(from, rows, softDropping ? this.rules.softDropPoints : 0);
      if (rows < due && this.lockClock === undefined && !softDropping) return this.lock(piece);
      this.fallProgress = rows < due ? 0 : this.fallProgress - rows * interval;
    }
    if (this.lockDelayEnds(piece)) return this.lock(piece);
    if (this.phase.kind === "falling" && this.phase.piece === piece) return;
    this.phase = { kind: "falling", piece };
  }

  /** Adds this frame to the fall's progress, and tells whether that was Down's doing. */
  private advanceFall(piece: Piece, interval: number): boolean {
    const { softDrop } = this.rules;
    const acts = this.downFrames > 0 && !this.isResting(piece) &&
      (!("repeat" in softDrop) || (this.downFrames - 1) % softDrop.repeat === 0);
    if (!acts) this.fallProgress += TICKS_PER_FRAME;
    else if ("repeat" in softDrop) this.fallProgress = Math.max(interval, TICKS_PER_FRAME);
    else if ("sdf" in softDrop) {
      this.fallProgress += sdfTicks(softDrop.sdf, interval, this.downFrames);
    } else if (softDrop.factor === "instant") {
      this.fallProgress = freeFall(this.board, piece) * interval;
    } else {
      // A press is worth a whole row at least, or a tap would seem to do nothing.
      const least = this.downFrames === 1 ? interval : 0;
      this.fallProgress = Math.max(this.fallProgress + softDrop.factor * TICKS_PER_FRAME, least);
    }
    return acts;
  }

  private lockDelayEnds(piece: Piece): boolean {
    if (this.lockClock === undefined) return false;
    const resting = this.isResting(piece);
    if (resting) this.fallProgress = 0;
    this.lockClock = afterFrame(this.lockClock, piece, resting);
    return isDue(this.lockClock, this.rules.lockDelay ?? 0, this.rules.lockResets);
  }

  private isResting(piece: Piece): boolean {
    return !fits(this.board, piece, 1);
  }

  private lower(piece: Piece, rows: number, pointsPerRow: number): Piece {
    if (rows > 0) this.spin = "none";
    this.setScore(this.score + rows * pointsPerRow);
    return moved(piece, 0, rows);
  }

  private lock(piece: Piece): void {
    const { spin } = this;
    const { kind } = piece.shape;
    const cells = cellsOf(piece);
    const { state, filled, rows, lockedOut, chained, rising } = lockPiece(
      this.rules,
      this,
      kind,
      cells,
      spin,
    );
    this.placed++;
    this.downFrames = 0;
    this.emit({ type: "lock", kind, cells, spin });
    if (rows.length > 0) {
      const [perfect, attack] = [state.board.rows.length === 0, state.attack - this.attack];
      this.emit({ type: "clear", rows, board: filled, spin, backToBack: chained, perfect, attack });
      this.countClear(rows.length, state.level);
    }
    this.adopt(state);
    if (lockedOut ? this.survives("lockOut") : this.settle(rows, rising)) this.spawnNext();
  }

  private swapWithHold(piece: Piece): void {
    const incoming = this.hold ?? this.deal();
    if (incoming === undefined) return;
    this.hold = piece.shape.kind;
    this.canHold = false;
    this.emit({ type: "hold" });
    this.spawn(incoming);
  }

  private spawnNext(): void {
    const kind = this.deal();
    if (kind === undefined) return this.end("outOfPieces");
    this.canHold = this.rules.hold;
    this.spawn(kind);
  }

  /** Where a new piece of this kind would be, if it has room. */
  private entering(kind: PieceKind): Piece | undefined {
    const piece = spawned(this.rotation, kind);
    if (!fits(this.board, piece)) return undefined;
    return this.rotation.spawn.fallsAtOnce && !this.isResting(piece) ? moved(piece, 0, 1) : piece;
  }

  private spawn(kind: PieceKind): void {
    const piece = this.entering(kind) ?? (this.survives("topOut") && this.entering(kind));
    if (!piece) return;
    this.phase = { kind: "falling", piece };
    this.fallInterval = ticksPerRow(this.rules, this.level);
    this.fallProgress = 0;
    this.spin = "none";
    if (this.rules.lockDelay !== null) this.lockClock = newLockClock(piece, this.isResting(piece));
    this.emit({ type: "spawn" });
  }
}

/**
 * The progress that frame number `frame` of a soft drop makes, at `interval` ticks a row. The first
 * row comes at once, so that a tap is seen to act, and the later rows come when they are due.
 */
function sdfTicks(sdf: number, interval: number, frame: number): number {
  const speed = sdf * Math.max(TICKS_PER_FRAME, Math.ceil(interval / SDF_SLOWEST_GRAVITY));
  const before = frame === 1 ? 0 : Math.max((frame - 1) * speed, interval);
  return Math.max(frame * speed, interval) - before;
}
