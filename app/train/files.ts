import * as v from "valibot";
import type { GenerationResult, Learner } from "../../agents/learn/learner.ts";
import type { WeightsFile } from "../../agents/learn/weights_file.ts";
import { Failure, InputError, orUndefined, printable } from "../../engine/errors.ts";
import { infoOf, readText, userPath } from "../formats/read.ts";
import { removeDrafts, writeAtomically } from "../formats/write.ts";
import { checkDestinations } from "../jobs/destinations.ts";
import { formatCheckpoint, restoreCheckpoint } from "./checkpoint.ts";
import { isCommandOf } from "./migrate.ts";
import type { TrainingPlan } from "./plan.ts";

/** The limit on a checkpoint's size. */
const MAX_CHECKPOINT_BYTES = 64 * 2 ** 20;

/** What the user allows for the files of an earlier run: `--resume` and `--force`. */
export interface ReuseOptions {
  readonly resume: boolean;
  readonly force: boolean;
}

/** Throws an `InputError` if the run cannot write its files, or if one of them is an input. */
export async function checkFiles(plan: TrainingPlan, inputs: readonly string[]): Promise<void> {
  const paths = [plan.out, checkpointOf(plan)];
  // A module of features may import a JSON file.
  const imported = plan.module && paths.some(infoOf)
    ? await (await import("../plugins/fingerprint.ts"))
      .filesOf({ ...plan.module, kind: "module", lookahead: 0 })
    : [];
  checkDestinations(paths.map((path) => ({ flag: "--out", path })), [...inputs, ...imported]);
}

/** The weights file of this very run, if it has already ended. */
export async function finishedRun(plan: TrainingPlan): Promise<WeightsFile | undefined> {
  if (infoOf(plan.out) === undefined) return undefined;
  try {
    const file = await (await import("../formats/weights.ts")).readWeights(
      plan.out,
      plan.module?.names,
    );
    return isCommandOf(plan, file.trained?.command ?? "") ? file : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/**
 * Checks that the run can write its files without losing earlier work, and gives the curve so far.
 * With `resume`, the learner gets the checkpoint's state.
 */
export async function claimFiles(
  plan: TrainingPlan,
  learner: Learner,
  options: ReuseOptions,
): Promise<GenerationResult[]> {
  const [out, checkpoint] = [plan.out, checkpointOf(plan)].map(printable);
  if (infoOf(plan.out) !== undefined && !options.force) {
    throw new InputError(`${out} exists; name another with --out, or replace it with --force`);
  }
  if (hasCheckpoint(plan) && !options.resume && !options.force) {
    throw new InputError(
      `${checkpoint} holds an unfinished run; go on with --resume, or start again with --force`,
    );
  }
  for (const path of [plan.out, checkpointOf(plan)]) removeDrafts(path);
  if (hasCheckpoint(plan) && options.resume) return await readCheckpoint(plan, learner);
  saveCheckpoint(plan, learner, []);
  return [];
}

/** Whether a run toward the plan's file is under way. */
export function hasCheckpoint(plan: TrainingPlan): boolean {
  return infoOf(checkpointOf(plan)) !== undefined;
}

/** Replaces the checkpoint in one step. */
export function saveCheckpoint(
  plan: TrainingPlan,
  learner: Learner,
  curve: readonly GenerationResult[],
): void {
  writeAtomically(checkpointOf(plan), formatCheckpoint(plan, learner, curve));
}

/** Writes the weights, and only then removes the checkpoint. */
export function saveWeights(plan: TrainingPlan, file: WeightsFile, { force }: ReuseOptions): void {
  try {
    writeAtomically(plan.out, `${JSON.stringify(file, null, 2)}\n`, { replace: force });
  } catch (cause) {
    if (!(cause instanceof Failure)) throw cause;
    const advice = "the run is kept in its checkpoint: clear the way, and add --resume";
    throw new Failure(`${cause.message}; ${advice}`, { cause });
  }
  if (hasCheckpoint(plan)) Deno.removeSync(userPath(checkpointOf(plan)));
}

async function readCheckpoint(plan: TrainingPlan, learner: Learner): Promise<GenerationResult[]> {
  const text = await readText(checkpointOf(plan), MAX_CHECKPOINT_BYTES);
  try {
    return restoreCheckpoint(text, plan, learner);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${printable(checkpointOf(plan))} ${printable(error.message)}`);
  }
}

/** The path of the checkpoint beside a weights file. */
function checkpointOf({ out }: Pick<TrainingPlan, "out">): string {
  return `${out}.checkpoint`;
}

const RUN = v.object({ command: v.string() });

/**
 * The words of the command that made the checkpoint of `out`, or else its finished weights.
 * The files' own readers report any damage.
 */
export async function storedCommand(out: string): Promise<string[] | undefined> {
  const path = [checkpointOf({ out }), out].find((path) => infoOf(path)?.isFile);
  if (path === undefined) return undefined;
  const text = await readText(path, MAX_CHECKPOINT_BYTES);
  const run: unknown = orUndefined(() =>
    path === out ? JSON.parse(text).trained : JSON.parse(text)
  );
  return v.is(RUN, run) ? run.command.split(" ") : undefined;
}
