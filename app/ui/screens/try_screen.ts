import { Match } from "../../../engine/match.ts";
import type { Placement } from "../../../engine/placement.ts";
import type { Position } from "../../../engine/position.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import type { ButtonEvent } from "../../../render/frontend.ts";
import type { GameScene } from "../../../render/scene.ts";
import { MoveRecorder } from "../../player/move_record.ts";
import { commonOffers } from "../common_offers.ts";
import { Controls } from "../input/controls.ts";
import type { Pad } from "../input/key_map.ts";
import { bound, type Offer } from "../offer.ts";
import { MatchView } from "../scene/match_view.ts";
import type { Context, Screen, Tick } from "../screen.ts";
import { withHandlingOf } from "../seats/handling.ts";
import { PERSON } from "../seats/person.ts";

/** One piece to place, and what to do with its placement. */
export interface Try {
  readonly title: string;
  readonly position: Position & { readonly rules: FrameRules };
  /** Called once, when the piece has locked. The screen closes when this has settled. */
  judge(placement: Placement): Promise<string | void>;
}

/** A person plays one piece of a position, at its real speed. It is no game, and is never saved. */
export class TryScreen implements Screen {
  readonly #controls = new Controls();
  readonly #view: MatchView;
  readonly #recorder: MoveRecorder;
  /** The piece hangs still until the player moves, so that there is time to think. */
  #state: "waiting" | "falling" | "locked" = "waiting";

  constructor(private readonly context: Context, private readonly attempt: Try) {
    const { rules, board, queue, hold, level, lines, score, combo, backToBack } = attempt.position;
    const setup = {
      ...{ rules, board, hold, level, lines, score, combo, backToBack },
      pieces: queue,
      cartridge: { startDelay: 0 },
    };
    const match = new Match(withHandlingOf(context, setup, [PERSON]), this.#controls);
    this.#view = new MatchView(match, (sound) => context.frontend.play(sound));
    this.#recorder = new MoveRecorder(match);
  }

  get pace(): number {
    return this.#state === "falling" ? this.attempt.position.rules.framesPerSecond : 0;
  }

  get eager(): boolean {
    return this.#controls.eager;
  }

  get pads(): Pad[] {
    const { bindings } = this.context;
    return [{ seat: 0, game: this.#view.match.game, bindings, isActive: true }];
  }

  press(event: ButtonEvent): void {
    if (this.#state === "waiting" && event.motion !== "release") this.#state = "falling";
    this.#controls.handle(event);
  }

  interrupt(): void {
    if (this.#state === "falling") this.#state = "waiting";
    this.#controls.releaseAll();
  }

  tick(): Tick {
    const { context } = this;
    // A piece that hold brings in may find no room, and then nothing locks.
    if (!this.#view.match.step()) this.#startOver();
    const changed = this.#view.follow();
    this.#recorder.follow();
    const [move] = this.#recorder.record.moves;
    if (move === undefined) return changed ? "changed" : "same";
    this.#state = "locked";
    const judging = this.attempt.judge(move.played);
    context.notify(judging.finally(() => context.top === this && context.back()));
    return "changed";
  }

  offers(): Offer[] {
    return [bound("restart", "start over", () => this.#startOver()), ...commonOffers(this.context)];
  }

  view(): GameScene {
    const scene = this.#view.scene(this.context);
    const status = {
      waiting: "The piece waits until you move it.",
      falling: undefined,
      locked: "The coach is grading it.",
    }[this.#state];
    const { title } = this.attempt;
    return { ...scene, title, status, figures: [], playFigures: undefined, statistics: undefined };
  }

  #startOver(): void {
    this.context.replace(new TryScreen(this.context, this.attempt));
  }
}
