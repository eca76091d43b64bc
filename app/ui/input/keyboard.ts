import { Button, type Buttons } from "../../../engine/buttons.ts";
import type { Controller, GameView } from "../../../engine/game.ts";
import type { InputEvent, KeyEvent } from "../../../render/frontend.ts";
import { HeldKeys } from "./held_keys.ts";
import { type Action, actionOf, type Bindings } from "../../player/keys.ts";
import { Taps } from "./taps.ts";

/** One tap of these holds the button for as long as the piece can move. */
const SLIDES = { leftWall: Button.left, rightWall: Button.right, floor: Button.down };

const BUTTONS: Partial<Record<Action, Buttons>> = {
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

/** The controller's button that a key stands for, or none. */
export function buttonOf(bindings: Bindings, key: string): Buttons {
  const action = actionOf(bindings, key);
  return (action && BUTTONS[action]) ?? Button.none;
}

/**
 * The event under the name that the bindings know its key by. Shift is a modifier unless it is
 * bound: then only its release is passed on, by which the Keys menu can bind it.
 */
export function asBound(bindings: Bindings, event: KeyEvent): KeyEvent | undefined {
  const isShiftBound = actionOf(bindings, "shift") !== undefined;
  if (event.key === "shift") return isShiftBound || event.motion === "release" ? event : undefined;
  const bound = (event.names ?? []).filter((name) => actionOf(bindings, name));
  // Shift may still be down for its own use, and must not turn a move into a sign such as "?".
  const isSign = !/[\p{L}\p{M}]/u.test(bound[0] ?? "");
  const move = isShiftBound && isSign &&
    bound.find((name) => buttonOf(bindings, name) !== Button.none);
  return { ...event, key: move || (bound[0] ?? event.key) };
}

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

interface KeySource {
  readonly bindings: Bindings;
  readonly frontend: { readonly reportsReleases: boolean };
}

/** A person at the keys: buttons are held where releases are reported, and tapped elsewhere. */
export class Keyboard implements Controller {
  #held = new HeldKeys();
  #taps = new Taps();
  #isLettingGo = false;
  readonly #dropGuard = new DropGuard();

  constructor(private readonly source: KeySource) {}

  /** Whether a press has yet to reach the game. */
  get eager(): boolean {
    return this.#held.hasPress || this.#taps.hasPress;
  }

  /** Takes any event. Losing the keyboard or the window lets go of everything. */
  handle(event: InputEvent): void {
    if (event.type === "key") this.#handleKey(event);
    else if (event.type === "blur" || event.type === "hide") this.releaseAll();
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

  #handleKey({ key, motion }: KeyEvent): void {
    if (motion === "release") return this.#held.release(key);
    const button = buttonOf(this.source.bindings, key);
    if (motion === "repeat" || button === Button.none) return;
    const slides = actionOf(this.source.bindings, key)! in SLIDES;
    // A key that is struck during a slide must wait for it, and so becomes a tap.
    const isHeld = this.source.frontend.reportsReleases && !slides && !this.#taps.hasPress;
    if (isHeld) this.#held.press(key, button);
    else this.#taps.add({ button, slides });
  }
}
