import type { ButtonEvent } from "../../../../render/frontend.ts";
import type { DuelScene } from "../../../../render/scene.ts";
import { commonOffers } from "../../common_offers.ts";
import { ask } from "../../dialog.ts";
import type { Pad } from "../../input/key_map.ts";
import { bound, type Offer, when } from "../../offer.ts";
import { concealed } from "../../scene/game_scene.ts";
import type { Context, Interruption, Screen, Tick } from "../../screen.ts";
import { COUNTDOWN, LivePlay } from "../../seats/live_play.ts";
import type { Player } from "../../seats/seat.ts";
import type { Duel } from "../../versus/duel.ts";

const COUNT = { from: 3, seconds: 0.75 } as const;

/** A duel or a race in real time. */
export class PlayDuelScreen implements Screen {
  readonly #play: LivePlay;
  /** Whether just one player is live, so that nobody else has to be considered. */
  readonly #isAlone: boolean;

  constructor(
    private readonly context: Context,
    private readonly duel: Duel,
    private readonly show: (next: Duel) => void,
  ) {
    this.#isAlone = duel.players.filter(({ isLive }) => isLive).length === 1;
    const leadIn = duel.isTimeTrial ? COUNTDOWN : { ...COUNT, endsOnMove: this.#isAlone };
    this.#play = new LivePlay(context, duel.session, duel.seats, leadIn);
  }

  get pace(): number {
    return this.#play.pace;
  }

  get eager(): boolean {
    return this.#play.eager;
  }

  get pads(): Pad[] {
    return this.#play.pads;
  }

  get stake(): string | undefined {
    return this.duel.stake;
  }

  press(event: ButtonEvent): void {
    this.#play.press(event);
  }

  interrupt(cause: Interruption): void {
    this.#play.interrupt(cause);
  }

  uncover(): void {
    this.#play.uncover();
  }

  tick(): Tick {
    const changed = this.#play.step();
    if (this.duel.verdict) this.show(this.duel);
    return changed ? "changed" : "same";
  }

  /** What cannot be taken back is offered only in the pause, so that no slip of a finger does it. */
  offers(): Offer[] {
    const play = this.#play;
    const restart = bound("restart", "restart", () => this.#restart());
    if (!play.isPaused) {
      return [
        ...play.runningOffers(),
        ...when(this.duel.isTimeTrial, restart),
        ...when(this.#isAlone, ...commonOffers(this.context)),
      ];
    }
    const helper = this.duel.players[1].equal?.();
    return play.pausedOffers([
      restart,
      ...when(helper, bound("takeOver", "let the AI play", () => this.#handOver(helper!))),
    ]);
  }

  view(): DuelScene {
    const scene = this.duel.scene();
    if (this.#play.isPaused) {
      return { ...scene, sides: scene.sides.map(concealed), overlay: { title: "Paused" } };
    }
    const sharesRepeat = this.pads.length > 1 && !this.context.frontend.reportsReleases;
    const status = scene.status ?? (sharesRepeat ? "tap keys: only one can repeat" : undefined);
    return { ...scene, countdown: this.#play.count, status };
  }

  async close(): Promise<void> {
    await this.duel.close();
  }

  #restart(): void {
    const { context, duel, duel: { stake } } = this;
    const restart = (): void => this.show(duel.rematch());
    if (stake === undefined || duel.isTimeTrial) return restart();
    ask(context, { title: "Restart?", text: stake, yes: "restart" }, restart);
  }

  #handOver(helper: Player): void {
    const { context, duel } = this;
    const handOver = (): void => this.show(duel.withFirstPlayer(helper));
    if (duel.plan.rung === undefined || duel.standing.aided || duel.match.aided) return handOver();
    const text = "This match will then not count for the ladder, even if you take it back.";
    ask(context, { title: "Let the AI play?", text, yes: "let it play" }, handOver);
  }
}
