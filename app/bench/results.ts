import { createHash } from "node:crypto";
import { type BenchPlan, gamesIn, MAX_AGENTS, type Shard } from "./plan.ts";
import { type GameResult, ResultTable } from "./result_table.ts";
import { seriesOf } from "./series.ts";

/** Says that an agent takes longer for a move than its budget allows. */
export interface OutOfTime {
  readonly agent: number;
  readonly end: "slow";
}

/** What a run learns, and a line of its file holds. */
export type ResultEntry = GameResult | OutOfTime;

/** A run's results: a table for each series. */
export class Results {
  readonly tables: readonly ResultTable[];
  /** The agents that are too slow for their budget. */
  readonly slow: Set<number>;
  readonly #bySeats: ReadonlyMap<number, ResultTable>;

  /** @param earlier The results of the same plan before it gained agents. They are taken over. */
  constructor(plan: BenchPlan, earlier?: Results) {
    this.tables = seriesOf(plan).map((series) =>
      earlier?.tableOf(series.seats[0], series.seats[1]) ?? new ResultTable(series)
    );
    this.slow = new Set(earlier?.slow);
    this.#bySeats = new Map(this.tables.map((t) => [keyOf(t.seats[0], t.seats[1]), t]));
  }

  /** How many games have been played, by all agents. */
  get played(): number {
    return this.tables.reduce((sum, table) => sum + table.count, 0);
  }

  tableOf(agent: number, opponent?: number): ResultTable | undefined {
    return this.#bySeats.get(keyOf(agent, opponent));
  }

  /** The table that a result belongs in, if the run has its game. */
  tableFor({ agent, opponent, game }: GameResult): ResultTable | undefined {
    const table = this.tableOf(agent, opponent?.agent);
    return table !== undefined && game < table.games ? table : undefined;
  }

  /** Stores an entry of this run. */
  add(entry: ResultEntry): void {
    if (entry.end === "slow") this.slow.add(entry.agent);
    else this.tableFor(entry)!.add(entry);
  }

  /** A hash of every outcome, in the order of series and games. */
  signature(): string {
    const hash = createHash("sha256");
    for (const table of this.tables) table.hashInto(hash);
    return hash.digest("hex").slice(0, 16);
  }
}

function keyOf(agent: number, opponent = -1): number {
  return agent + (opponent + 1) * MAX_AGENTS;
}

/** A game that is being played, or was when the run stopped. */
export interface OpenGame {
  /** The agent in the first seat. */
  readonly agent: number;
  readonly lines: number;
}

/** A run, or a shard of one, as far as it got. */
export interface BenchRun {
  readonly plan: BenchPlan;
  readonly shard: Shard;
  readonly results: Results;
  readonly abandoned: readonly OpenGame[];
  readonly seconds: number;
}

/** Whether every game of the run, or of its shard, has a result. */
export function isComplete({ shard, results }: BenchRun): boolean {
  return results.tables.every((table) => table.count === gamesIn(table, shard));
}
