import type { GameView } from "../../../../engine/game.ts";
import type { Match } from "../../../../engine/match.ts";
import { positionOfGame } from "../../../../engine/position.ts";
import type { Replay } from "../../../../engine/replay/replay.ts";
import { Timeline } from "../../../../engine/replay/timeline.ts";
import type { EditEvent } from "../../../../render/frontend.ts";
import type { View } from "../../../../render/scene.ts";
import { clockTime } from "../../../player/clock_time.ts";
import { listOfReplay } from "../../../player/scores/score_list.ts";
import { commonOffers } from "../../common_offers.ts";
import { Playback } from "../../input/playback.ts";
import { bound, keyed, type Offer, when } from "../../offer.ts";
import { duelScene, victoryText } from "../../scene/duel_scene.ts";
import { endingOf } from "../../scene/ending.ts";
import { statusOf } from "../../scene/game_scene.ts";
import { MatchView } from "../../scene/match_view.ts";
import { gameTitle } from "../../scores/titles.ts";
import type { Context, Interruption, ReplayOptions, Screen, Tick } from "../../screen.ts";
import { GameSession } from "../../session.ts";
import { copyOffer } from "../link_box.ts";
import { raceOffer } from "../race_offer.ts";

const SKIP_SECONDS = 5;
/** The keys that jump further, and the seconds that each passes. */
const JUMPS = { down: -60, up: 60, pagedown: -60, pageup: 60, home: -Infinity, end: Infinity };

/** A recorded game, played back. */
export class ReplayScreen implements Screen {
  readonly #timeline: Timeline;
  readonly #title: string;
  readonly #playback = new Playback(1);
  #view: MatchView;

  constructor(
    private readonly context: Context,
    replay: Replay,
    private readonly options: ReplayOptions = {},
  ) {
    this.#timeline = new Timeline(replay);
    this.#title = `Replay: ${gameTitle(listOfReplay(replay))}`;
    this.#view = this.#viewAt(options.frame ?? 0);
    this.#playback.isPaused = options.frame !== undefined;
  }

  get pace(): number {
    return this.#hasEnded ? 0 : this.#playback.pace(this.#game.rules.framesPerSecond);
  }

  tick(): Tick {
    const { rules } = this.#game;
    const changed = this.#match.step() && this.#view.follow();
    const isNewSecond = this.#match.frame % Math.round(rules.framesPerSecond / 4) === 0;
    const wasStep = this.#playback.isStepping;
    this.#playback.stepped();
    return changed || isNewSecond || wasStep || this.#hasEnded ? "changed" : "same";
  }

  interrupt(cause: Interruption): void {
    if (cause !== "blur") this.#playback.stop();
  }

  edit(event: EditEvent): void {
    if (event.type === "seek") this.#seek(event.share * this.#timeline.frames);
  }

  offers(): Offer[] {
    const { context } = this;
    const step = this.#playback.stepOffer();
    const review = (): void =>
      context.open(context.screens.review(this.#timeline.replay, this.options));
    return [
      ...this.#seekOffers(),
      ...this.#playback.offers(),
      { ...bound("stepBack", "step back", () => this.#stepBack()), group: "step", repeats: true },
      { ...step, do: () => this.#hasEnded ? undefined : step.do() },
      ...when(
        !this.#match.isOver && this.#match.winner === undefined,
        bound("takeOver", "take over", () => this.#takeOver()),
      ),
      ...when(!this.#hasTwoWells, raceOffer(context, () => this.#timeline.replay)),
      keyed("review", "review", "v", review),
      { ...bound("coach", "review", review), isUnlisted: true },
      copyOffer(
        context,
        () => (this.#playback.stop(), positionOfGame(this.#game)),
        this.#timeline.replay,
      ),
      ...commonOffers(context),
    ];
  }

  view(): View {
    const { frame, game: { rules } } = this.#match;
    const { frames } = this.#timeline;
    const state = this.#hasEnded ? this.#endLabel() : this.#playback.label;
    const scene = this.#hasTwoWells
      ? duelScene(this.#view, this.context)
      : this.#view.scene(this.context);
    return {
      ...scene,
      title: this.#hasTwoWells ? "Replay" : this.#title,
      timeline: {
        share: frames === 0 ? 1 : frame / frames,
        time: clockTime(frame, rules),
        length: clockTime(frames, rules),
        frame: this.pace === 0 ? frame : undefined,
      },
      status: statusOf(state, scene.status),
    };
  }

  get #match(): Match {
    return this.#view.match;
  }

  get #hasTwoWells(): boolean {
    return this.#match.seats.length > 1;
  }

  get #game(): GameView {
    return this.#match.game;
  }

  get #hasEnded(): boolean {
    return this.#match.frame >= this.#timeline.frames;
  }

  #endLabel(): string {
    const { winner } = this.#match;
    if (winner !== undefined) return victoryText(this.#match, winner);
    return this.#game.phase.kind === "over" ? endingOf(this.#game).title : "The end";
  }

  #seekOffers(): Offer[] {
    const { frame, game: { rules } } = this.#match;
    const by = (seconds: number) => (): void =>
      this.#seek(frame + Math.round(seconds * rules.framesPerSecond));
    const skip = (use: "left" | "right", label: string, seconds: number): Offer => ({
      ...bound(use, label, by(seconds)),
      group: "seek",
      repeats: true,
    });
    const shortcuts = [
      bound("restart", "from the start", () => this.#seek(0)),
      ...Object.entries(JUMPS).map(([key, seconds]) => keyed(key, key, key, by(seconds))),
      ...[..."0123456789"].map((digit) =>
        keyed(digit, digit, digit, () => this.#seek(Number(digit) / 10 * this.#timeline.frames))
      ),
    ];
    return [
      skip("left", `back ${SKIP_SECONDS} s`, -SKIP_SECONDS),
      skip("right", `forward ${SKIP_SECONDS} s`, SKIP_SECONDS),
      ...shortcuts.map((offer) => ({ ...offer, isUnlisted: true, repeats: true })),
    ];
  }

  #stepBack(): void {
    this.#playback.stop();
    this.#seek(this.#match.frame - 1);
  }

  #seek(frame: number): void {
    this.#view = this.#viewAt(frame);
  }

  #viewAt(frame: number): MatchView {
    const { match, tally } = this.#timeline.momentAt(frame);
    return new MatchView(
      match,
      (sound) => this.#playback.isAudible && this.context.frontend.play(sound),
      tally,
    );
  }

  #takeOver(): void {
    const match = Object.assign(this.#match.clone(), { aided: true });
    const { context, context: { screens } } = this;
    context.open(
      this.#hasTwoWells
        ? screens.takeOverDuel(match)
        : screens.play(new GameSession(context, match)),
    );
  }
}
