import { printable } from "../../engine/errors.ts";
import { filesOf } from "../plugins/fingerprint.ts";
import { loadOptionsOf } from "../plugins/options.ts";
import { ExitCode } from "../cli/exit.ts";
import { printError } from "../cli/output.ts";
import { userPath } from "../formats/read.ts";
import { writingTo } from "../formats/write.ts";
import { checkDestinations, reportDestinations } from "./destinations.ts";
import { onInterrupt } from "../cli/interrupt.ts";
import { isSettled } from "./dropping_out.ts";
import { makePlan } from "./make_plan.ts";
import type { BenchValues } from "./options.ts";
import { shardOfGame, WHOLE } from "./plan.ts";
import type { Specs } from "./entrants/planned_agents.ts";
import { type Assignment, type GamePool, Runner } from "./play.ts";
import { resumedRun } from "./stored_run.ts";
import { ResultWriter } from "./result_file/write.ts";
import { type BenchRun, Results } from "./results.ts";

/** Plays the run that the options ask for and reports it. Resolves to the exit code. */
export async function bench(pool: GamePool, options: BenchValues): Promise<number> {
  const assignment = await assignmentFor(options);
  using interrupt = onInterrupt();
  // The statistics load while the workers play.
  const [run, { publish }] = await Promise.all([
    play(pool, assignment, options, interrupt.signal),
    import("./publish.ts"),
  ]);
  // Frees the workers' memory before the report is built.
  pool.close();
  const isCut = interrupt.signal.aborted && !isSettled(run.shard, run.results);
  if (!isCut) return await publish(run, options);
  if (options.out === undefined) await publish(run, options);
  else {
    // No CSV or page for half a run: the resumed run would refuse to overwrite them.
    await publish(run, { ...options, csv: undefined, report: undefined });
    printError(`stackwell: interrupted; --resume goes on from ${printable(options.out)}`);
  }
  return ExitCode.interrupted;
}

async function assignmentFor(options: BenchValues): Promise<Assignment> {
  const { out, resume, force, moves } = options;
  const asked = { ...await loadOptionsOf(options), simd: !options.noSimd };
  const { plan, specs, shard: stored } = await (resume ? resumedRun : makePlan)(options, asked);
  const load = { ...asked, effort: plan.effort ?? undefined };
  const ifExists = resume || force ? undefined : "add --resume to go on, or --force to replace it";
  checkDestinations(
    [{ flag: "--out", path: out, ifExists }, ...reportDestinations(options)],
    force ? await inputsOf(specs) : [],
  );
  const shard = options.shard ?? stored ?? shardOfGame(plan) ?? WHOLE;
  if ((options.shard?.count ?? 1) > 1 && out === undefined && Deno.stderr.isTerminal()) {
    printError("stackwell: without --out, this shard leaves no file for merge to join");
  }
  return { plan, specs, load, moves, shard, results: new Results(plan) };
}

async function inputsOf(specs: Specs): Promise<string[]> {
  const files: string[] = [];
  for (const spec of specs) if (spec !== undefined) files.push(...await filesOf(spec));
  return files;
}

async function play(
  pool: GamePool,
  assignment: Assignment,
  { out, resume }: BenchValues,
  interrupt: AbortSignal,
): Promise<BenchRun> {
  const { plan, shard, results, moves } = assignment;
  using file = out === undefined ? undefined : new ResultWriter(out);
  if (resume) await file?.resume({ plan, shard }, results);
  else file?.begin({ plan, shard });
  if (moves !== undefined) writingTo(moves, () => Deno.writeTextFileSync(userPath(moves), ""));
  for (const { name, error } of plan.agents) {
    if (error !== undefined) printError(printable(`stackwell: ${name} is left out: ${error}`));
  }
  const started = performance.now();
  const runner = new Runner(assignment);
  await runner.play(pool, (entries) => file?.append(entries), interrupt);
  return {
    plan,
    shard,
    results,
    abandoned: runner.abandoned,
    seconds: Math.round(performance.now() - started) / 1000,
  };
}
