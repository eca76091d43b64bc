import type { Limits } from "../../../agents/agent.ts";
import { Pilot } from "../../../agents/pilot.ts";
import { Button, type Buttons } from "../../../engine/buttons.ts";
import type { Controller, GameView } from "../../../engine/game.ts";
import { setupOfSeat } from "../../../engine/setup.ts";
import { causeOf } from "../../player/errors.ts";
import type { OpenAgent } from "../host.ts";
import { overlooking } from "./oversight.ts";
import { runAhead } from "./run_ahead.ts";
import type { Place, Player, SeatedPlayer } from "./seat.ts";

/** How long an agent may take to hear that a duel is over. A hung one never does. */
const END_GRACE_MS = 1000;
/** `--agent` may be a whole command line. */
const LONGEST_NAME = 60;

/** An agent, and how well it may play. */
export interface AgentTerms {
  /** As `--agent` takes it. Default: the best for the rules. */
  readonly agent?: string;
  /** The name on screen. Default: the agent's own. */
  readonly name?: string;
  readonly effort?: number;
  /** The chance that it overlooks any one placement. */
  readonly oversight?: number;
  /** The most pieces a second. */
  readonly pps: number;
  readonly limits: Limits;
}

/** The player that an agent is. */
export function agentPlayer(spec: AgentTerms): Player {
  return {
    isLive: false,
    equal: () => agentPlayer({ pps: spec.pps, limits: { ...spec.limits, misdrop: 0 } }),
    sit: (place) => new AgentSeat(place, spec),
  };
}

/**
 * An agent in a seat. A live duel goes on while it thinks, and in a live race it plays ahead.
 * Any other match waits for it.
 */
export class AgentSeat implements SeatedPlayer {
  readonly controller: Controller = { buttons: (game, opponent) => this.#buttons(game, opponent) };
  readonly arrived: Promise<void>;
  /** Set once it has loaded. */
  agent: OpenAgent | undefined;
  fault: string | undefined;
  /** Set while the table holds the match still, to play it in turns. */
  isHeld = false;
  #steering: Controller | undefined;

  constructor(private readonly place: Place, readonly spec: AgentTerms) {
    const { context, match } = place;
    this.arrived = context.agents.load(match.setup.rules, spec.agent, { effort: spec.effort }).then(
      (agent) => void (this.agent = overlooking(agent, spec.oversight)),
      (error) => void (this.fault = causeOf(error)),
    );
  }

  get name(): string {
    const { name, agent } = this.spec;
    return name ?? this.agent?.name ?? agent?.slice(0, LONGEST_NAME) ?? "Agent";
  }

  async close(isDecided: boolean): Promise<void> {
    if (isDecided) await this.#tellOfEnd();
    await this.arrived;
    await this.agent?.close();
  }

  #buttons(game: GameView, opponent?: GameView): Buttons | undefined {
    const { agent, place: { match, isLive } } = this;
    const idle = isLive && !match.setup.race ? Button.none : undefined;
    if (agent === undefined || this.isHeld) return idle;
    try {
      return (this.#steering ??= this.#steeringBy(agent)).buttons(game, opponent) ?? idle;
    } catch (error) {
      this.fault = causeOf(error);
      return undefined;
    }
  }

  #steeringBy(agent: OpenAgent): Controller {
    const { spec: { limits, pps }, place: { context, match, seat, isLive } } = this;
    const pilot = new Pilot(agent, limits, setupOfSeat(match.setup, seat), pps);
    if (isLive) return match.setup.race ? runAhead(match, seat, pilot) : pilot;
    return {
      buttons(game, opponent) {
        const answer = pilot.buttons(game, opponent);
        void pilot.thinking?.then(() => context.wake());
        return answer;
      },
    };
  }

  async #tellOfEnd(): Promise<void> {
    const { context, match, seat } = this.place;
    const { lines, score, phase } = match.seats[seat].game;
    const reason = this.fault ? "failed" : phase.kind === "over" ? "over" : "capped";
    const told = new Promise((done) => done(this.agent?.end?.({ lines, score, reason })));
    const { promise: timeIsUp, resolve } = Promise.withResolvers<void>();
    const cancel = context.clock.after(END_GRACE_MS, resolve);
    // The duel is decided; an error in the agent's `end` changes nothing.
    await Promise.race([told.catch(() => {}), timeIsUp]).finally(cancel);
  }
}
