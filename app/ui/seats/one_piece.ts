import { Match } from "../../../engine/match.ts";
import type { Position } from "../../../engine/position.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import { untimed } from "../../../engine/rules/untimed.ts";
import type { ButtonEvent } from "../../../render/frontend.ts";
import type { GameScene } from "../../../render/scene.ts";
import { MoveRecorder, type RecordedMove } from "../../player/move_record.ts";
import type { Services } from "../host.ts";
import { Controls } from "../input/controls.ts";
import type { Pad } from "../input/key_map.ts";
import { MatchView } from "../scene/match_view.ts";
import type { Tick } from "../screen.ts";
import { withHandlingOf } from "./handling.ts";
import { PERSON } from "./person.ts";

/** A position that a person can play. */
export type PlayablePosition = Position & { readonly rules: FrameRules };

/** A person places one piece of a position. It is no game, and is never saved. */
export class OnePiece {
  /** Set once the piece has locked. */
  move: RecordedMove | undefined;
  /** The piece hangs still until the player moves, so that there is time to think. */
  isWaiting = true;
  #controls!: Controls;
  #view!: MatchView;
  #recorder!: MoveRecorder;

  /** @param speed An untimed piece moves down and locks only when it is told to. */
  constructor(
    private readonly context: Services,
    readonly position: PlayablePosition,
    private readonly speed: "real" | "untimed",
  ) {
    this.startOver();
  }

  get pace(): number {
    return this.isWaiting || this.move ? 0 : this.position.rules.framesPerSecond;
  }

  get eager(): boolean {
    return this.#controls.eager;
  }

  get pads(): Pad[] {
    const { bindings } = this.context;
    return [{ seat: 0, game: this.#view.match.game, bindings, isActive: true }];
  }

  startOver(): void {
    const { context } = this;
    const { board, queue, hold, level, lines, score, combo, backToBack } = this.position;
    const { rules } = withHandlingOf(context, { rules: this.position.rules }, [PERSON]);
    const match = new Match({
      ...{ board, hold, level, lines, score, combo, backToBack },
      rules: this.speed === "real" ? rules : untimed(rules),
      pieces: queue,
      cartridge: { startDelay: 0 },
    }, this.#controls = new Controls());
    this.#view = new MatchView(match, (sound) => sound === "over" || context.frontend.play(sound));
    this.#recorder = new MoveRecorder(match);
    [this.move, this.isWaiting] = [undefined, true];
  }

  press(event: ButtonEvent): void {
    if (event.motion !== "release") this.isWaiting = false;
    this.#controls.handle(event);
  }

  interrupt(): void {
    this.isWaiting = true;
    this.#controls.releaseAll();
  }

  tick(): Tick {
    // A piece that hold brings in may find no room, and then nothing locks.
    if (!this.#view.match.step()) return this.startOver(), "changed";
    const changed = this.#view.follow();
    this.#recorder.follow();
    this.move = this.#recorder.record.moves.at(0);
    return changed || this.move ? "changed" : "same";
  }

  /** The well, hold and the next pieces, without the figures of a game. */
  scene(): GameScene {
    const scene = this.#view.scene(this.context);
    return { ...scene, figures: [], playFigures: undefined, statistics: undefined };
  }
}
