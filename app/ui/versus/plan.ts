import { DEFAULT_LIMITS, type Limits } from "../../../agents/agent.ts";
import { LEAST_TAP_GAP } from "../../../engine/frame_game.ts";
import { LADDER, type Rung } from "../../player/ladder.ts";
import { agentPlayer, type AgentTerms } from "../seats/agent.ts";
import { PERSON } from "../seats/person.ts";
import type { Player } from "../seats/seat.ts";

/** The pieces a second that an agent may be set to, and its pace unless it is. */
export const PPS = { min: 0.1, max: 6, againstPerson: 1, watched: 2 } as const;

/** The most wins that a match may need. */
export const MAX_FIRST_TO = 1000;

/** Above this pace, the usual limit on presses would hold an agent back. */
const FAST_PPS = 2.5;

/** A series of duels or races: who plays, and until when. */
export interface DuelPlan {
  readonly players: readonly [Player, Player];
  /** The wins that decide the series. */
  readonly firstTo: number;
  /** Times the real speed, while no person plays. Default 1. It follows the speed keys. */
  speed?: number;
  /** The index of the ladder's rung that the second player is, if it is one. */
  readonly rung?: number;
  /** Set where the second player is a replay. */
  readonly recording?: {
    /** Whether a game that beats it takes its place. */
    readonly isOwnBest: boolean;
    /** Whether every race is on the same pieces. */
    readonly keepsPieces: boolean;
  };
  /** Told of an agent's fault, by which it forfeits. */
  onFault?(message: string): void;
}

/** How a series stands before a duel. */
export interface SeriesScore {
  readonly wins: readonly number[];
  /** Whether an agent has played any of it for the first player. */
  readonly aided: boolean;
}

/** The standing before the first duel. */
export const NO_WINS: SeriesScore = { wins: [0, 0], aided: false };

/** The agent that a rung of the ladder stands for. */
export function agentOn({ misdrop, ...rung }: Rung): AgentTerms {
  return { ...rung, limits: limitsAt(rung.pps, misdrop) };
}

/** A person's series against the rung with this index. */
export function planFor(rung: number, firstTo: number): DuelPlan {
  return { players: [PERSON, agentPlayer(agentOn(LADDER[rung]))], firstTo, rung };
}

/** The limits of an agent that plays against the clock at this pace. */
export function limitsAt(pps: number, misdrop = 0): Limits {
  const tapGap = pps > FAST_PPS ? LEAST_TAP_GAP : DEFAULT_LIMITS.tapGap;
  return { ...DEFAULT_LIMITS, tapGap, misdrop };
}
