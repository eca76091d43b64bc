import { Button, type Buttons } from "../../../engine/buttons.ts";

/** Turns real presses and releases into buttons, so that the rules run auto-shift themselves. */
export class HeldKeys {
  readonly #buttonOfKey = new Map<string, Buttons>();
  /** What was held after each press and release that no frame has shown yet. */
  readonly #states: Buttons[] = [];
  #shown: Buttons = Button.none;

  get hasPress(): boolean {
    return this.#states.some((state, i) => (state & ~(this.#states[i - 1] ?? this.#shown)) !== 0);
  }

  /** Whether no key is down, and the game has seen that. */
  get isIdle(): boolean {
    return this.#states.length === 0 && this.#shown === Button.none;
  }

  press(key: string, button: Buttons): void {
    // A second key for a button that is down presses it anew.
    this.#states.push(this.#held() & ~button);
    this.#buttonOfKey.set(key, button);
    this.#states.push(this.#held());
  }

  release(key: string): void {
    if (this.#buttonOfKey.delete(key)) this.#states.push(this.#held());
  }

  /** Takes in as many changes as one frame can show: no button changes twice, and one goes down. */
  nextFrame(): Buttons {
    const before = this.#shown;
    while (this.#states.length > 0) {
      const change = this.#states[0] ^ this.#shown;
      const changesTwice = (change & (this.#shown ^ before)) !== 0;
      const isSecondPress = (change & this.#states[0]) !== 0 && (this.#shown & ~before) !== 0;
      if (changesTwice || isSecondPress) break;
      this.#shown = this.#states.shift()!;
    }
    return this.#shown;
  }

  #held(): Buttons {
    return [...this.#buttonOfKey.values()].reduce((all, button) => all | button, Button.none);
  }
}
