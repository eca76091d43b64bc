import { fits, freeFall, fullRows, withCells, withoutFullRows } from "../board.ts";
import { Button, type Buttons } from "../buttons.ts";
import { FrameGame } from "../frame_game.ts";
import type { SavedGame, Timing } from "../game.ts";
import { TICKS_PER_FRAME } from "../gravity.ts";
import { cellsOf, moved, type Piece } from "../piece.ts";
import type { Query } from "../reach/query.ts";
import { spawned, turned } from "../rotation.ts";
import { type CartridgeRules, clearPoints, framesPerRow } from "../rules/rules.ts";
import type { Setup } from "../setup.ts";
import { SCANNED_ROWS, scanTopOf, withRowScanned } from "./clearing.ts";
import { levelAfter, withSoftDropPoints } from "./scoring.ts";

/** The cartridge's own phases. Players see all but `fall` as the wait for the next piece. */
type CartridgePhase = "fall" | "topOut" | "write" | "scan" | "flash" | "tally" | "rest" | "spawn";

const SIDEWAYS = Button.left | Button.right;
/** Holding exactly these makes the console skip the next frame's work. */
const STALL = SIDEWAYS | Button.down;
/** The screen is redrawn one band of rows a frame, and most stages wait for that to finish. */
const BANDS = 5;
const ROWS_PER_BAND = 4;
const FRAMES_PER_FLASH_STEP = 4;
const FLASH_STEPS = 5;
const REST_FRAMES = 2;
/** Double speed runs the drop step this often in a frame, with gravity due in all but the last. */
const DOUBLE_SPEED_STEPS = 3;

/** The frame step of NTSC NES Tetris, quirks and all. */
export class CartridgeGame extends FrameGame<CartridgeRules> {
  private stage: CartridgePhase = "spawn";
  /** Rows scanned, flash steps shown or frames rested in this stage. */
  private stageSteps = 0;
  private stalled = false;
  private bandsDrawn = BANDS;
  private shiftCharge = 0;
  private fallTimer = 0;
  /** 0 while Down is not in effect, and otherwise 1 and 2 in turn. */
  private softDropBeat = 0;
  /** Soft-drop attempts in the present unbroken run. */
  private pushed = 0;
  /** The first row that the scan for full rows looks at. */
  private scanTop = 0;
  /** The `y` of each row that it has cleared. */
  private rowsFound: readonly number[] = [];
  private startDelay: number;
  /** The console's frame count before frame 1. */
  private readonly firstFrameCount: number;
  private readonly unboundedLevel: boolean;

  constructor(setup: Setup<CartridgeRules>, saved?: SavedGame) {
    super(setup, saved);
    const start = saved?.position.timing ?? setup.cartridge;
    this.startDelay = start?.startDelay ?? setup.rules.startDelay;
    this.firstFrameCount = start?.frameCounter ?? 0;
    this.unboundedLevel = setup.cartridge?.unboundedLevel ?? false;
    if (this.phase.kind !== "over") this.spawn();
  }

  override get timing(): Timing {
    const { sincePress } = super.timing;
    const frameCounter = (this.firstFrameCount + this.frame) % FRAMES_PER_FLASH_STEP;
    return { sincePress, startDelay: this.startDelay, frameCounter };
  }

  protected usableButtons(): Buttons {
    return ~(Button.hardDrop | Button.hold | Button.halfTurn);
  }

  protected playFrame(pressed: Buttons): void {
    if (this.paused) {
      if (pressed === Button.start) [this.paused, this.bandsDrawn] = [false, 0];
      return;
    }
    this.doScreenWork();
    if (this.stalled) this.stalled = false;
    else {
      this.fallTimer++;
      this.runStage(pressed);
      this.stalled = this.held === STALL;
    }
    if (pressed & Button.start) this.paused = true;
  }

  protected skipFrames(most: number): number {
    const isBusy = this.stalled || this.softDropBeat > 0 || this.startDelay > 0;
    if (this.phase.kind !== "falling" || isBusy || this.isDoubleSpeed) return 0;
    const { piece } = this.phase;
    const interval = framesPerRow(this.rules, this.level);
    const timer = Math.min(this.fallTimer, interval - 1);
    const free = freeFall(this.board, piece, Math.floor((timer + most) / interval));
    const frames = Math.min(most, (free + 1) * interval - timer - 1);
    if (frames === 0) return 0;

    const rows = Math.floor((timer + frames) / interval);
    this.fallTimer = (timer + frames) % interval;
    this.bandsDrawn = Math.min(this.bandsDrawn + frames, BANDS);
    if (rows > 0) this.phase = { kind: "falling", piece: moved(piece, 0, rows) };
    return frames;
  }

  protected framesToMove(): number {
    return this.isDoubleSpeed ? 1 : this.framesToFall(framesPerRow(this.rules, this.level));
  }

  protected reach(piece: Piece, tapGap: number): Query[] {
    if (this.paused) return [];
    const interval = this.isDoubleSpeed ? 1 / 2 : framesPerRow(this.rules, this.level);
    const firstFall = this.framesToFall(interval) + +this.stalled;
    return [{
      board: this.board,
      piece,
      rotation: this.rotation,
      tapGap,
      firstPress: this.firstPressFrame(tapGap),
      ticksPerRow: interval * TICKS_PER_FRAME,
      fallProgress: (interval - firstFall) * TICKS_PER_FRAME,
      lockDelay: null,
    }];
  }

  private get isDoubleSpeed(): boolean {
    return this.level >= (this.rules.doubleSpeedLevel ?? Infinity);
  }

  private framesToFall(interval: number): number {
    if (!this.isDoubleSpeed) return Math.max(interval - this.fallTimer, this.startDelay + 1);
    // Each drop step uses up a frame of the start delay.
    const idleFrames = Math.floor(this.startDelay / DOUBLE_SPEED_STEPS);
    return idleFrames + (this.startDelay % DOUBLE_SPEED_STEPS === 0 ? interval : 1);
  }

  private doScreenWork(): void {
    if (this.stage !== "flash") this.bandsDrawn = Math.min(this.bandsDrawn + 1, BANDS);
    else if ((this.firstFrameCount + this.frame - 1) % FRAMES_PER_FLASH_STEP === 0) {
      if (++this.stageSteps === FLASH_STEPS) this.enter("tally");
    }
  }

  private runStage(pressed: Buttons): void {
    const drawn = this.bandsDrawn === BANDS;
    switch (this.stage) {
      case "fall":
        if (this.phase.kind === "falling") this.steer(this.phase.piece, pressed);
        return;
      case "topOut":
        return this.survives("topOut") ? this.enter("spawn") : undefined;
      case "write":
        return drawn ? this.redrawThen("scan") : undefined;
      case "scan":
        return drawn ? this.scanRow() : undefined;
      case "flash":
        return;
      case "tally":
        return this.tally();
      case "rest":
        return ++this.stageSteps === REST_FRAMES ? this.enter("spawn") : undefined;
      case "spawn":
        return drawn ? this.spawn() : undefined;
    }
  }

  private steer(from: Piece, pressed: Buttons): void {
    let piece = this.turn(this.shift(from, pressed), pressed);
    for (let steps = this.isDoubleSpeed ? DOUBLE_SPEED_STEPS : 1; steps > 0; steps--) {
      if (steps > 1) this.fallTimer = framesPerRow(this.rules, this.level);
      if (!this.isFallDue(pressed)) continue;
      this.fallTimer = 0;
      const lowered = moved(piece, 0, 1);
      if (!fits(this.board, lowered)) return this.lock(piece);
      piece = lowered;
    }
    if (piece !== from) this.phase = { kind: "falling", piece };
  }

  private shift(piece: Piece, pressed: Buttons): Piece {
    if (this.held & Button.down || !(this.held & SIDEWAYS)) return piece;
    const { shiftDelay, shiftRepeat } = this.rules;
    if (pressed & SIDEWAYS) this.shiftCharge = 0;
    else if (++this.shiftCharge >= shiftDelay) this.shiftCharge = shiftDelay - shiftRepeat;
    else return piece;

    const shifted = moved(piece, this.held & Button.right ? 1 : -1, 0);
    if (!fits(this.board, shifted)) {
      this.shiftCharge = shiftDelay;
      return piece;
    }
    this.emit({ type: "shift" });
    return shifted;
  }

  private turn(piece: Piece, pressed: Buttons): Piece {
    if (!(pressed & (Button.clockwise | Button.counterClockwise))) return piece;
    const { rotation } = this;
    const turnings = pressed & Button.clockwise ? rotation.clockwise : rotation.counterClockwise;
    const result = turned(this.board, piece, turnings[piece.shape.id]);
    if (result !== undefined) this.emit({ type: "turn" });
    return result?.piece ?? piece;
  }

  private isFallDue(pressed: Buttons): boolean {
    if (this.startDelay > 0 && !(pressed & Button.down)) {
      this.startDelay--;
      return false;
    }
    this.startDelay = 0;
    return this.softDropPushes(pressed) || this.fallTimer >= framesPerRow(this.rules, this.level);
  }

  private softDropPushes(pressed: Buttons): boolean {
    const onlyDown = (this.held & STALL) === Button.down;
    if (this.softDropBeat === 0) {
      if (onlyDown && pressed & Button.down) this.softDropBeat = 1;
    } else if (!onlyDown) this.softDropBeat = this.pushed = 0;
    else if (this.softDropBeat === 1) this.softDropBeat = 2;
    else {
      this.softDropBeat = 1;
      this.pushed++;
      return true;
    }
    return false;
  }

  /** The console writes the piece a few frames later; nothing reads the board in between. */
  private lock(piece: Piece): void {
    const { kind } = piece.shape;
    const cells = cellsOf(piece);
    this.phase = { kind: "entering" };
    this.emit({ type: "lock", kind, cells, spin: "none" });
    if (!fits(this.board, piece)) return this.enter("topOut");

    const board = this.board = withCells(this.board, cells, kind);
    this.placed++;
    this.scanTop = scanTopOf(piece.y);
    this.rowsFound = [];
    this.redrawThen("write");
    const rows = fullRows(board).filter((y) =>
      y >= this.scanTop && y < this.scanTop + SCANNED_ROWS
    );
    if (rows.length === 0) return;
    const perfect = withoutFullRows(board).rows.length === 0;
    this.emit({ type: "clear", rows, board, spin: "none", backToBack: false, perfect, attack: 0 });
  }

  private redrawThen(stage: CartridgePhase): void {
    this.bandsDrawn = Math.min(this.bandsDrawn, Math.floor(this.scanTop / ROWS_PER_BAND));
    this.enter(stage);
  }

  private scanRow(): void {
    const y = this.scanTop + this.stageSteps;
    const scanned = withRowScanned(this.board, y);
    if (scanned !== this.board) this.rowsFound = [...this.rowsFound, y];
    this.board = scanned;
    if (++this.stageSteps < SCANNED_ROWS) return;
    this.bandsDrawn = 0;
    this.enter(this.rowsFound.length > 0 ? "flash" : "tally");
  }

  private tally(): void {
    const rows = this.rowsFound.length;
    const level = levelAfter(this.level, this.lines, rows, this.unboundedLevel);
    if (rows > 0) this.countClear(rows, this.levelRises ? level : this.level);
    const withDrop = withSoftDropPoints(this.score, this.pushed);
    this.setScore(withDrop + clearPoints(this.rules, rows, this.level));
    this.pushed = 0;
    if (this.settle(this.rowsFound, 0)) this.enter("rest");
  }

  private spawn(): void {
    const kind = this.deal();
    if (kind === undefined) return this.end("outOfPieces");
    this.phase = { kind: "falling", piece: spawned(this.rotation, kind) };
    this.fallTimer = this.softDropBeat = 0;
    this.enter("fall");
    this.emit({ type: "spawn" });
  }

  private enter(stage: CartridgePhase): void {
    this.stage = stage;
    this.stageSteps = 0;
  }
}
