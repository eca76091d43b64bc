import type { DuelScene } from "../../../../render/scene.ts";
import { commonOffers } from "../../common_offers.ts";
import { ask } from "../../dialog.ts";
import { Playback } from "../../input/playback.ts";
import { bound, type Offer } from "../../offer.ts";
import { contestOf } from "../../scene/duel_scene.ts";
import { statusOf } from "../../scene/game_scene.ts";
import type { Context, Interruption, Screen, Tick } from "../../screen.ts";
import { PERSON } from "../../seats/person.ts";
import { Duel } from "../../versus/duel.ts";

/** Two agents in a duel or a race. */
export class WatchDuelScreen implements Screen {
  readonly #playback: Playback;

  constructor(
    private readonly context: Context,
    private readonly duel: Duel,
    private readonly show: (next: Duel) => void,
  ) {
    this.#playback = new Playback(duel.plan.speed ?? 1);
  }

  get pace(): number {
    return this.#playback.pace(this.duel.match.game.rules.framesPerSecond);
  }

  tick(): Tick {
    const { duel, duel: { session } } = this;
    duel.plan.speed = this.#playback.speed;
    session.isSilent = !this.#playback.isAudible;
    const changed = session.step();
    if (duel.verdict) this.show(duel);
    else if (changed === undefined) return "waiting";
    this.#playback.stepped();
    return changed ? "changed" : "same";
  }

  get stake(): string | undefined {
    return this.duel.stake;
  }

  interrupt(cause: Interruption): void {
    if (cause !== "blur") this.#playback.stop();
  }

  offers(): Offer[] {
    return [
      ...this.#playback.offers(),
      this.#playback.stepOffer(),
      bound("takeOver", "take over", () => this.show(this.duel.withFirstPlayer(PERSON))),
      bound("restart", "restart", () => this.#restart()),
      ...commonOffers(this.context),
    ];
  }

  view(): DuelScene {
    const { seed = 0, game = 0 } = this.duel.match.setup;
    const scene = this.duel.scene();
    const { label } = this.#playback;
    return { ...scene, status: statusOf(`${label}, seed ${seed}, game ${game}`, scene.status) };
  }

  async close(): Promise<void> {
    await this.duel.close();
  }

  /** The same duel from its start, under the same score. */
  #restart(): void {
    const { context, duel: { match, plan, standing, stake } } = this;
    plan.speed = this.#playback.speed;
    const restart = (): void => this.show(Duel.begin(context, match.setup, plan, standing));
    if (stake === undefined) return restart();
    ask(context, {
      title: "Restart?",
      text: `This ${contestOf(match.setup)} will end here.`,
      yes: "restart",
    }, restart);
  }
}
