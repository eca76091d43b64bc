import { Button } from "../../../../engine/buttons.ts";
import { modeRulesOf } from "../../../../engine/modes/registry.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { GameScene, Hint, Overlay } from "../../../../render/scene.ts";
import { Coach } from "../../coach/coach.ts";
import { commonHints, doCommonAction, pressedKey } from "../../input/common_keys.ts";
import { concealed, moveHints } from "../../scene/game_scene.ts";
import { buttonOf, Keyboard } from "../../input/keyboard.ts";
import { type Action, actionOf, hintsFor } from "../../../player/keys.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { playAgain } from "../new_game.ts";
import { isTimed } from "../../../player/scores/entry.ts";
import { Countdown } from "./countdown.ts";
import { type Question, questionFor } from "./question.ts";
import { ResultScreen } from "./result_screen.ts";
import type { GameSession } from "../../session.ts";

/** Someone who joins a game in mid-play gets this long to look, unless they move sooner. */
const READY_FRAMES = 60;

/** A person playing. */
export class PlayScreen implements Screen {
  readonly #keyboard: Keyboard;
  readonly #coach: Coach;
  #countdown: Countdown | undefined;
  #readyFrames: number;
  #paused = false;
  /** The game is paused while this is asked. */
  #question: Question | undefined;
  #isHidden = false;
  /** What became of the game, once this screen has closed. */
  #fate: "left" | "abandoned" | "dropped" | "passedOn" | undefined;

  constructor(private readonly context: Context, private readonly session: GameSession) {
    this.#keyboard = new Keyboard(context);
    this.#coach = new Coach(context, session.match);
    this.#readyFrames = session.game.frame > 0 ? READY_FRAMES : 0;
    if (session.game.frame > 0) this.#keyboard.releaseAll();
    else if (isTimed(session.game.mode)) this.#countdown = new Countdown(session.game);
    session.match.controller = this.#keyboard;
    session.match.maxLines = null;
    session.isSilent = false;
  }

  get continues(): number | undefined {
    return this.session.continues;
  }

  get pace(): number {
    return this.#paused || this.#coach.holdsGame ? 0 : this.session.game.rules.framesPerSecond;
  }

  get eager(): boolean {
    return this.#keyboard.eager;
  }

  tick(): Tick {
    const { session } = this;
    if (this.#countdown) return this.#countDown(this.#countdown);
    if (this.#readyFrames > 0) return --this.#readyFrames === 0 ? "changed" : "same";
    const changed = session.step();
    session.isPersonal ||= session.match.buttons !== Button.none;
    this.#coach.follow();
    if (session.match.end) this.#passOn(new ResultScreen(this.context, session));
    return changed ? "changed" : "same";
  }

  handle(event: InputEvent): void {
    if (event.type === "hide" || event.type === "show") this.#isHidden = event.type === "hide";
    if (event.type === "hide" || event.type === "blur") this.#pause();
    const key = pressedKey(event);
    const action = key === undefined ? undefined : actionOf(this.context.bindings, key);
    if (key !== undefined) this.#coach.hearKey();
    if (key !== undefined && this.#answers(key, action)) return;
    if (this.#countdown) this.#countdown.handle(event);
    else if (!this.#paused) this.#keyboard.handle(event);
    if (key === undefined) return;
    if (this.#paused && (action === "pause" || key === "enter")) this.#paused = this.#isHidden;
    else if (buttonOf(this.context.bindings, key) !== Button.none) this.#readyFrames = 0;
    else if (!this.#asks(action)) this.#do(action);
  }

  scene(): GameScene {
    const scene = { ...this.session.scene(), hints: this.#hints() };
    if (this.#paused) {
      return { ...concealed(scene), overlay: this.#question ?? this.#pauseOverlay() };
    }
    if (this.#countdown) return { ...scene, ...this.#countdown.scene };
    const advised = this.#coach.decorate(scene);
    return this.#readyFrames > 0 ? { ...advised, callout: "Your turn" } : advised;
  }

  async close(): Promise<void> {
    this.#fate ??= "left";
    const isKept = this.#fate === "left" || this.#fate === "abandoned";
    const saving = isKept && this.session.saveIfBegun({ abandoned: this.#fate === "abandoned" });
    await Promise.all([saving, this.#coach.close()]);
  }

  /** A sideways key that is held through the countdown acts at once. No other key is kept. */
  #countDown(countdown: Countdown): Tick {
    if (!countdown.tick()) return "same";
    if (!countdown.isOver) return "changed";
    this.#countdown = undefined;
    const { bindings, frontend } = this.context;
    for (const press of frontend.reportsReleases ? countdown.held : []) {
      if (buttonOf(bindings, press.key) & (Button.left | Button.right)) {
        this.#keyboard.handle(press);
      }
    }
    return "changed";
  }

  #asks(action: Action | undefined): boolean {
    this.#question = questionFor(action, this.session);
    if (this.#question) this.#pause();
    return this.#question !== undefined;
  }

  /** Enter says yes. Any other key says no, and all but the pause key then do their usual work. */
  #answers(key: string, action: Action | undefined): boolean {
    const question = this.#question;
    if (question === undefined) return false;
    this.#question = undefined;
    this.#paused = this.#isHidden;
    if (key === "enter") this.#do(question.action);
    return key === "enter" || action === "pause" || action === "menu";
  }

  #do(action: Action | undefined): void {
    if (action === "pause") this.#pause();
    else if (action === "restart") this.#restart();
    else if (action === "takeOver") this.#passOn(this.context.screens.handOver(this.session));
    else if (action !== "coach") doCommonAction(this.context, action);
    else if (!this.#paused) void this.#coach.ask();
  }

  #pause(): void {
    this.#paused = true;
    this.#keyboard.releaseAll();
  }

  #restart(): void {
    // Racers restart often, and those starts would crowd the real games out of the store.
    this.#fate = isTimed(this.session.game.mode) ? "dropped" : "abandoned";
    this.context.replace(playAgain(this.context, this.session));
  }

  #passOn(screen: Screen): void {
    this.#fate = "passedOn";
    this.context.replace(screen);
  }

  #hints(): Hint[] {
    const { context, session: { game: { mode } } } = this;
    return [
      ...moveHints(this.session.game.rules, context),
      ...hintsFor(context.bindings, { undo: modeRulesOf(mode).forgiving ? ["undo"] : [] }),
      ...hintsFor(context.bindings, { pause: ["pause"], coach: ["coach"], agent: ["takeOver"] }),
      ...commonHints(context),
      ...hintsFor(context.bindings, { restart: ["restart"] }),
    ];
  }

  #pauseOverlay(): Overlay {
    const [key = "enter"] = this.context.bindings.pause;
    return { title: "Paused", hints: [{ keys: [key], label: "resume" }] };
  }
}
