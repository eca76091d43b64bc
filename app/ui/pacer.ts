import type { Screen } from "./screen.ts";

/**
 * After a delay, the game catches up by at most this much. A longer stop, such as a computer's
 * sleep, is skipped.
 */
const LONGEST_CATCH_UP_MS = 250;
/** The most time made up for after a screen was waiting: too little to see as a jump. */
const CATCH_UP_AFTER_WAIT_MS = 30;
/** The longest sleep through still ticks. It leaves half of the catching up for a real delay. */
const LONGEST_STILL_MS = LONGEST_CATCH_UP_MS / 2;

/** Keeps a screen's ticks to their deadlines, so that its speed depends on nothing else. */
export class Pacer {
  #screen: Screen | undefined;
  #pace = 0;
  #due = 0;
  #waiting = false;

  /** The time at which the screen should next tick. Another screen, or pace, starts afresh. */
  dueAt(screen: Screen | undefined, now: number): number {
    const pace = screen?.pace ?? 0;
    if (screen !== this.#screen || pace !== this.#pace) {
      [this.#screen, this.#pace, this.#waiting] = [screen, pace, false];
      this.#due = now + this.#period;
    }
    if (pace === 0 || this.#waiting) return Infinity;
    this.#due = Math.max(this.#due, now - LONGEST_CATCH_UP_MS);
    // An early tick leaves the deadlines as they are: a key shows at once, and the speed holds.
    return screen?.eager ? this.#due - this.#period : this.#due;
  }

  /** Ticks the screen that `dueAt` was last asked about. Answers whether its scene has changed. */
  tick(): boolean {
    const outcome = this.#screen?.tick?.();
    if (outcome === "waiting") this.#waiting = true;
    else this.#due += this.#period;
    return outcome === "changed";
  }

  /**
   * How much longer than until its next tick the screen may be left alone. Waking for every frame
   * would take more CPU time than the rest of a game.
   */
  stillMs(): number {
    const ticks = this.#screen?.stillTicks ?? 0;
    return ticks > 0 ? Math.min(ticks * this.#period, LONGEST_STILL_MS) : 0;
  }

  /** Ends a wait. */
  wake(now: number): void {
    if (this.#waiting) this.#due = Math.max(this.#due, now - CATCH_UP_AFTER_WAIT_MS);
    this.#waiting = false;
  }

  get #period(): number {
    return 1000 / this.#pace;
  }
}
