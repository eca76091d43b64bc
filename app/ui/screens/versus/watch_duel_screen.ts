import type { InputEvent } from "../../../../render/frontend.ts";
import type { DuelScene } from "../../../../render/scene.ts";
import { commonHints, doCommonAction } from "../../input/common_keys.ts";
import { hintsFor } from "../../../player/keys.ts";
import { Playback, strokeOf } from "../../input/playback.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import { Duel } from "../../versus/duel.ts";

/** Two agents in a duel. */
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
    session.isSilent = !this.#playback.isAudible;
    const changed = session.step();
    if (duel.verdict) this.show(duel);
    else if (changed === undefined) return "waiting";
    this.#playback.stepped();
    return changed ? "changed" : "same";
  }

  handle(event: InputEvent): void {
    const { context, duel } = this;
    if (event.type === "hide") this.#playback.stop();
    const stroke = strokeOf(event, context.bindings);
    if (stroke === undefined) return;
    const { action, isRepeat } = stroke;
    if (this.#playback.do(action, isRepeat) || isRepeat) duel.plan.speed = this.#playback.speed;
    else if (action === "takeOver") this.show(duel.withFirstPlayer("person"));
    else if (action !== "restart") doCommonAction(context, action);
    else this.show(Duel.begin(context, duel.match.setup, duel.plan, duel.standing));
  }

  scene(): DuelScene {
    const { bindings } = this.context;
    const { seed = 0, game = 0 } = this.duel.match.setup;
    return {
      ...this.duel.scene(),
      status: `${this.#playback.label}, seed ${seed}, game ${game}`,
      hints: [
        ...this.#playback.hints(bindings),
        ...hintsFor(bindings, { step: ["stepForward"], "take over": ["takeOver"] }),
        ...commonHints(this.context),
        ...hintsFor(bindings, { restart: ["restart"] }),
      ],
    };
  }

  async close(): Promise<void> {
    await this.duel.close();
  }
}
