import type { GameView } from "../../../../engine/game.ts";
import type { Match } from "../../../../engine/match.ts";
import { isDuel } from "../../../../engine/modes/versus.ts";
import { positionOfGame } from "../../../../engine/position.ts";
import type { Replay } from "../../../../engine/replay/replay.ts";
import { Timeline } from "../../../../engine/replay/timeline.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { Hint, Scene } from "../../../../render/scene.ts";
import { commonHints, doCommonAction } from "../../input/common_keys.ts";
import { duelScene, victoryText } from "../../scene/duel_scene.ts";
import { MatchView } from "../../scene/match_view.ts";
import { type Action, hintsFor } from "../../../player/keys.ts";
import { GameSession } from "../../session.ts";
import { Playback, strokeOf } from "../../input/playback.ts";
import { listOfReplay, listTitle } from "../../../player/scores/score_list.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { endingOf } from "../../scene/ending.ts";
import { clockTime } from "../../../player/clock_time.ts";
import { COPY_HINT, LinkBox } from "../link_box.ts";

const SEEK_SECONDS = new Map(Object.entries({
  left: -5,
  right: 5,
  down: -60,
  up: 60,
  pagedown: -60,
  pageup: 60,
  home: -Infinity,
  end: Infinity,
}));

/** A recorded game, played back. */
export class ReplayScreen implements Screen {
  readonly #timeline: Timeline;
  readonly #title: string;
  readonly #playback = new Playback(1);
  readonly #link: LinkBox;
  #view: MatchView;

  constructor(
    private readonly context: Context,
    replay: Replay,
    frame?: number,
  ) {
    this.#link = new LinkBox(context);
    this.#timeline = new Timeline(replay);
    this.#title = `Replay: ${listTitle(listOfReplay(replay))}`;
    this.#view = this.#viewAt(frame ?? 0);
    this.#playback.isPaused = frame !== undefined;
  }

  get pace(): number {
    return this.#hasEnded ? 0 : this.#playback.pace(this.#game.rules.framesPerSecond);
  }

  tick(): Tick {
    const game = this.#game;
    const changed = this.#match.step() && this.#view.follow();
    const isNewSecond = game.frame % Math.round(game.rules.framesPerSecond / 4) === 0;
    const wasStep = this.#playback.isStepping;
    this.#playback.stepped();
    return changed || isNewSecond || wasStep || this.#hasEnded ? "changed" : "same";
  }

  handle(event: InputEvent): void {
    if (event.type === "hide") this.#playback.stop();
    if (event.type === "seek") this.#view = this.#viewAt(event.share * this.#timeline.frames);
    const stroke = strokeOf(event, this.context.bindings);
    if (stroke === undefined || this.#link.handle(event)) return;
    const { key, action, isRepeat } = stroke;
    const target = this.#seekTarget(key, action);
    if (action === "stepBack") this.#playback.stop();
    if (target !== undefined) this.#view = this.#viewAt(target);
    else if (action === "stepForward" && this.#hasEnded) return;
    else if (!this.#playback.do(action, isRepeat) && !isRepeat) this.#do(key, action);
  }

  scene(): Scene {
    const game = this.#game;
    const { frames } = this.#timeline;
    const time = `${clockTime(game.frame, game.rules)} / ${clockTime(frames, game.rules)}`;
    const isStill = this.pace === 0;
    const state = this.#hasEnded ? this.#endLabel() : this.#playback.label;
    const scene = this.#isDuel
      ? duelScene(this.#view, this.context)
      : this.#view.scene(this.context);
    return {
      ...scene,
      title: this.#isDuel ? "Replay" : this.#title,
      progress: frames === 0 ? 1 : game.frame / frames,
      status: `${state}, ${time}${isStill ? `, frame ${game.frame}` : ""}`,
      hints: this.#hints(),
      overlay: this.#link.overlay,
    };
  }

  get #match(): Match {
    return this.#view.match;
  }

  get #isDuel(): boolean {
    return isDuel(this.#game.mode);
  }

  get #game(): GameView {
    return this.#match.game;
  }

  get #hasEnded(): boolean {
    return this.#game.frame >= this.#timeline.frames;
  }

  #endLabel(): string {
    const { winner } = this.#match;
    if (winner !== undefined) return victoryText(this.#match, winner);
    return this.#game.phase.kind === "over" ? endingOf(this.#game).title : "The end";
  }

  #seekTarget(key: string, action: Action | undefined): number | undefined {
    const { frame, rules } = this.#game;
    if (action === "stepBack") return frame - 1;
    if (action === "restart") return 0;
    if (action === undefined && /^\d$/.test(key)) return Number(key) / 10 * this.#timeline.frames;
    const seconds = SEEK_SECONDS.get(action === "left" || action === "right" ? action : key);
    return seconds && frame + Math.round(seconds * rules.framesPerSecond);
  }

  #viewAt(frame: number): MatchView {
    const { match, tally } = this.#timeline.momentAt(frame);
    return new MatchView(
      match,
      (sound) => this.#playback.isAudible && this.context.frontend.play(sound),
      tally,
    );
  }

  #do(key: string, action: Action | undefined): void {
    const { context } = this;
    if (action === "takeOver") this.#takeOver();
    else if (COPY_HINT.keys.includes(key)) this.#copy();
    else if (action === "menu") context.back();
    else if (action === "quit" || action === "mute") doCommonAction(context, action);
    else if ((key === "v" || action === "coach") && !this.#isDuel) {
      context.open(context.screens.review(this.#timeline.replay));
    }
  }

  #copy(): void {
    this.#playback.stop();
    void this.#link.copy(positionOfGame(this.#game));
  }

  #takeOver(): void {
    if (this.#match.end) return;
    const match = Object.assign(this.#match.clone(), { aided: true });
    const { context, context: { screens } } = this;
    context.open(
      this.#isDuel ? screens.takeOverDuel(match) : screens.play(new GameSession(context, match)),
    );
  }

  #hints(): Hint[] {
    const { bindings } = this.context;
    const isOver = this.#match.end !== undefined;
    return [
      ...hintsFor(bindings, { seek: ["left", "right"] }),
      ...this.#playback.hints(bindings),
      ...hintsFor(bindings, {
        step: ["stepBack", "stepForward"],
        "take over": isOver ? [] : ["takeOver"],
      }),
      ...this.#isDuel ? [] : [{ keys: ["v"], label: "review" }, COPY_HINT],
      ...commonHints(this.context, "back"),
      // Under two wells there is one line for hints, and at 80 columns it is full by now.
      ...this.#isDuel ? [COPY_HINT] : [],
    ];
  }
}
