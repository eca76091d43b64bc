import { inTurns } from "../../../agents/lockstep.ts";
import { Match } from "../../../engine/match.ts";
import { VERSUS } from "../../../engine/modes/versus.ts";
import { type MatchSetup, recordedSetup } from "../../../engine/setup.ts";
import type { DuelScene } from "../../../render/scene.ts";
import { canContinue, isTimed } from "../../player/scores/entry.ts";
import type { Services } from "../host.ts";
import { contestOf, duelScene } from "../scene/duel_scene.ts";
import { withHandlingOf } from "../seats/handling.ts";
import type { Player, SeatedPlayer } from "../seats/seat.ts";
import { type DuelEnding, Table } from "../seats/table.ts";
import { GameSession, withNewPieces } from "../session.ts";
import { type DuelPlan, NO_WINS, type SeriesScore } from "./plan.ts";

/** One duel or race of a series, with the players who now hold its seats. */
export class Duel {
  readonly #table: Table;
  #isPassedOn = false;
  #isRestarted = false;
  #closing: Promise<string | undefined> | undefined;

  /** @param players Those of the plan, unless the first seat has been taken over or handed over. */
  constructor(
    private readonly context: Services,
    readonly session: GameSession,
    readonly plan: DuelPlan,
    readonly standing: SeriesScore = NO_WINS,
    readonly players: DuelPlan["players"] = plan.players,
  ) {
    const { match } = session;
    match.aided ||= !players[0].isLive;
    this.#table = new Table(context, match, players);
  }

  /** A duel from its first frame. */
  static begin(
    context: Services,
    setup: MatchSetup,
    plan: DuelPlan,
    standing?: SeriesScore,
  ): Duel {
    const { players, players: [, { racedGame }] } = plan;
    const isInTurns = !setup.race && !players.some(({ isLive }) => isLive);
    const game = setup.race ? { ...setup, racedGame } : { ...setup, mode: VERSUS };
    const duel = withHandlingOf(context, game, players);
    const match = new Match(isInTurns ? inTurns(duel) : duel);
    return new Duel(context, new GameSession(context, match), plan, standing);
  }

  get match(): Match {
    return this.session.match;
  }

  get seats(): readonly SeatedPlayer[] {
    return this.#table.seats;
  }

  /** Whether it runs in real time, because someone in it cannot be made to wait. */
  get isLive(): boolean {
    return this.players.some(({ isLive }) => isLive);
  }

  /** Whether the series is somebody's own, and not one that is only watched. */
  get isPlayed(): boolean {
    return this.plan.players.some(({ isLive }) => isLive);
  }

  /** What leaving now would throw away. */
  get stake(): string | undefined {
    if (!this.isPlayed && !this.isLive) return undefined;
    const { wins } = this.standing;
    if (wins.some((count) => count > 0)) return scoreAtStake(wins);
    const { game, setup } = this.match;
    if (game.placed === 0) return undefined;
    return canContinue(recordedSetup(setup))
      ? "The race will end here."
      : `A ${contestOf(setup)} cannot be continued.`;
  }

  /** Whether it races a replay against the clock. As in a solo sprint, a restart then keeps nothing. */
  get isTimeTrial(): boolean {
    return this.plan.recording !== undefined && isTimed(this.match.setup.mode);
  }

  /** Undefined while the duel goes on. */
  get verdict(): DuelEnding | undefined {
    return this.#table.verdict;
  }

  /** The duel as it stands, under the series' score. */
  scene({ wins }: SeriesScore = this.standing): DuelScene {
    const scene = duelScene(this.session.view, this.context);
    const sides = scene.sides.map((side, seat) => ({
      ...side,
      isOwn: this.seats[seat].input !== undefined,
    }));
    return { ...scene, sides, series: { wins, firstTo: this.plan.firstTo } };
  }

  /** The first of a new series, with new pieces unless they are a replay's. This one must then be closed. */
  rematch(plan: DuelPlan = this.plan): Duel {
    const { context, match: { setup } } = this;
    this.#isRestarted = true;
    return Duel.begin(
      context,
      plan.recording?.keepsPieces ? setup : withNewPieces(context, setup),
      plan,
    );
  }

  /** The same duel with another player in its first seat. This one must then be closed. */
  withFirstPlayer(player: Player): Duel {
    this.#isPassedOn = true;
    const { context, session, plan, standing, players } = this;
    return new Duel(context, session, plan, standing, [player, players[1]]);
  }

  /** Ends the agents, and saves the duel unless it goes on. Resolves to any warning. */
  close(): Promise<string | undefined> {
    return this.#closing ??= this.#close();
  }

  async #close(): Promise<string | undefined> {
    const { session, match } = this;
    if (!this.players[0].isLive) session.agentName = match.players?.[0];
    const isKept = !this.#isPassedOn && !(this.#isRestarted && this.isTimeTrial);
    const saving = isKept ? session.saveIfBegun({ abandoned: this.#isRestarted }) : undefined;
    await this.#table.close();
    return await saving;
  }
}

/** Says that a match's score would be lost. */
export function scoreAtStake(wins: readonly number[]): string {
  return `The match stands at ${wins.join(" – ")}, and that score will be lost.`;
}
