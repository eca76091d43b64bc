import type { Pool } from "../jobs/pool/pool.ts";
import { type Budget, budgetOf, isSlow, spend } from "./budget.ts";
import { hopelessAgent, isDropped, trimHopeless } from "./dropping_out.ts";
import { FaultLog } from "./faults.ts";
import { MovesForecast } from "./moves_forecast.ts";
import { gamesIn, type Shard } from "./plan.ts";
import type { GameBatch, GameReport } from "./worker/play_job.ts";
import { headingOf, ProgressBar, type RunStatus } from "./progress.ts";
import { type GameResult, seatsOf } from "./result_table.ts";
import type { OpenGame, ResultEntry, Results } from "./results.ts";
import { jobsLeft, mayBatch } from "./schedule.ts";

/** Threads that run `worker.ts`. */
export type GamePool = Pool<GameBatch, GameReport, OpenGame>;

/** What to play, and where the results go. */
export interface Assignment extends Pick<GameBatch, "plan" | "specs" | "load" | "moves"> {
  readonly shard: Shard;
  /** Games that already have a result here are not played again. */
  readonly results: Results;
}

/** How long a stopped run waits for a worker whose agent does not answer. */
const CANCEL_GRACE_MS = 1500;

/** Hands out a run's games, takes in their results, and drops the agents that cannot go on. */
export class Runner {
  /** The games that were given up. */
  readonly abandoned: OpenGame[] = [];
  readonly #open: (OpenGame | undefined)[] = [];
  /** For each series, 1 once it gets no more games. The workers read it. */
  readonly #dropped: Uint8Array;
  readonly #unsaved: ResultEntry[] = [];
  #done = 0;

  constructor(private readonly assignment: Assignment) {
    this.#dropped = new Uint8Array(new SharedArrayBuffer(assignment.results.tables.length));
  }

  get status(): RunStatus {
    const { results, shard } = this.assignment;
    const total = results.tables.reduce(
      (sum, table, series) => sum + (this.#dropped[series] ? table.count : gamesIn(table, shard)),
      0,
    );
    const open = this.#open.flatMap((game) => game?.lines ?? []);
    return { played: results.played, total, done: this.#done, open };
  }

  /** Plays until no game is left or `signal` aborts, and hands `save` the entries to keep. */
  async play(
    pool: GamePool,
    save: (entries: ResultEntry[]) => void,
    signal: AbortSignal,
  ): Promise<void> {
    const { results, shard, ...batch } = this.assignment;
    const { plan } = batch;
    const jobs = jobsLeft(results, shard, plan.agents.length, batch.specs.some(mayBatch));
    const share = Math.ceil(Math.min(gamesIn(plan, shard), jobs.length) / pool.size);
    const forecast = batch.moves === undefined ? undefined : new MovesForecast(batch.moves);
    const status = (): RunStatus => ({ ...this.status, movesBytes: forecast?.bytes });
    using bar = new ProgressBar(headingOf(plan, shard), status, plan.limits.maxLines);
    const faults = new FaultLog(plan, (line) => bar.log(line));
    const budget = this.#budget();
    const shared = { jobs, share, dropped: this.#dropped, budget };
    await pool.run({ ...batch, ...shared }, jobs.length, {
      signal,
      graceMs: CANCEL_GRACE_MS,
      onResult: (job, report) => {
        if (report === null) return;
        if (report.end === "stopped") this.abandoned.push(report);
        else if (report.end === "slow") this.#outOfTime(report.agent, faults);
        else this.#take(report, jobs[job], faults);
      },
      onProgress: (worker, game) => {
        this.#open[worker] = game;
        save(this.#unsaved.splice(0));
        forecast?.revise(this.status, results.tables.length);
      },
    });
    this.abandoned.push(...this.#open.filter((game) => game !== undefined));
    trimHopeless(results, shard);
    if (budget === undefined || signal.aborted) return;
    // An agent whose games are short is never stopped, but is held to the same time a move.
    const slow = [...plan.agents.keys()].filter((agent) => isSlow(budget, agent));
    save(slow.flatMap((agent) => this.#markSlow(agent)));
  }

  /** The games of an earlier command count too. */
  #budget(): Budget | undefined {
    const { plan, shard, results } = this.assignment;
    const budget = budgetOf(plan, shard);
    if (budget === undefined) return undefined;
    for (const table of results.tables) {
      for (const result of table) {
        for (const { agent, ms, pieces } of seatsOf(result)) spend(budget, agent, ms, pieces);
      }
    }
    return budget;
  }

  #take(result: GameResult, job: number, faults: FaultLog): void {
    const { results, shard } = this.assignment;
    const series = job % results.tables.length;
    const table = results.tables[series];
    if (hopelessAgent(table, shard) !== undefined) return;
    table.add(result);
    this.#unsaved.push(result);
    this.#done++;
    faults.played(result);
    const hopeless = hopelessAgent(table, shard);
    if (hopeless === undefined) return;
    Atomics.store(this.#dropped, series, 1);
    faults.hopeless(hopeless, table.seats);
  }

  #outOfTime(agent: number, faults: FaultLog): void {
    const { results, shard } = this.assignment;
    if (results.slow.has(agent)) return;
    this.#unsaved.push(...this.#markSlow(agent));
    results.tables.forEach((table, series) => {
      if (isDropped(table, shard, results)) Atomics.store(this.#dropped, series, 1);
    });
    faults.outOfTime(agent);
  }

  /** Gives the entry to save, unless the agent is already known to be slow. */
  #markSlow(agent: number): ResultEntry[] {
    const { slow } = this.assignment.results;
    if (slow.has(agent)) return [];
    slow.add(agent);
    return [{ agent, end: "slow" }];
  }
}
