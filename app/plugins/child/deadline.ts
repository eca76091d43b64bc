/** Time is counted in steps, so that suspending this process uses up only one of them. */
const STEPS = 8;

/** Calls `step` again and again, and gives the way to end that. */
export type Repeat = (step: () => void, milliseconds: number) => () => void;

/** Repeats in real time. */
export const byTimer: Repeat = (step, milliseconds) => {
  const timer = setInterval(step, milliseconds);
  return () => clearInterval(timer);
};

/** A timeout that is cheap to set thousands of times a second, since its timer keeps running. */
export class Deadline {
  #endTimer: (() => void) | undefined;
  #milliseconds = 0;
  #stepsLeft = 0;
  #action: (() => void) | undefined;

  constructor(private readonly repeat: Repeat = byTimer) {}

  /** Runs `action` after this time, or up to a step later, in place of any earlier action. */
  set(milliseconds: number, action: () => void): void {
    if (milliseconds !== this.#milliseconds) this.stop();
    // A running timer's next step may come at once.
    this.#stepsLeft = this.#endTimer === undefined ? STEPS : STEPS + 1;
    this.#endTimer ??= this.repeat(() => this.#step(), milliseconds / STEPS);
    this.#milliseconds = milliseconds;
    this.#action = action;
  }

  /** Calls the action off. The timer ends at its next step, unless it is needed again by then. */
  clear(): void {
    this.#action = undefined;
  }

  /** Calls the action off, and ends the timer now. */
  stop(): void {
    this.#endTimer?.();
    this.#endTimer = this.#action = undefined;
  }

  #step(): void {
    const action = this.#action;
    if (action !== undefined && --this.#stepsLeft > 0) return;
    this.stop();
    action?.();
  }
}
