import { join } from "node:path";
import { printable } from "../../engine/errors.ts";
import { filesOf } from "../plugins/fingerprint.ts";
import { loadOptionsOf } from "../plugins/options.ts";
import { ExitCode, printError } from "../cli/output.ts";
import { infoOf, userPath, withFilesRead } from "../formats/read.ts";
import { openOutput, writingTo } from "../formats/write.ts";
import { checkDestinations } from "../jobs/destinations.ts";
import { lockOutput } from "../jobs/lock.ts";
import { reportDestinations } from "./outputs.ts";
import { onInterrupt } from "../cli/interrupt.ts";
import { isSettled } from "./dropping_out.ts";
import { makeBenchPlan } from "./make_plan.ts";
import type { BenchValues } from "./options.ts";
import { type BenchPlan, shardOfGame, WHOLE } from "./plan.ts";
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
    // No files for half a run: the resumed run would refuse to overwrite them.
    await publish(run, { json: options.json });
    printError(`stackwell: interrupted; --resume goes on from ${printable(options.out)}`);
  }
  return ExitCode.interrupted;
}

async function assignmentFor(options: BenchValues): Promise<Assignment> {
  const { out, resume, force, moves } = options;
  const resultFile = out === undefined ? undefined : userPath(out);
  const asked = { ...await loadOptionsOf(options), simd: !options.noSimd, resultFile };
  const [{ plan, specs, shard: stored }, read] = await withFilesRead(() =>
    (resume ? resumedRun : makeBenchPlan)(options, asked)
  );
  const load = { ...asked, effort: plan.effort ?? undefined };
  const ifExists = resume || force ? undefined : "add --resume to go on, or --force to replace it";
  const destinations = [
    { flag: "--out", path: out, ifExists },
    ...reportDestinations(options, plan),
  ];
  // Finding a module's imports takes a while, and a new file cannot be one of them.
  const anyExists = destinations.some(({ path }) => path !== undefined && infoOf(path));
  checkDestinations(destinations, anyExists ? [...read, ...await inputsOf(plan, specs)] : []);
  const shard = options.shard ?? stored ?? shardOfGame(plan) ?? WHOLE;
  if ((options.shard?.count ?? 1) > 1 && out === undefined && Deno.stderr.isTerminal()) {
    printError("stackwell: without --out, this shard leaves no file for merge to join");
  }
  return { plan, specs, load, moves, shard, results: new Results(plan) };
}

/** All that the agents are made of. A class's folders count whole, even if they cannot be loaded. */
async function inputsOf({ agents }: BenchPlan, specs: Specs): Promise<string[]> {
  const files = agents.flatMap(({ folder, name, source }) =>
    folder === undefined ? [] : [join(folder, name), source].filter(infoOf)
  );
  for (const spec of specs) {
    if (spec !== undefined) files.push(...spec.entry ? [spec.entry] : await filesOf(spec));
  }
  return files;
}

async function play(
  pool: GamePool,
  assignment: Assignment,
  { out, resume, force }: BenchValues,
  interrupt: AbortSignal,
): Promise<BenchRun> {
  const { plan, shard, results, moves } = assignment;
  using _lock = moves === undefined ? undefined : lockOutput("--moves", moves);
  using file = out === undefined ? undefined : new ResultWriter(out, resume || force);
  if (resume) await file?.resume({ plan, shard }, results);
  else file?.begin({ plan, shard });
  // It stays open, or the reader of a pipe would see its end before the workers write.
  using movesFile = moves === undefined ? undefined : openOutput(moves, { mayExist: force });
  if (movesFile?.statSync().size) writingTo(moves!, () => movesFile.truncateSync());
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
