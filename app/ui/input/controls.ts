import { Button, type Buttons } from "../../../engine/buttons.ts";
import type { Controller, GameView } from "../../../engine/game.ts";
import type { ButtonEvent } from "../../../render/frontend.ts";
import type { GameButton } from "../../../render/scene.ts";
import { HeldKeys } from "./held_keys.ts";
import { Taps } from "./taps.ts";

/** One tap of these holds the button for as long as the piece can move. */
const SLIDES = { leftWall: Button.left, rightWall: Button.right, floor: Button.down };

const BUTTONS: Readonly<Record<GameButton, Buttons>> = {
  left: Button.left,
  right: Button.right,
  softDrop: Button.down,
  hardDrop: Button.hardDrop,
  counterClockwise: Button.counterClockwise,
  clockwise: Button.clockwise,
  halfTurn: Button.halfTurn,
  hold: Button.hold,
  undo: Button.undo,
  ...SLIDES,
};

/** For this many frames after a piece has locked by itself, a hard drop was meant for that piece. */
const LATE_DROP_FRAMES = 7;

/** Keeps a hard drop that comes just too late for one piece from throwing down the next. */
class DropGuard {
  /** The frame last asked about, and whether a hard drop was pressed in it. */
  #last = { frame: NaN, placed: 0, dropped: false };
  #guardedUntil = 0;
  /** What became of the press that is still held. An ignored one stays so until it is let go. */
  #press: "passed" | "ignored" | undefined;

  filter({ frame, placed }: GameView, buttons: Buttons): Buttons {
    const last = this.#last;
    const lockedByItself = frame === last.frame + 1 && placed > last.placed && !last.dropped;
    if (lockedByItself) this.#guardedUntil = frame + LATE_DROP_FRAMES;
    const wasHeld = this.#press !== undefined;
    if ((buttons & Button.hardDrop) === 0) this.#press = undefined;
    else this.#press ??= frame < this.#guardedUntil ? "ignored" : "passed";
    this.#last = { frame, placed, dropped: !wasHeld && this.#press === "passed" };
    return this.#press === "ignored" ? buttons & ~Button.hardDrop : buttons;
  }
}

/** A person's buttons, from keys, fingers or a gamepad: held where they come up again, or tapped. */
export class Controls implements Controller {
  #held = new HeldKeys();
  #taps = new Taps();
  #isLettingGo = false;
  readonly #dropGuard = new DropGuard();

  /** Whether a press has yet to reach the game. */
  get eager(): boolean {
    return this.#held.hasPress || this.#taps.hasPress;
  }

  /** Whether the frames to come get no button, until the next event. */
  get isIdle(): boolean {
    return this.#held.isIdle && !this.#taps.hasPress;
  }

  handle({ button: name, motion, source = name }: Omit<ButtonEvent, "type" | "seat">): void {
    if (motion === "release") return this.#held.release(source);
    const [button, slides] = [BUTTONS[name], name in SLIDES];
    // A button that is struck during a slide must wait for it, and so becomes a tap.
    if (motion === "press" && !slides && !this.#taps.hasPress) this.#held.press(source, button);
    else this.#taps.add({ button, slides });
  }

  /** The game gets a frame with no button down, so that whatever comes next is a new press. */
  releaseAll(): void {
    this.#isLettingGo = true;
    this.#held = new HeldKeys();
    this.#taps = new Taps();
  }

  buttons(game: GameView): Buttons {
    return this.#dropGuard.filter(game, this.#nextFrame(game));
  }

  #nextFrame(game: GameView): Buttons {
    if (this.#isLettingGo) {
      this.#isLettingGo = false;
      return Button.none;
    }
    // A slide waits for the held keys that were pressed before it.
    const tapped = this.#held.hasPress ? Button.none : this.#taps.nextFrame(game);
    return this.#held.nextFrame() | tapped;
  }
}
