import { Button } from "../../../engine/buttons.ts";
import type { ButtonEvent } from "../../../render/frontend.ts";
import { commonOffers } from "../common_offers.ts";
import type { Pad } from "../input/key_map.ts";
import { backOffer, bound, type Feedback, keyed, type Offer } from "../offer.ts";
import type { Context, Interruption } from "../screen.ts";
import type { GameSession } from "../session.ts";
import type { SeatedPlayer } from "./seat.ts";

/** The time before a game runs, in which it has no frames. */
export interface LeadIn {
  /** The number that it counts down from, and how long each number shows. */
  readonly from: number;
  readonly seconds: number;
  /** Whether a player who is ready may end it with a move. */
  readonly endsOnMove: boolean;
}

/** "3, 2, 1" before a game against the clock. */
export const COUNTDOWN: LeadIn = { from: 3, seconds: 0.5, endsOnMove: false };

/** As much of a `GameSession` as playing it needs. */
type PlayedSession =
  & Pick<GameSession, "match" | "game" | "step">
  & Partial<Pick<GameSession, "isSilent" | "isPersonal" | "saveProgress">>;

/** What all games in real time share: the buttons of their seats, the lead-in and the pause. */
export class LivePlay {
  /** Why it stands still. A game that was only covered runs again once it is uncovered. */
  #stopped: "paused" | "covered" | undefined;
  readonly #framesPerCount: number;
  #leadFrames: number;
  /** The presses that have been held since some time in the lead-in. */
  readonly #held = new Map<string, ButtonEvent>();

  constructor(
    private readonly context: Context,
    private readonly session: PlayedSession,
    private readonly seats: readonly SeatedPlayer[],
    private readonly leadIn?: LeadIn,
  ) {
    this.#framesPerCount = Math.ceil(session.game.rules.framesPerSecond * (leadIn?.seconds ?? 1));
    this.#leadFrames = (leadIn?.from ?? 0) * this.#framesPerCount;
    session.isSilent = false;
  }

  get isPaused(): boolean {
    return this.#stopped !== undefined;
  }

  /** The number that the lead-in has come to, while it lasts. */
  get count(): number | undefined {
    return Math.ceil(this.#leadFrames / this.#framesPerCount) || undefined;
  }

  get pace(): number {
    return this.isPaused ? 0 : this.session.game.rules.framesPerSecond;
  }

  get eager(): boolean {
    return this.seats.some(({ input }) => input?.controls.eager);
  }

  /** Whether the game runs, and nobody is pressing anything. */
  get isIdle(): boolean {
    return this.#leadFrames === 0 && this.seats.every(({ input }) => input?.controls.isIdle);
  }

  get pads(): Pad[] {
    const [{ game }, isActive] = [this.session, !this.isPaused];
    return this.seats.flatMap(({ input }, seat) =>
      input ? [{ seat, game, bindings: input.bindings, isActive }] : []
    );
  }

  press(event: ButtonEvent): void {
    if (this.isPaused) return;
    const { seat, button, motion, source = button } = event;
    if (motion !== "release" && this.leadIn?.endsOnMove) this.#leadFrames = 0;
    if (this.#leadFrames === 0) this.seats[seat]?.input?.controls.handle(event);
    else if (motion === "press") this.#held.set(`${seat} ${source}`, event);
    else this.#held.delete(`${seat} ${source}`);
  }

  /** Lets a frame pass. Answers whether the scene has changed, unless a seat was not ready. */
  step(): boolean | undefined {
    if (this.#leadFrames > 0) return this.#countDown();
    const { session } = this;
    const changed = session.step();
    session.isPersonal ||= session.match.buttons !== Button.none;
    return changed;
  }

  interrupt(cause: Interruption): void {
    this.#stopped = cause === "cover" ? this.#stopped ?? "covered" : "paused";
    this.#held.clear();
    for (const { input } of this.seats) input?.controls.releaseAll();
    if (cause === "hide") this.session.saveProgress?.();
  }

  uncover(): void {
    if (this.#stopped === "covered") this.resume();
  }

  resume(): void {
    this.#stopped = this.context.isHidden ? "paused" : undefined;
  }

  /** While the game runs. Going back only pauses, so that a slip of the finger loses nothing. */
  runningOffers(): Offer[] {
    const pause = (): void => this.interrupt("blur");
    return [{ ...bound("pause", "pause", pause), keys: ["p"] }, backOffer("pause", pause)];
  }

  /** The answers of the pause box, with the screen's own among them. */
  pausedOffers(own: readonly Offer[], afterResuming?: () => Feedback): Offer[] {
    const { context } = this;
    return [
      {
        ...bound("pause", "resume", () => (this.resume(), afterResuming?.())),
        keys: ["p"],
        isPrimary: true,
      },
      ...own,
      keyed("options", "options", "o", () => context.open(context.screens.options())),
      ...commonOffers(context),
    ];
  }

  /** A sideways button that is held through the lead-in acts at once. No other is kept. */
  #countDown(): boolean {
    if (--this.#leadFrames === 0) {
      for (const press of this.#held.values()) {
        if (press.button === "left" || press.button === "right") this.press(press);
      }
    }
    return this.#leadFrames % this.#framesPerCount === 0;
  }
}
