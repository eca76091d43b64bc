import { Lockstep } from "../../../agents/lockstep.ts";
import { Pilot } from "../../../agents/pilot.ts";
import { Button, type Buttons } from "../../../engine/buttons.ts";
import type { GameView } from "../../../engine/game.ts";
import type { Match } from "../../../engine/match.ts";
import { type Winner, winnerOf } from "../../../engine/versus/duel.ts";
import { causeOf } from "../../player/errors.ts";
import type { OpenAgent, Services } from "../host.ts";
import { overlooking } from "./oversight.ts";
import type { AgentPlayer, Player } from "./plan.ts";

/** How long an agent may take to hear that a duel is over. A hung one never does. */
const END_GRACE_MS = 1000;

/** How a duel ended. */
export interface Verdict {
  readonly winner: Winner;
  /** For each seat, the cause if its agent failed and so forfeited. */
  readonly faults: readonly (string | undefined)[];
}

/**
 * Loads a duel's agents and gives them their seats. Against a person an agent thinks while its piece
 * falls. Without one the match waits for it, and two agents that start a duel play it in turns.
 */
export class AgentSeats {
  readonly #agents: (OpenAgent | undefined)[] = [];
  readonly #faults: (string | undefined)[] = [undefined, undefined];
  readonly #isLive: boolean;
  readonly #loading: Promise<unknown>;
  #lockstep: Lockstep | undefined;
  #isClosed = false;

  constructor(
    private readonly context: Pick<Services, "agents" | "clock" | "wake">,
    private readonly match: Match,
    private readonly players: readonly Player[],
  ) {
    this.#isLive = players.includes("person");
    const isInTurns = !this.#isLive && match.game.frame === 0;
    const loading = players.map(async (player, seat) => {
      if (player === "person") return;
      match.seats[seat].controller = { buttons: () => this.#idle };
      await this.#load(player, seat);
      if (!isInTurns) this.#seatPilot(player, seat);
      context.wake();
    });
    this.#loading = Promise.all(loading).then(() => isInTurns && this.#startTurns());
  }

  /** Undefined while the duel goes on. */
  get verdict(): Verdict | undefined {
    const outcome = this.#lockstep?.outcome;
    const faults = outcome?.sides.map(({ error }) => error && causeOf(error)) ?? this.#faults;
    const played = this.#lockstep ? outcome?.winner : this.match.winner;
    const winner = played ?? winnerOf(faults.map((fault) => fault !== undefined));
    return winner === undefined ? undefined : { winner, faults };
  }

  /** Ends every agent, whatever it is doing. */
  async close(): Promise<void> {
    this.#isClosed = true;
    this.#lockstep?.stop();
    // Agents that play in turns hear of the end from `playDuel`.
    if (this.#lockstep === undefined && this.verdict) await this.#tellOfEnd();
    await this.#loading;
    await Promise.all(this.#agents.map((agent) => agent?.close()));
  }

  async #tellOfEnd(): Promise<void> {
    const told = this.#agents.map((agent, seat) => {
      const { lines, score, phase } = this.match.seats[seat].game;
      const reason = this.#faults[seat] ? "failed" : phase.kind === "over" ? "over" : "capped";
      return new Promise((done) => done(agent?.end?.({ lines, score, reason })));
    });
    const { promise: timeIsUp, resolve } = Promise.withResolvers<void>();
    const cancel = this.context.clock.after(END_GRACE_MS, resolve);
    // The duel is decided; an error in an agent's `end` changes nothing.
    await Promise.race([Promise.allSettled(told), timeIsUp]).finally(cancel);
  }

  /** The answer for a seat whose agent is not ready. */
  get #idle(): Buttons | undefined {
    return this.#isLive ? Button.none : undefined;
  }

  async #load({ agent: spec, name, effort, oversight }: AgentPlayer, seat: number): Promise<void> {
    const { context, match } = this;
    try {
      const agent = await context.agents.load(match.setup.rules, spec, { effort });
      this.#agents[seat] = overlooking(agent, oversight);
      if (!this.#isClosed) match.players = match.players?.with(seat, name ?? agent.name);
    } catch (error) {
      this.#faults[seat] = causeOf(error);
    }
  }

  #seatPilot({ limits, pps }: AgentPlayer, seat: number): void {
    const agent = this.#agents[seat];
    if (agent === undefined || this.#isClosed) return;
    const pilot = new Pilot(agent, limits, { ...this.match.setup, seat }, pps);
    const buttons = (game: GameView, opponent?: GameView): Buttons | undefined => {
      try {
        const answer = pilot.buttons(game, opponent);
        if (!this.#isLive) void pilot.thinking?.then(() => this.context.wake());
        return answer ?? this.#idle;
      } catch (error) {
        this.#faults[seat] = causeOf(error);
        return undefined;
      }
    };
    this.match.seats[seat].controller = { buttons };
  }

  #startTurns(): void {
    const [first, second] = this.#agents;
    if (first === undefined || second === undefined || this.#isClosed) return;
    const { limits, pps } = this.players[0] as AgentPlayer;
    const wake = (): void => this.context.wake();
    this.#lockstep = new Lockstep(this.match, [first, second], limits, pps, wake);
    this.#lockstep.played.catch((error) => {
      this.#faults.fill(causeOf(error));
      wake();
    });
  }
}
