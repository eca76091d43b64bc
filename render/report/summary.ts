import type { Rules } from "../../engine/rules/rules.ts";

/** The ends of a 95% interval. */
export type Interval = readonly [low: number, high: number];

/** What is counted of each game. */
export type Measure = "lines" | "score";

export const MEASURE_TITLES = { lines: "Lines", score: "Score" };

/** One measure over all of an agent's games. */
export interface Distribution {
  readonly mean: number;
  readonly median: number;
  readonly ci95: Interval;
  readonly sd: number;
  readonly min: number;
  readonly max: number;
  readonly quantiles: Readonly<Record<"p5" | "p25" | "p75" | "p95", number>>;
  /** Every game's value, for plots. It is left out of JSON. */
  readonly sorted: Float64Array;
}

/** Where an agent stands, whether or not it has played. */
export interface Standing {
  readonly name: string;
  readonly games: number;
  /** Games ended by the agent's fault. */
  readonly failed: number;
  /** From 1, and shared where the difference is not clear. Null if it has dropped out. */
  readonly rank: number | null;
  /** Whether it has failed a game, been too slow for its budget, or could not be loaded. */
  readonly status: "ok" | "failed" | "slow" | "unloadable";
  readonly cause: string | null;
}

/** A game that an agent's fault ended. */
export interface FailedGame {
  readonly game: number;
  readonly error: string;
  /** The opponent, in a duel. */
  readonly against?: string;
}

/** What is counted of every agent that has played. */
export interface Played extends Standing {
  readonly pieces: number;
  /** Null if it has placed no piece. */
  readonly msPerMove: number | null;
  /** Attack a piece, under rules with garbage. */
  readonly app: number | null;
  /** The first few failed games. */
  readonly failures: readonly FailedGame[];
}

/** How often an agent reached the mode's goal, and how fast. */
export interface GoalSummary {
  readonly finished: number;
  readonly share: number;
  readonly ci95: Interval;
  /** The seconds on the clock of the finished games, if there are any. */
  readonly time: Distribution | null;
}

/** How one agent did alone. */
export interface AgentSummary extends Played, Readonly<Record<Measure, Distribution>> {
  /** Games stopped by the cap. */
  readonly truncated: number;
  /** The share of games that the rules ended. */
  readonly topOutShare: number;
  /** The share of lines that were cleared four at a time. */
  readonly tetrisRate: number;
  readonly clears: Readonly<Record<"singles" | "doubles" | "triples" | "tetrises", number>>;
  /** Null, and without an upper bound, while no game has ended. */
  readonly linesPerDeath: number | null;
  readonly linesPerDeathCi95: readonly [low: number, high: number | null];
  /** The game with the lowest score or the worst time, and the command that shows it. */
  readonly worst: Readonly<Record<Measure | "game", number>> & { readonly command: string };
  /** Null unless the mode has a goal. */
  readonly goal: GoalSummary | null;
}

/** How one agent did in a tournament. Its `msPerMove` is its own CPU time. */
export interface Duellist extends Played {
  readonly wins: number;
  readonly draws: number;
  readonly elo: number;
  readonly eloCi95: Interval;
  /** Its shortest loss, if it has lost, and the command that shows it. */
  readonly worst: {
    readonly game: number;
    readonly against: string;
    readonly pieces: number;
    readonly command: string;
  } | null;
}

/** The duels between two agents. */
export interface PairSummary {
  readonly a: string;
  readonly b: string;
  readonly games: number;
  readonly winsA: number;
  readonly winsB: number;
  readonly draws: number;
  /** What `a` won, with a draw as half a win. */
  readonly share: number;
  readonly ci95: Interval;
  /** Shows their first duel. */
  readonly command: string;
}

/** One agent's values less another's, game by game. */
export interface Difference {
  readonly mean: number;
  readonly ci95: Interval;
  /** Whether the interval leaves out zero. */
  readonly clear: boolean;
}

/** Two agents, `a` less `b`, over the games that both have played. */
export interface Comparison extends Readonly<Record<Measure, Difference>> {
  readonly a: string;
  readonly b: string;
  readonly games: number;
  /** In a mode with a goal: the share that reached it, and the seconds of those where both did. */
  readonly finished?: Difference;
  readonly time?: Difference | null;
}

/** An agent's games that were given up when the run was stopped. */
export interface Unfinished {
  readonly agent: string;
  readonly games: number;
  readonly lines: number;
}

/** The figures of agents that played alone. Only those that have finished a game are here. */
export interface SoloFigures {
  readonly rankedBy: Measure | "time";
  readonly agents: readonly AgentSummary[];
  readonly comparisons: readonly Comparison[];
}

/** The figures of a tournament. */
export interface TournamentFigures {
  readonly rankedBy: "elo";
  readonly agents: readonly Duellist[];
  readonly duels: readonly PairSummary[];
}

/** What is reported of every run. */
export interface RunFacts {
  readonly format: 1;
  readonly seed: number;
  readonly signature: string;
  readonly seconds: number;
  /** The agents that dropped out before they finished a game. */
  readonly absent: readonly Standing[];
  /** The games asked of each agent or pair, in the whole run. */
  readonly games: number;
  /** The index of the one game of `--game`. */
  readonly game: number | null;
  /** Such as `2/3`, where this is one part of the run. */
  readonly shard: string | null;
  /** Whether every game of the run, or of the shard, is here. */
  readonly complete: boolean;
  /** Whether the only games that are missing are of agents that dropped out. */
  readonly settled: boolean;
  readonly unfinished: readonly Unfinished[];
  readonly rules: Rules;
  readonly level: number;
  readonly limits: {
    readonly tapGap: number;
    readonly reaction: number;
    readonly misdrop: number;
    readonly maxLines: number | null;
  };
  readonly effort: number | null;
  /** The milliseconds a move of the `tbp:` bots, where that is not the default. */
  readonly think: number | null;
  /** The command that plays the same games again. */
  readonly command: string;
  /** Such as `endless`, `sprint:40` or `versus`. */
  readonly mode: string;
  /** Whether the agents came from a folder. */
  readonly isClass: boolean;
}

export type SoloSummary = RunFacts & SoloFigures;
export type TournamentSummary = RunFacts & TournamentFigures;

/** All that is reported of a run. */
export type Summary = SoloSummary | TournamentSummary;

/** The summary as one line of JSON, in which the absent agents follow the others. */
export function summaryJson({ absent, isClass: _, ...summary }: Summary): string {
  const shape = { ...summary, agents: [...summary.agents, ...absent] };
  return JSON.stringify(shape, (key, value) => key === "sorted" ? undefined : value);
}

/** The measures to report: in an endless game, the score only where it differs from the lines. */
export function measuresOf({ agents, rankedBy }: SoloSummary): Measure[] {
  if (rankedBy === "time") return [];
  if (agents.some(({ goal }) => goal !== null)) return ["score"];
  const scored = agents.some(({ lines, score }) => lines.mean !== score.mean);
  return scored ? ["lines", "score"] : ["lines"];
}

/** The summary with its agents from best to worst, as reports list them. */
export function inOrder(summary: Summary): Summary {
  if (summary.rankedBy === "elo") {
    const agents = sorted(summary.agents, ({ elo }) => elo);
    return { ...summary, agents, duels: pairsInOrder(summary.duels, agents) };
  }
  const { rankedBy } = summary;
  const valueOf = (agent: AgentSummary): number =>
    rankedBy === "time" ? -(agent.goal?.time?.mean ?? Number.MAX_VALUE) : agent[rankedBy].mean;
  const agents = sorted(summary.agents, valueOf);
  return { ...summary, agents, comparisons: pairsInOrder(summary.comparisons, agents) };
}

/** By the place of the pair's better agent, and then by the other's. */
function pairsInOrder<Pair extends { readonly a: string; readonly b: string }>(
  pairs: readonly Pair[],
  agents: readonly Standing[],
): Pair[] {
  const places = new Map(agents.map(({ name }, place) => [name, place]));
  const placeOf = ({ a, b }: Pair): number => {
    const both = [places.get(a)!, places.get(b)!];
    return Math.min(...both) * agents.length + Math.max(...both);
  };
  return pairs.toSorted((one, other) => placeOf(one) - placeOf(other));
}

function sorted<A extends Standing>(agents: readonly A[], valueOf: (agent: A) => number): A[] {
  const last = agents.length + 1;
  return agents.toSorted((a, b) => (a.rank ?? last) - (b.rank ?? last) || valueOf(b) - valueOf(a));
}
