import { amountOf, modeRulesOf } from "../../../../engine/modes/registry.ts";
import type { ButtonEvent } from "../../../../render/frontend.ts";
import type { GameScene } from "../../../../render/scene.ts";
import { isTimed } from "../../../player/scores/entry.ts";
import { Coach } from "../../coach/coach.ts";
import { commonOffers } from "../../common_offers.ts";
import { ask } from "../../dialog.ts";
import type { Pad } from "../../input/key_map.ts";
import { bound, type Offer, primary, when } from "../../offer.ts";
import { concealed } from "../../scene/game_scene.ts";
import type { Context, Interruption, Screen, Tick } from "../../screen.ts";
import { COUNTDOWN, type LeadIn, LivePlay } from "../../seats/live_play.ts";
import { PERSON } from "../../seats/person.ts";
import type { GameSession } from "../../session.ts";
import { continueGame, playAgain } from "../new_game.ts";
import { ResultScreen } from "./result_screen.ts";

/** Someone who joins a game in mid-play gets this long to look, unless they move sooner. */
const LOOK: LeadIn = { from: 1, seconds: 1, endsOnMove: true };

/** A person playing alone. */
export class PlayScreen implements Screen {
  readonly #play: LivePlay;
  readonly #leadIn: LeadIn | undefined;
  readonly #coach: Coach;
  /** What became of the game, once this screen has closed. */
  #fate: "left" | "abandoned" | "dropped" | "passedOn" | undefined;

  constructor(private readonly context: Context, private readonly session: GameSession) {
    const { match, game } = session;
    const seat = PERSON.sit({ context, match, seat: 0, isLive: true });
    match.controller = seat.controller;
    match.maxLines = null;
    this.#leadIn = game.frame > 0 ? LOOK : isTimed(game.mode) ? COUNTDOWN : undefined;
    this.#play = new LivePlay(context, session, [seat], this.#leadIn);
    this.#coach = new Coach(context, match);
  }

  get pace(): number {
    return this.#coach.holdsGame ? 0 : this.#play.pace;
  }

  get eager(): boolean {
    return this.#play.eager;
  }

  get stillTicks(): number {
    return this.#play.isIdle ? this.session.view.stillFrames : 0;
  }

  get pads(): Pad[] {
    return this.#play.pads;
  }

  get stake(): string | undefined {
    const { game, isNew, isUnsaved } = this.session;
    if (game.placed === 0 || !isNew) return undefined;
    if (isTimed(game.mode)) return "A timed game cannot be continued.";
    return isUnsaved ? "This game could not be saved, so it may be lost." : undefined;
  }

  press(event: ButtonEvent): void {
    if (event.motion !== "release") this.#coach.playOn();
    this.#play.press(event);
  }

  interrupt(cause: Interruption): void {
    this.#coach.playOn();
    this.#play.interrupt(cause);
  }

  uncover(): void {
    this.#play.uncover();
  }

  tick(): Tick {
    const changed = this.#play.step();
    this.#coach.follow();
    if (this.session.match.end) this.#passOn(new ResultScreen(this.context, this.session));
    return changed ? "changed" : "same";
  }

  offers(): Offer[] {
    const own = [
      bound("restart", "restart", () => this.#restart()),
      bound(
        "coach",
        "ask the coach",
        () => this.#withAid("Ask the coach?", "ask", () => this.#consult()),
      ),
      bound(
        "takeOver",
        "let the AI play",
        () => this.#withAid("Let the AI play?", "let it play", () => this.#handOver()),
      ),
    ];
    if (this.#play.isPaused) return this.#play.pausedOffers(own, () => this.#catchUp());
    return [
      ...when(this.#coach.isBeingRead, primary("playOn", "play on", () => this.#coach.playOn())),
      ...this.#play.runningOffers(),
      ...own,
      ...commonOffers(this.context),
    ];
  }

  view(): GameScene {
    const scene = this.session.scene();
    const { isPaused, count } = this.#play;
    if (isPaused) return { ...concealed(scene), overlay: { title: "Paused" } };
    if (count && this.#leadIn === COUNTDOWN) {
      const { mode } = this.session.game;
      return { ...scene, countdown: count, status: modeRulesOf(mode).summary(amountOf(mode)) };
    }
    const advised = this.#coach.decorate(scene);
    return count ? { ...advised, callout: { text: "Your turn", weight: 0 } } : advised;
  }

  async close(): Promise<void> {
    this.#fate ??= "left";
    const isKept = this.#fate === "left" || this.#fate === "abandoned";
    const saving = isKept && this.session.saveIfBegun({ abandoned: this.#fate === "abandoned" });
    await Promise.all([saving, this.#coach.close()]);
  }

  /** Asks first if the help would move the game to another list. */
  #withAid(title: string, yes: string, help: () => void): void {
    const { match, game } = this.session;
    if (match.aided || modeRulesOf(game.mode).ranking === "none") return help();
    const text = "This game will then rank among aided games.";
    ask(this.context, { title, text, yes, no: "play on" }, help);
  }

  /** Another window may have played this game further during the pause. */
  async #catchUp(): Promise<void> {
    const { context } = this;
    const stored = await this.session.playedElsewhere();
    if (stored && context.top === this && !context.isHidden) {
      this.#passOn(continueGame(context, stored));
    }
  }

  #consult(): void {
    this.#play.resume();
    void this.#coach.ask();
  }

  #handOver(): void {
    this.#passOn(this.context.screens.handOver(this.session));
  }

  /** Racers restart often: they are not asked, and those starts are not kept. */
  #restart(): void {
    const { context, session, session: { game: { mode, placed } } } = this;
    const restart = (): void => {
      this.#fate = isTimed(mode) ? "dropped" : "abandoned";
      context.replace(playAgain(context, session));
    };
    if (placed === 0 || isTimed(mode)) return restart();
    const text = "This game will end here.";
    ask(context, { title: "Restart?", text, yes: "restart", no: "play on" }, restart);
  }

  #passOn(screen: Screen): void {
    this.#fate = "passedOn";
    this.context.replace(screen);
  }
}
