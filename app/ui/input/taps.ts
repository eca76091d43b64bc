import { fits } from "../../../engine/board.ts";
import { Button, type Buttons } from "../../../engine/buttons.ts";
import type { GameView } from "../../../engine/game.ts";
import { moved } from "../../../engine/piece.ts";

/**
 * The most taps that are queued. That is more than a person types ahead, or a script needs for a
 * whole game.
 */
const MOST_WAITING = 4096;
/** A key that has repeated for this many frames may queue no more, so that it stops when let go. */
const BACKLOG_FRAMES = 12;
/** Events of one key that are at most this many frames apart are that key being held. */
const REPEAT_FRAMES = 6;
/** The cartridge moves a piece down only in the third frame of a press. */
const LONGEST_DOWN_FRAMES = 3;
/** Other keys wait for a slide, so one that crawls or is held back is given up. */
const LONGEST_SLIDE_FRAMES = 120;

interface Tap {
  readonly button: Buttons;
  /** Whether the button stays down until the piece is at a wall or on the floor. */
  readonly slides: boolean;
}

/** The latest run of events of one key. */
interface Streak {
  readonly button: Buttons;
  /** From its first event to its last: 0 for a burst that arrived at once, which no held key is. */
  readonly heldFrames: number;
  framesAgo: number;
  /** Whether it was meant for a piece that has locked. */
  isSpent: boolean;
}

/** Turns key events without releases into buttons: each is one tap, in order. */
export class Taps {
  readonly #waiting: Tap[] = [];
  #shown: Buttons = Button.none;
  #isSliding = false;
  #slideEnd = 0;
  #placed = 0;
  #latest: Streak = { button: Button.none, heldFrames: 0, framesAgo: Infinity, isSpent: false };
  /** The Down now held: the row that the piece was on, and for how many frames. */
  #down = { row: 0, frames: 0 };

  get hasPress(): boolean {
    return this.#waiting.length > 0 || this.#isSliding;
  }

  add(tap: Tap): void {
    const { heldFrames, isSpent } = this.#extendStreak(tap.button);
    const outruns = heldFrames > BACKLOG_FRAMES && this.#waiting.length > 1;
    if (!isSpent && !outruns && this.#waiting.length < MOST_WAITING) this.#waiting.push(tap);
  }

  nextFrame(game: GameView): Buttons {
    if (game.placed !== this.#placed) this.#spareNextPiece();
    this.#isSliding &&= game.placed === this.#placed && game.frame < this.#slideEnd &&
      canMove(game, this.#shown);
    this.#placed = game.placed;
    this.#latest.framesAgo++;
    if (this.#isSliding) return this.#shown;
    const row = game.phase.kind === "falling" ? game.phase.piece.y : NaN;
    if (game.rules.step !== "cartridge" || !this.#holdsDown(row)) this.#takeNext(game, row);
    return this.#shown;
  }

  #extendStreak(button: Buttons): Streak {
    const latest = this.#latest;
    const repeats = button === latest.button && latest.framesAgo <= REPEAT_FRAMES;
    return this.#latest = repeats
      ? { ...latest, heldFrames: latest.heldFrames + latest.framesAgo, framesAgo: 0 }
      : { button, heldFrames: 0, framesAgo: 0, isSpent: false };
  }

  /** A tap of Down is worth one row, so it lasts until the piece has moved. */
  #holdsDown(row: number): boolean {
    if (this.#shown !== Button.down) return false;
    if (row === this.#down.row) return this.#down.frames++ < LONGEST_DOWN_FRAMES;
    // Letting go between taps would halve the speed.
    const next = this.#waiting.at(0);
    if (this.#down.frames === 1 || next?.button !== Button.down || next.slides) return false;
    this.#waiting.shift();
    this.#down = { row, frames: 1 };
    return true;
  }

  /** A frame with the button up lies between two taps of it. */
  #takeNext(game: GameView, row: number): void {
    const next = this.#waiting.at(0);
    const mustWait = next?.button === this.#shown || next?.slides && game.phase.kind !== "falling";
    const tap = mustWait ? undefined : this.#waiting.shift();
    this.#isSliding = tap !== undefined && tap.slides && canMove(game, tap.button);
    this.#slideEnd = game.frame + LONGEST_SLIDE_FRAMES;
    this.#shown = tap && (this.#isSliding || !tap.slides) ? tap.button : Button.none;
    // A slide's Down must end with the slide, or it would lock the piece.
    this.#down = { row: this.#isSliding ? NaN : row, frames: 1 };
  }

  /** A Down that is still repeating when its piece locks must not drag the next one. */
  #spareNextPiece(): void {
    const lockedUnderDown = this.#shown !== Button.hardDrop &&
      this.#waiting.every(({ button }) => button === Button.down);
    if (this.#latest.button !== Button.down || !lockedUnderDown) return;
    this.#latest.isSpent = true;
    if (this.#latest.heldFrames > 0) this.#waiting.length = 0;
  }
}

function canMove({ board, phase }: GameView, button: Buttons): boolean {
  const [dx, dy] = button === Button.down ? [0, 1] : [button === Button.left ? -1 : 1, 0];
  return phase.kind === "falling" && fits(board, moved(phase.piece, dx, dy));
}
