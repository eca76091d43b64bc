import { bound, type Offer } from "../offer.ts";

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

  /** Stands still, owing no step. */
  stop(): void {
    this.isPaused = true;
    this.#stepsOwed = 0;
  }

  /** The speed and the pause. */
  offers(): Offer[] {
    const slower = (): void => this.#change(SPEEDS.findLast((speed) => speed < this.speed));
    const faster = (): void => this.#change(SPEEDS.find((speed) => speed > this.speed));
    const toggle = (): void => void (this.isPaused = !this.isPaused);
    return [
      { ...bound("slower", "slower", slower), group: "speed" },
      { ...bound("faster", "faster", faster), group: "speed" },
      { ...bound("pause", this.isPaused ? "resume" : "pause", toggle), keys: ["space"] },
    ];
  }

  stepOffer(): Offer {
    const step = bound("stepForward", "step forward", () => this.#step());
    return { ...step, group: "step", repeats: true };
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
