import type { InputEvent } from "../../../render/frontend.ts";
import { isGameKey } from "./key_map.ts";
import type { Services } from "../host.ts";

/** How long after a game keys are taken to have been meant for it. */
const GUARD_MS = 700;
/** Events of one key that are this close are that key being held. */
const REPEAT_MS = 110;

/** Keeps keys that were in flight when a game ended from acting on the screen after it. */
export class KeyGuard {
  readonly #endsAt: number;
  /** Keys whose press was let through, so that their repeats are too. */
  readonly #admitted = new Set<string>();
  #held = { key: "", at: -Infinity };
  #isPromptShown = false;

  constructor(private readonly context: Pick<Services, "clock" | "bindings">) {
    this.#endsAt = context.clock.now() + GUARD_MS;
  }

  get isUp(): boolean {
    return this.context.clock.now() < this.#endsAt;
  }

  /** The pace of the screen that it guards: one tick, to show the prompt when keys begin to count. */
  get pace(): number {
    return this.#isPromptShown ? 0 : 1000 / GUARD_MS;
  }

  tick(): "changed" {
    this.#isPromptShown = !this.isUp;
    return "changed";
  }

  admits(event: InputEvent): boolean {
    if (event.type !== "key") return !this.isUp;
    const { key, motion } = event;
    if (motion !== "press") return this.#admitted.has(key);
    const now = this.context.clock.now();
    const isStillHeld = key === this.#held.key && now - this.#held.at < REPEAT_MS;
    if (this.isUp || isStillHeld) {
      if (isGameKey(this.context.bindings, key)) this.#held = { key, at: now };
      return false;
    }
    this.#admitted.add(key);
    return true;
  }
}
