import type { GenerationResult } from "../../agents/learn/learner.ts";
import type { WeightsFile } from "../../agents/learn/weights_file.ts";
import { onInterrupt } from "../cli/interrupt.ts";
import { defineCommand } from "../cli/command.ts";
import { ExitCode, print, printError } from "../cli/output.ts";
import { withFilesRead } from "../formats/read.ts";
import { lockOutput } from "../jobs/lock.ts";
import { TrainingPool } from "../train/training_pool.ts";
import { curveReport, weightsReport } from "../train/display.ts";
import {
  checkFiles,
  claimFiles,
  finishedRun,
  hasCheckpoint,
  saveWeights,
  storedCommand,
} from "../train/files.ts";
import { TRAIN_OPTIONS, type TrainValues } from "../train/options.ts";
import { makeTrainingPlan, type TrainingPlan } from "../train/plan.ts";
import { train } from "../train/run.ts";

export default defineCommand({
  options: TRAIN_OPTIONS,
  examples: [
    "train --out mine.json",
    "train --features dellacherie,holeDepth --method cross-entropy --seed 7",
    "train --from dt10 --features ./mine.ts --generations 20",
    "train --method ace --out my-ace.json --resume",
    "train --rules nes --level 18 --out my-maxout.json",
  ],
  async run(values) {
    const stored = values.resume ? await storedCommand(values.out) : undefined;
    const [plan, inputs] = await withFilesRead(() => makeTrainingPlan(values, stored));
    using _lock = lockOutput("--out", plan.out);
    await checkFiles(plan, inputs);
    const finished = values.resume ? await finishedRun(plan) : undefined;
    if (finished === undefined) return await learn(plan, values);
    // A checkpoint beside finished weights is from a rerun, or a kill just before its removal.
    // Finishing it writes the same weights, so they may be replaced.
    if (hasCheckpoint(plan)) return await learn(plan, { ...values, force: true });
    printError("This run has already ended.");
    print(values.json ? jsonReport(plan, finished) : weightsReport(plan, finished).join("\n"));
  },
});

async function learn(plan: TrainingPlan, values: TrainValues): Promise<number> {
  using interrupt = onInterrupt();
  const { signal } = interrupt;
  const own = plan.module && { module: plan.module, moveTimeoutMs: values.moveTimeout };
  using pool = new TrainingPool(values.workers, signal, own);
  const learner = plan.training.begin(plan.task, (task) => pool.fitness(task));
  const curve = await claimFiles(plan, learner, values);
  const started = performance.now();
  try {
    const file = await train({ plan, learner, pool, curve, signal });
    saveWeights(plan, file, values);
    await pool.finish(plan.task);
    const learning = curveReport(curve, learner.unit, (performance.now() - started) / 1000);
    if (values.json) print(jsonReport(plan, file, curve));
    else print([...learning, ...weightsReport(plan, file)].join("\n"));
    return ExitCode.success;
  } catch (error) {
    if (error !== signal.reason) throw error;
    const done = `${curve.length} of ${plan.task.generations} generations`;
    printError(`Stopped after ${done}. The same command with --resume goes on from there.`);
    return ExitCode.interrupted;
  }
}

/** The report of `--json`, which leaves out a network's large tables. */
function jsonReport(
  { out }: TrainingPlan,
  file: WeightsFile,
  curve?: readonly GenerationResult[],
): string {
  return JSON.stringify({ ...file, tables: undefined, out, curve });
}
