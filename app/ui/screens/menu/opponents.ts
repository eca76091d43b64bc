import { DEFAULT_LIMITS } from "../../../../agents/agent.ts";
import { defaultAgentFor } from "../../../../agents/built_in.ts";
import { LEAST_TAP_GAP } from "../../../../engine/frame_game.ts";
import { checkRace } from "../../../../engine/versus/race.ts";
import type { FrameRules } from "../../../../engine/rules/rules.ts";
import type { Terms } from "../../friend/link.ts";
import type { Context } from "../../screen.ts";
import { agentPlayer } from "../../seats/agent.ts";
import { PERSON, TWO_PEOPLE } from "../../seats/person.ts";
import type { Player } from "../../seats/seat.ts";
import { type DuelPlan, limitsAt, PPS } from "../../versus/plan.ts";
import { agentsFor } from "../../versus/take_over.ts";
import { chooser, type ListItem } from "../list_items.ts";
import { friendItems } from "./friend_items.ts";

const PACES = [0.3, 0.5, 0.75, 1, 1.25, 1.5, 2, 2.5, 3, 4, PPS.max];
/** The frames from one press to the next, slowest first. */
const TAP_GAPS = [15, 12, 10, 8, 6, 5, 4, 3, LEAST_TAP_GAP];
const SERIES = [1, 2, 3, 5, 7, 10];
/** Agents that play under any rules, the stronger first. */
const SECOND_AGENTS = ["lookahead", "dt10"];

/** The menus' choice of who plays a duel or a race, how fast, and until when. */
export class Opponents {
  firstTo = 1;
  /** The agents that were picked, by seat. */
  readonly #agents: string[] = [];
  #pps: number = PPS.againstPerson;
  #tapGap = DEFAULT_LIMITS.tapGap;

  constructor(private readonly context: Context) {}

  /** The rows that start this game against each kind of opponent. */
  startItems(setup: Terms["setup"]): ListItem[] {
    const { context, firstTo } = this;
    const { rules, race } = setup;
    const play = (players: DuelPlan["players"]): void => {
      if (race) checkRace(setup);
      context.open(
        context.screens.duel({ ...setup, seed: context.newSeed() }, { players, firstTo }),
      );
    };
    const [left, right] = [0, 1].map((seat) => this.#agentIn(seat, rules));
    return [
      {
        label: race ? "Race an agent" : "Play an agent",
        help: `You against ${right}.`,
        open: () => play([PERSON, this.#player(right, rules, false)]),
      },
      {
        label: "Two people",
        help: context.frontend.lacksKeys
          ? "With a gamepad each, or one against the screen."
          : "At one keyboard: W A S D against the arrows.",
        open: () => play(TWO_PEOPLE),
      },
      ...friendItems(context, { setup, firstTo }),
      {
        label: "Watch two agents",
        help: `${left} against ${right}.`,
        open: () => play([this.#player(left, rules, true), this.#player(right, rules, true)]),
      },
    ];
  }

  /** The rows that choose the agents, their pace and the length of a match. */
  choiceItems(rules: FrameRules): ListItem[] {
    const agent = (label: string, seat: number) =>
      chooser(label, agentsFor(rules), this.#agentIn(seat, rules), {
        set: (name) => void (this.#agents[seat] = name),
      });
    return [
      { choice: agent("Agent", 1), help: "Your opponent, and one of the two that you watch." },
      this.#paceItem(rules),
      {
        choice: agent("Second agent", 0),
        help: "The other of the two that you watch. It has the left well.",
      },
      {
        choice: chooser("First to", SERIES, this.firstTo, {
          set: (wins) => void (this.firstTo = wins),
        }),
        help: "The wins that decide a match.",
      },
    ];
  }

  /** An agent keeps to a pace by putting off its hard drops. Without those, only its fingers slow it. */
  #paceItem({ hardDrop, framesPerSecond }: FrameRules): ListItem {
    if (hardDrop) {
      return {
        choice: chooser("Agent's PPS", PACES, this.#pps, { set: (pps) => void (this.#pps = pps) }),
        help: "The most pieces per second that the opponent or a watched agent plays.",
      };
    }
    const choice = chooser("Agent's taps", TAP_GAPS, this.#tapGap, {
      show: (gap) => `${Math.round(framesPerSecond / gap)} Hz`,
      set: (gap) => void (this.#tapGap = gap),
    });
    return { choice, help: "The presses a second that an agent makes. A held key gives about 10." };
  }

  #agentIn(seat: number, rules: FrameRules): string {
    const picked = agentsFor(rules).find((name) => name === this.#agents[seat]);
    if (picked !== undefined) return picked;
    if (seat === 1) return defaultAgentFor(rules);
    // Both wells get the same pieces, so an agent against itself would play one game twice.
    return SECOND_AGENTS.find((name) => name !== this.#agentIn(1, rules))!;
  }

  #player(agent: string, { hardDrop }: FrameRules, isWatched: boolean): Player {
    const pps = this.#pps;
    if (!hardDrop) {
      return agentPlayer({ agent, pps, limits: { ...DEFAULT_LIMITS, tapGap: this.#tapGap } });
    }
    return agentPlayer({ agent, pps, limits: isWatched ? DEFAULT_LIMITS : limitsAt(pps) });
  }
}
