import type { Winner } from "../../../../engine/modes/versus.ts";
import { replayOf } from "../../../../engine/replay/replay.ts";
import { MAX_SEED } from "../../../../engine/setup.ts";
import type { DuelScene, Line, Overlay } from "../../../../render/scene.ts";
import { messageOf, sentence } from "../../../player/errors.ts";
import { LADDER, markBeaten, recordDuel, type RungRecord } from "../../../player/ladder.ts";
import { commonOffers } from "../../common_offers.ts";
import { KeyGuard } from "../../input/key_guard.ts";
import { keyed, type Offer, primary, when } from "../../offer.ts";
import { comparisonOf, contestOf, playerNames, victoryText } from "../../scene/duel_scene.ts";
import { askForName } from "../../scores/rename.ts";
import { dailyOffers, standingLines } from "../../scores/standing.ts";
import type { Context, Screen, Tick } from "../../screen.ts";
import type { DuelEnding } from "../../seats/table.ts";
import { Duel, scoreAtStake } from "../../versus/duel.ts";
import { type DuelPlan, planFor, type SeriesScore } from "../../versus/plan.ts";
import { planAgainst } from "../../versus/replay_race.ts";
import { shareOffers } from "../link_box.ts";

/** Who won a duel or a race, and both sides' figures. It saves the game, and leads to the next. */
export class DuelResultScreen implements Screen {
  readonly guard: KeyGuard;
  readonly #standing: SeriesScore;
  readonly #forfeits: readonly string[];
  readonly #storing: Promise<unknown>;
  readonly #warnings: string[] = [];
  /** The record against the rung, once this duel is in it. */
  #record: RungRecord | undefined;

  constructor(
    private readonly context: Context,
    private readonly duel: Duel,
    private readonly verdict: DuelEnding,
    private readonly show: (next: Duel) => void,
  ) {
    const { match, standing, plan } = duel;
    this.guard = new KeyGuard(context);
    this.#forfeits = verdict.faults.flatMap((fault, seat) => {
      const move = match.seats[seat].game.placed + 1;
      return fault === undefined
        ? []
        : `${playerNames(match)[seat]} forfeits on move ${move}: ${fault}`;
    });
    for (const forfeit of this.#forfeits) {
      if (plan.onFault) plan.onFault(forfeit);
      else if (this.#isVoid) context.report(forfeit);
    }
    const winner = this.#isVoid ? undefined : verdict.winner;
    this.#standing = {
      wins: standing.wins.map((wins, seat) => wins + (seat === winner ? 1 : 0)),
      aided: standing.aided || match.aided,
    };
    const rung = this.#beatenRung;
    const marking = rung === undefined ? undefined : markBeaten(context.store, rung);
    this.#storing = Promise.all(
      [duel.close(), marking, this.#addToRecord(winner)].map((work) => this.#track(work)),
    );
  }

  get pace(): number {
    return this.guard.pace;
  }

  tick(): Tick {
    return this.guard.tick();
  }

  get stake(): string | undefined {
    const { wins } = this.#standing;
    const isOpen = this.duel.isPlayed && !this.#isDecided && wins.some((count) => count > 0);
    return isOpen ? scoreAtStake(wins) : undefined;
  }

  offers(): Offer[] {
    const { context, duel, duel: { session, session: { saved } } } = this;
    const rename = (): void =>
      askForName(context, saved!, (name) => session.saved = { ...saved!, name });
    const seat = Math.max(duel.seats.findIndex(({ input }) => input !== undefined), 0);
    const own = { seat, id: saved?.id };
    const replay = (): void => context.open(context.screens.replay(replayOf(duel.match), own));
    const review = (): void => context.open(context.screens.review(replayOf(duel.match), own));
    return [
      primary("again", this.#onwardLabel, () => this.show(this.#nextDuel())),
      keyed("review", "review", "v", review),
      keyed("replay", "replay", "y", replay),
      ...dailyOffers(context, session.daily),
      ...shareOffers(context, () => ({ replay: replayOf(duel.match) })),
      ...when(
        saved?.rank,
        keyed("name", saved?.name ? "change name" : "add your name", "n", rename),
      ),
      ...commonOffers(context),
    ];
  }

  view(): DuelScene {
    const scene = this.duel.scene(this.#standing);
    const sides = scene.sides.map((side) => ({ ...side, callout: undefined }));
    return { ...scene, sides, overlay: this.#overlay() };
  }

  async close(): Promise<void> {
    await this.#storing;
    for (const warning of this.#warnings) this.context.report(warning);
  }

  /** Between agents a failure loses the duel. A person has not won by it, so the duel is void. */
  get #isVoid(): boolean {
    return this.duel.isPlayed && this.#forfeits.length > 0;
  }

  get #onwardLabel(): string {
    const rung = this.#nextRung;
    if (rung !== undefined) return `play ${LADDER[rung].name}`;
    if (this.#isVoid) return "try again";
    return this.#isDecided && this.duel.isPlayed
      ? "play again"
      : `next ${contestOf(this.duel.match.setup)}`;
  }

  get #isDecided(): boolean {
    const { firstTo, recording } = this.duel.plan;
    return recording !== undefined || this.#standing.wins.includes(firstTo);
  }

  /** A rung is beaten only by a person's own play. */
  get #beatenRung(): number | undefined {
    const isEarned = this.#isDecided && this.verdict.winner === 0 && !this.#standing.aided;
    return isEarned ? this.duel.plan.rung : undefined;
  }

  get #nextRung(): number | undefined {
    const rung = this.#beatenRung;
    return rung === undefined || rung + 1 === LADDER.length ? undefined : rung + 1;
  }

  async #addToRecord(winner: Winner | undefined): Promise<void> {
    const { plan: { rung }, match } = this.duel;
    if (rung === undefined || typeof winner !== "number" || match.aided) return;
    this.#record = await recordDuel(this.context.store, rung, winner === 0);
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
    if (!this.duel.isPlayed) return Duel.begin(context, next, plan);
    return this.duel.rematch(this.#nextPlan());
  }

  /**
   * After beating a rung, the player meets the next one. After beating their own best, they race
   * the new best.
   */
  #nextPlan(): DuelPlan {
    const { duel: { plan, match }, verdict: { winner } } = this;
    const rung = this.#nextRung;
    if (rung !== undefined) return planFor(rung, plan.firstTo);
    const isNewBest = plan.recording?.isOwnBest && winner === 0;
    return isNewBest ? planAgainst(replayOf(match), plan.recording!) : plan;
  }

  #overlay(): Overlay {
    const { match, plan } = this.duel;
    const warnings = this.#warnings.map((text): Line => ({ text: sentence(text), mood: "bad" }));
    if (this.#isVoid) {
      const failed = playerNames(match).filter((_, seat) =>
        this.verdict.faults[seat] !== undefined
      );
      const what = match.seats[1].game.placed > 0 ? "has stopped playing" : "could not be started";
      const text = `${failed.join(" and ")} ${what}, so this ${
        contestOf(match.setup)
      } does not count.`;
      return { title: "No contest", text: [text, ...warnings] };
    }
    const score = this.#standing.wins.join(" – ");
    const series = this.#isDecided ? `The match ends ${score}.` : `The match stands at ${score}.`;
    return {
      ...this.#headline(),
      text: [
        ...this.#forfeits,
        ...plan.firstTo > 1 ? [series] : [],
        ...standingLines(this.duel.session),
        ...this.#ladderNews(),
        ...this.#record
          ? [`Your record: ${this.#record.wins} won, ${this.#record.losses} lost.`]
          : [],
        ...warnings,
      ],
      comparison: comparisonOf(this.duel.session.view),
    };
  }

  /** A result is good or bad news only where one side is the player's own. */
  #headline(): Pick<Overlay, "title" | "mood"> {
    const { duel: { match, seats }, verdict: { winner } } = this;
    const title = victoryText(match, winner);
    const own = seats.filter(({ input }) => input !== undefined);
    if (winner === "draw" || own.length !== 1) return { title };
    if (seats[winner] !== own[0]) return { title, mood: "bad" };
    return match.aided ? { title: `${title}, with help` } : { title, mood: "good" };
  }

  #ladderNews(): Line[] {
    const { rung } = this.duel.plan;
    if (rung === undefined || !this.#isDecided || this.verdict.winner !== 0) return [];
    const { name } = LADDER[rung];
    if (this.#standing.aided) return [`The AI played for you, so ${name} is not beaten yet.`];
    const isAtTop = rung === LADDER.length - 1;
    const text = isAtTop ? "You have climbed the whole ladder!" : `You have beaten ${name}!`;
    return [{ text, mood: "good" }];
  }
}
