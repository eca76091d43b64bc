import type { Agent } from "../../../agents/agent.ts";
import type { JobContext } from "../../jobs/pool/serve.ts";
import type { LoadedAgent, LoadOptions } from "../../plugins/load.ts";
import { type Budget, isOutOfTime, spend } from "../budget.ts";
import type { Lanes } from "./lanes.ts";
import { type MoveFile, Recorder } from "./moves.ts";
import type { BenchPlan } from "../plan.ts";
import type { Specs } from "../entrants/planned_agents.ts";
import { seatsOf } from "../result_table.ts";
import type { OpenGame, ResultEntry } from "../results.ts";
import type { Roster } from "./roster.ts";
import { playAlone, playPair, type Seating } from "./seating.ts";
import type { Series } from "../series.ts";

/** The games that a pool of workers is to play. */
export interface GameBatch {
  readonly plan: BenchPlan;
  readonly specs: Specs;
  readonly load: LoadOptions;
  /** The file of `--moves`. */
  readonly moves?: string;
  /** For each job: its game × the number of series + its series. */
  readonly jobs: Uint32Array;
  /** How many games of one series fall to a worker. */
  readonly share: number;
  /** For each series, 1 once it gets no more games. */
  readonly dropped: Uint8Array;
  readonly budget?: Budget;
}

/** What a job learnt; or how far its game had come when it was given up; or null if not wanted. */
export type GameReport = ResultEntry | OpenGame & { readonly end: "stopped" } | null;

/** What a worker keeps from game to game. */
export interface Workbench {
  readonly batch: GameBatch;
  readonly series: readonly Series[];
  readonly roster: Roster;
  readonly moves?: MoveFile;
  /** Only in a run whose agents may take batches. */
  readonly lanes?: Lanes;
  /** The loaded agents whose process has started and answered. */
  readonly running: WeakSet<LoadedAgent>;
}

/** After a cancel, a game has this long to end. Dropping it would favour short games. */
const GRACE_MS = 400;
/**
 * How long a failure waits for a cancel. A shutdown signal may kill an agent's process before the
 * cancel arrives, and that is not the agent's failure.
 */
const CANCEL_LAG_MS = 100;

/** Plays one game of a batch. */
export async function playJob(
  bench: Workbench,
  job: number,
  context: JobContext<OpenGame>,
): Promise<GameReport> {
  const { batch: { jobs, dropped }, series, roster, lanes } = bench;
  const [index, game] = [jobs[job] % series.length, Math.floor(jobs[job] / series.length)];
  const isDropped = (): boolean => Atomics.load(dropped, index) !== 0;
  if (isDropped()) return null;
  const { seats } = series[index];
  await lanes?.enter(index, seats.some((agent) => roster.remembers(agent, game)));
  const players: LoadedAgent[] = [];
  try {
    context.report({ agent: seats[0], lines: 0 });
    for (const agent of seats) players.push(await roster.take(agent, game));
    lanes?.seat(players);
    return await playSeated(bench, { game, seats, players, isDropped }, context);
  } finally {
    roster.giveBack(players);
    lanes?.leave();
  }
}

async function playSeated(
  { batch: { plan, budget }, moves, lanes, running }: Workbench,
  { game, seats, players, isDropped }: Pick<Seating, "game" | "seats" | "players"> & {
    isDropped(): boolean;
  },
  context: JobContext<OpenGame>,
): Promise<GameReport> {
  let open: OpenGame = { agent: seats[0], lines: 0 };
  let slow: number | undefined;
  let deadline: number | undefined;
  const names = seats.map((agent) => plan.agents[agent].name);
  const recorders: Recorder[] = [];
  const isOverdue = (): boolean =>
    context.cancelled() && performance.now() > (deadline ??= performance.now() + GRACE_MS);
  let isGivenUp = false;
  // A worker whose agent does not answer is killed, so `--moves` must get its last lines before
  // that.
  const watch = moves && setInterval(() => {
    if (!isOverdue()) return;
    isGivenUp = true;
    recorders.forEach((recorder) => recorder.finish("stopped"));
    moves.append();
  }, CANCEL_LAG_MS);
  const batched = lanes?.batcher.open(() => !isDropped() && !context.cancelled());
  let result = await (plan.versus ? playPair : playAlone)({
    plan,
    game,
    seats,
    players: players.map((player) => batched?.seat(player) ?? player),
    isStarting: players.map((player) => startsLate(player) && !running.has(player)),
    record(agent, seat): Agent {
      if (moves === undefined) return agent;
      const duel = plan.versus && { against: names[1 - seat], seat };
      recorders[seat] = new Recorder({ agent: names[seat], game, ...duel }, moves.write);
      return recorders[seat].follow(agent);
    },
    charge(agent, ms, pieces): void {
      if (budget === undefined) return;
      spend(budget, agent, ms, pieces);
      if (isOutOfTime(budget, agent)) slow = agent;
    },
    shouldStop({ lines }): boolean {
      context.report(open = { agent: seats[0], lines });
      return slow !== undefined || moves?.failed || isDropped() || isOverdue();
    },
  }).finally(() => {
    clearInterval(watch);
    batched?.[Symbol.dispose]();
  });
  if (isGivenUp) result = undefined;
  if (result !== undefined && seatsOf(result).some(({ end }) => end === "failed")) {
    // The process may have to start again.
    for (const player of players) running.delete(player);
    await new Promise((resolve) => setTimeout(resolve, CANCEL_LAG_MS));
    if (context.cancelled() || isDropped()) result = undefined;
  } else for (const player of players) running.add(player);
  recorders.forEach((recorder, seat) => {
    recorder.finish(result === undefined ? "stopped" : seatsOf(result)[seat].end);
  });
  moves?.flush();
  if (result !== undefined) return result;
  if (slow !== undefined) return { agent: slow, end: "slow" };
  return isDropped() ? null : { ...open, end: "stopped" };
}

/** Whether an agent's first move may include the start of its process. */
function startsLate({ cpuMs, playBulk }: LoadedAgent): boolean {
  return cpuMs !== undefined && playBulk === undefined;
}
