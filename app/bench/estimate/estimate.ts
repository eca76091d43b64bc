import { type SplitGame, splitGameLines } from "../../../agents/splitting.ts";
import { InputError } from "../../../engine/errors.ts";
import { type Lifetimes, lifetimesText } from "../../../render/report/lifetimes.ts";
import { onInterrupt } from "../../cli/interrupt.ts";
import { ExitCode, print } from "../../cli/output.ts";
import { Pool } from "../../jobs/pool/pool.ts";
import { loadOptionsOf } from "../../plugins/options.ts";
import { makeBenchPlan } from "../make_plan.ts";
import { type BenchValues, SPLIT_GAMES } from "../options.ts";
import { benchCommand, WHOLE } from "../plan.ts";
import { headingOf, ProgressBar } from "../progress.ts";
import { programFile, SCRIPTS } from "../../program_files.ts";
import { lifetimeOf } from "./lifetime.ts";
import type { SplitBatch } from "./worker.ts";

/** After an interrupt, the games in hand have this long to end. */
const GRACE_MS = 400;

/** Estimates each agent's lines per death and reports it. Resolves to the exit code. */
export async function estimate(options: BenchValues): Promise<number> {
  const batch = await batchFor(options);
  const { plan } = batch;
  using interrupt = onInterrupt();
  const started = performance.now();
  const played = await play(batch, options.workers, interrupt.signal);
  const report: Lifetimes = {
    format: 1,
    estimate: true,
    seed: plan.seed,
    games: plan.games,
    rules: plan.rules,
    limits: plan.limits,
    effort: plan.effort,
    command: `${benchCommand(plan)} --estimate`,
    seconds: Math.round(performance.now() - started) / 1000,
    complete: played.every((games) => games.length === plan.games),
    agents: plan.agents.map(({ name }, agent) => (
      { name, games: played[agent].length, ...lifetimeOf(played[agent]) }
    )),
  };
  print(options.json ? JSON.stringify(report) : lifetimesText(report));
  return report.complete ? ExitCode.success : ExitCode.interrupted;
}

/** The run that the options ask for. Throws an `InputError` if it cannot be estimated. */
export async function batchFor(options: BenchValues): Promise<SplitBatch> {
  checkOptions(options);
  const load = { ...await loadOptionsOf(options), simd: !options.noSimd };
  const { games = SPLIT_GAMES.usual } = options;
  const { plan, specs } = await makeBenchPlan(
    { ...options, estimate: true, games, maxLines: null },
    load,
  );
  return { plan, specs, load: { ...load, effort: plan.effort ?? undefined } };
}

function checkOptions(options: BenchValues): void {
  if ((options.games ?? 0) > SPLIT_GAMES.max) {
    throw new InputError(
      `--games ${options.games} is over the limit of ${SPLIT_GAMES.max} with --estimate`,
    );
  }
}

/** Each agent's split games, in the order of their indexes, so that sums do not depend on timing. */
async function play(
  batch: SplitBatch,
  workers: number,
  signal: AbortSignal,
): Promise<SplitGame[][]> {
  const { plan } = batch;
  const total = plan.games * plan.agents.length;
  const results = plan.agents.map((): SplitGame[] => []);
  const open: (number | undefined)[] = [];
  let done = 0;
  using _bar = new ProgressBar(
    headingOf(plan, WHOLE),
    () => ({ played: done, done, total, open: open.filter((lines) => lines !== undefined) }),
    splitGameLines(plan.rules),
  );
  const script = programFile(SCRIPTS.estimateWorker);
  const pool = new Pool<SplitBatch, SplitGame, number>(script, Math.min(workers, total));
  await pool.run(batch, total, {
    signal,
    graceMs: GRACE_MS,
    onResult(job, game): void {
      results[job % results.length][Math.floor(job / results.length)] = game;
      done++;
    },
    onProgress: (worker, lines) => open[worker] = lines,
  }).finally(() => pool.close());
  // An interrupt leaves gaps.
  return results.map((games) => Object.values(games));
}
