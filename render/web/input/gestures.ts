import type { ButtonEvent, Clock } from "../../frontend.ts";
import type { GameButton } from "../../scene.ts";

/** Where a finger is, in squares from the middle of the well. `y` grows downward. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** How far a finger goes up or down, in squares, before that means something. */
const SWIPE = 1.5;
/** A finger that is lifted this soon after a swipe down has flicked. One that stays soft-drops. */
const FLICK_MS = 160;
/** A tap moves less than this many squares, and is over in this time. */
const TAP = { squares: 0.6, ms: 400 };

/** One finger on the well, from touching to lifting, as the game's buttons. */
export class Gesture {
  readonly #startedAt: number;
  /** Where the finger was when it last moved the piece. */
  #anchor: Point;
  #state: "tapping" | "dragging" | "flicking" | "dropping" | "spent" = "tapping";
  #cancelTimer = (): void => {};

  constructor(
    private readonly start: Point,
    private readonly clock: Clock,
    private readonly send: (button: GameButton, motion: ButtonEvent["motion"]) => void,
  ) {
    this.#anchor = start;
    this.#startedAt = clock.now();
  }

  move({ x, y }: Point): void {
    const dx = x - this.#anchor.x;
    let dy = y - this.#anchor.y;
    if (this.#state === "tapping" && Math.hypot(dx, dy) > TAP.squares) this.#state = "dragging";
    if (this.#state === "dropping") {
      // Going sideways ends the drop, so that the piece can be tucked under an overhang.
      this.#anchor = { x: this.#anchor.x, y };
      if (Math.abs(dx) >= 1 || dy < -TAP.squares) this.#stop("dragging");
      dy = 0;
    }
    if (this.#state !== "dragging") return;
    if (Math.abs(dx) >= 1 && Math.abs(dx) > Math.abs(dy)) this.#shift(Math.trunc(dx), y);
    else if (dy >= SWIPE) this.#swipeDown(x);
    else if (dy <= -SWIPE) {
      this.#state = "spent";
      this.send("hold", "tap");
    }
  }

  lift(): void {
    if (this.#state === "flicking") this.send("hardDrop", "tap");
    if (this.#state === "tapping" && this.clock.now() - this.#startedAt < TAP.ms) {
      this.send(this.start.x < 0 ? "counterClockwise" : "clockwise", "tap");
    }
    this.cancel();
  }

  cancel(): void {
    this.#stop("spent");
  }

  #shift(columns: number, y: number): void {
    this.#anchor = { x: this.#anchor.x + columns, y };
    for (let i = 0; i < Math.abs(columns); i++) this.send(columns < 0 ? "left" : "right", "tap");
  }

  #swipeDown(x: number): void {
    this.#state = "flicking";
    this.#anchor = { ...this.#anchor, x };
    this.#cancelTimer = this.clock.after(FLICK_MS, () => {
      this.#state = "dropping";
      this.send("softDrop", "press");
    });
  }

  #stop(next: "dragging" | "spent"): void {
    this.#cancelTimer();
    if (this.#state === "dropping") this.send("softDrop", "release");
    this.#state = next;
  }
}
