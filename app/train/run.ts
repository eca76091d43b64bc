import type { GenerationResult, Learner } from "../../agents/learn/learner.ts";
import {
  type FinalScore,
  formatFor,
  type Model,
  type WeightsFile,
} from "../../agents/learn/weights_file.ts";
import { OVERSHOOT } from "../../agents/limits.ts";
import { hasFrames } from "../../engine/rules/rules.ts";
import { meanInterval } from "../jobs/statistics/intervals.ts";
import { openLiveText } from "../cli/live_text.ts";
import type { TrainingPool } from "./training_pool.ts";
import { TrainingDisplay } from "./display.ts";
import { saveCheckpoint } from "./files.ts";
import type { TrainingPlan } from "./plan.ts";

/** What a run works with. `curve` grows by a point with each checkpoint. */
export interface TrainingRun {
  readonly plan: TrainingPlan;
  readonly learner: Learner;
  readonly pool: TrainingPool;
  readonly curve: GenerationResult[];
  readonly signal: AbortSignal;
}

/** Runs the generations that are left, then the final games. An abort throws its reason. */
export async function train(run: TrainingRun): Promise<WeightsFile> {
  const { plan, learner, curve, signal } = run;
  const { seed, generations } = plan.task;
  using display = new TrainingDisplay(await openLiveText(), generations, learner.unit);
  while (curve.length < generations) {
    display.learning(curve);
    curve.push(await learner.step(curve.length));
    saveCheckpoint(plan, learner, curve);
    // Yield to the event loop, or a synchronous learner would block Ctrl-C.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  const model = learner.model();
  const score = plan.testGames > 0 ? await finalScore(run, model, display) : undefined;
  const trained = { command: plan.command, seed, generations, score };
  return { format: formatFor(model), name: plan.name, trained, ...model };
}

/** The seed's first games, as `bench` plays them. No method learns from those. */
async function finalScore(
  run: TrainingRun,
  model: Model,
  display: TrainingDisplay,
): Promise<FinalScore> {
  const { task, testGames: games, testCommand: command } = run.plan;
  const scores = new Float64Array(games);
  let played = 0;
  let capped = 0;
  display.testing(run.curve, played, games);
  await run.pool.play({ task, models: [model], first: 0, count: games }, (game, outcome) => {
    scores[game] = outcome.score;
    if (outcome.end === "capped") capped++;
    display.testing(run.curve, ++played, games);
  });
  const unit = hasFrames(task.rules) ? "points" : "lines";
  const cap = unit === "lines" ? task.limits.maxLines : null;
  const { mean, ci95 } = meanInterval(scores, (cap ?? Infinity) + OVERSHOOT);
  return { command, games, capped, unit, mean: rounded(mean), ci95: ci95.map(rounded) };
}

function rounded(value: number): number {
  return Number(value.toFixed(2));
}
