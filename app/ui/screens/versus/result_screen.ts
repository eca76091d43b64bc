import { replayOf } from "../../../../engine/replay/replay.ts";
import { MAX_SEED } from "../../../../engine/setup.ts";
import type { InputEvent } from "../../../../render/frontend.ts";
import type { DuelScene, Hint, Overlay } from "../../../../render/scene.ts";
import { messageOf, sentence } from "../../../player/errors.ts";
import { commonHints, doCommonAction, pressedKey } from "../../input/common_keys.ts";
import { KeyGuard } from "../../input/key_guard.ts";
import { actionOf } from "../../../player/keys.ts";
import { comparisonOf, namesOf, victoryText } from "../../scene/duel_scene.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import type { Verdict } from "../../versus/agent_seats.ts";
import { Duel } from "../../versus/duel.ts";
import { LADDER, markBeaten, planFor } from "../../../player/ladder.ts";
import type { Standing } from "../../versus/plan.ts";

/** Who won a duel, and both sides' figures. It saves the duel, and leads to the next. */
export class DuelResultScreen implements Screen {
  readonly #guard: KeyGuard;
  readonly #standing: Standing;
  readonly #forfeits: readonly string[];
  readonly #storing: Promise<unknown>;
  readonly #warnings: string[] = [];

  constructor(
    private readonly context: Context,
    private readonly duel: Duel,
    private readonly verdict: Verdict,
    private readonly show: (next: Duel) => void,
  ) {
    const { match, standing, plan } = duel;
    this.#guard = new KeyGuard(context);
    this.#standing = {
      wins: standing.wins.map((wins, seat) => wins + (seat === verdict.winner ? 1 : 0)),
      aided: standing.aided || match.aided,
    };
    this.#forfeits = verdict.faults.flatMap((fault, seat) => {
      const move = match.seats[seat].game.placed + 1;
      return fault === undefined
        ? []
        : `${namesOf(match)[seat]} forfeits on move ${move}: ${fault}`;
    });
    for (const forfeit of this.#forfeits) plan.onFault?.(forfeit);
    const rung = this.#beatenRung;
    const marking = rung === undefined ? undefined : markBeaten(context.store, rung);
    this.#storing = Promise.all([this.#track(duel.close()), this.#track(marking)]);
  }

  get pace(): number {
    return this.#guard.pace;
  }

  tick(): Tick {
    return this.#guard.tick();
  }

  handle(event: InputEvent): void {
    const { context } = this;
    const key = this.#guard.admits(event) ? pressedKey(event) : undefined;
    if (key === "enter") this.show(this.#nextDuel());
    else if (key === "y") context.open(context.screens.replay(replayOf(this.duel.match)));
    else if (key !== undefined) doCommonAction(context, actionOf(context.bindings, key));
  }

  scene(): DuelScene {
    const scene = this.duel.scene(this.#standing);
    const sides = scene.sides.map((side) => ({ ...side, callout: undefined }));
    return { ...scene, sides, overlay: this.#overlay() };
  }

  async close(): Promise<void> {
    await this.#storing;
    for (const warning of this.#warnings) this.context.report(warning);
  }

  get #isDecided(): boolean {
    return this.#standing.wins.includes(this.duel.plan.firstTo);
  }

  /** A rung is beaten only by a person's own play, and not by a forfeit. */
  get #beatenRung(): number | undefined {
    const isEarned = this.#isDecided && this.verdict.winner === 0 && !this.#standing.aided;
    return isEarned && this.#forfeits.length === 0 ? this.duel.plan.rung : undefined;
  }

  get #nextRung(): number | undefined {
    const rung = this.#beatenRung;
    return rung === undefined || rung + 1 === LADDER.length ? undefined : rung + 1;
  }

  async #track(work: Promise<string | void> | undefined): Promise<void> {
    const warning = await work?.catch(messageOf);
    if (warning) this.#warnings.push(warning);
    this.context.wake();
  }

  /** People get a new seed for a new series. All else goes on to the seed's next game. */
  #nextDuel(): Duel {
    const { context, duel: { plan, match: { setup } } } = this;
    const next = { ...setup, game: ((setup.game ?? 0) + 1) % (MAX_SEED + 1) };
    if (!this.#isDecided) return Duel.begin(context, next, plan, this.#standing);
    if (!plan.players.includes("person")) return Duel.begin(context, next, plan);
    const rung = this.#nextRung;
    const nextPlan = rung === undefined ? plan : planFor(rung, plan.firstTo);
    return Duel.begin(context, { ...setup, seed: context.newSeed(), game: 0 }, nextPlan);
  }

  #overlay(): Overlay {
    const { match, plan } = this.duel;
    const { winner } = this.verdict;
    const score = this.#standing.wins.join(" – ");
    const series = this.#isDecided ? `The match ends ${score}.` : `The match stands at ${score}.`;
    const isAtTop = this.#beatenRung === LADDER.length - 1;
    return {
      title: victoryText(match, winner),
      text: [
        ...this.#forfeits,
        ...plan.firstTo > 1 ? [series] : [],
        ...isAtTop ? ["You have climbed the whole ladder!"] : [],
        ...this.#warnings.map(sentence),
      ],
      comparison: comparisonOf(match),
      hints: this.#guard.isUp ? [] : this.#hints(),
    };
  }

  #hints(): Hint[] {
    const rung = this.#nextRung;
    const isRematch = this.#isDecided && this.duel.plan.players.includes("person");
    const again = isRematch ? "play again" : "next duel";
    return [
      { keys: ["enter"], label: rung === undefined ? again : `play ${LADDER[rung].name}` },
      { keys: ["y"], label: "replay" },
      ...commonHints(this.context),
    ];
  }
}
