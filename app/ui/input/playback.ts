import type { InputEvent } from "../../../render/frontend.ts";
import type { Hint } from "../../../render/scene.ts";
import { pressedKey, struckKey } from "./common_keys.ts";
import { type Action, actionOf, type Bindings, hintsFor } from "../../player/keys.ts";

/** What `faster` and `slower` go through. At 0 only single steps move the game. */
const SPEEDS = [0, 0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 64, Infinity];
/** Above this, sounds are only noise. */
const FASTEST_AUDIBLE = 2;

/** The speed, pause and single steps of a game that plays by itself. */
export class Playback {
  isPaused = false;
  #stepsOwed = 0;

  constructor(public speed: number) {}

  get isStepping(): boolean {
    return this.#stepsOwed > 0;
  }

  get isAudible(): boolean {
    return this.speed <= FASTEST_AUDIBLE;
  }

  get label(): string {
    if (this.isPaused) return "Paused";
    if (this.speed === 0) return "Single steps";
    return this.speed === Infinity ? "Full speed" : `Speed ${this.speed}x`;
  }

  /** Steps a second, for a game whose real speed is `realPace`. */
  pace(realPace: number): number {
    if (this.isStepping) return Infinity;
    return this.isPaused ? 0 : realPace * this.speed;
  }

  /** Call this after each step that the game takes. */
  stepped(): void {
    if (this.isStepping) this.#stepsOwed--;
  }

  /** Answers whether the action is one of its own. Only steps act again while their key is held. */
  do(action: Action | undefined, isRepeat: boolean): boolean {
    if (action === "stepForward") this.#step();
    else if (isRepeat) return false;
    else if (action === "pause") this.isPaused = !this.isPaused;
    else if (action === "faster") this.#change(SPEEDS.find((speed) => speed > this.speed));
    else if (action === "slower") this.#change(SPEEDS.findLast((speed) => speed < this.speed));
    else return false;
    return true;
  }

  /** Stands still, owing no step. */
  stop(): void {
    this.isPaused = true;
    this.#stepsOwed = 0;
  }

  hints(bindings: Bindings): Hint[] {
    const pause = this.isPaused ? "resume" : "pause";
    return hintsFor(bindings, { speed: ["slower", "faster"], [pause]: ["pause"] });
  }

  #step(): void {
    this.isPaused = this.speed > 0;
    this.#stepsOwed++;
  }

  #change(speed: number | undefined): void {
    this.speed = speed ?? this.speed;
    this.isPaused = false;
  }
}

/** A key press or repeat as someone who only looks on means it: Space pauses. */
export function strokeOf(
  event: InputEvent,
  bindings: Bindings,
): { key: string; action: Action | undefined; isRepeat: boolean } | undefined {
  const key = struckKey(event);
  if (key === undefined) return undefined;
  const action = key === "space" ? "pause" : actionOf(bindings, key);
  return { key, action, isRepeat: pressedKey(event) === undefined };
}
