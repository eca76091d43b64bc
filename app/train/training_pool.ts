import type { Fitness, TrainingTask } from "../../agents/learn/learner.ts";
import type { Outcome } from "../../agents/play_game.ts";
import { Pool } from "../jobs/pool/pool.ts";
import { programFile, SCRIPTS } from "../program_files.ts";
import type { OwnFeatures, TrainingBatch } from "./worker.ts";

/** Plays a run's games on workers, which start when they are first needed. */
export class TrainingPool implements Disposable {
  #pool: Pool<TrainingBatch, Outcome> | undefined;

  /** Once `signal` aborts, whatever is being played throws its reason. */
  constructor(
    private readonly workers: number,
    private readonly signal: AbortSignal,
    private readonly own?: OwnFeatures,
  ) {}

  /** Scores linear weights by their mean over the task's games. */
  fitness(task: TrainingTask): Fitness {
    return async (candidates, { first, count }) => {
      // Sums of whole numbers are the same in whatever order the workers finish.
      const totals = candidates.map(() => ({ score: 0, pieces: 0 }));
      const models = candidates.map((weights) => ({ weights }));
      await this.play({ task, models, first, count }, (job, { score, pieces }) => {
        const total = totals[Math.floor(job / count)];
        total.score += score;
        total.pieces += pieces;
      });
      return totals.map(({ score, pieces }) => ({ score: score / count, pieces }));
    };
  }

  /** Plays a batch, and reports each game, in no fixed order. */
  async play(
    batch: TrainingBatch,
    onResult: (job: number, outcome: Outcome) => void,
  ): Promise<void> {
    this.#pool ??= new Pool(programFile(SCRIPTS.trainWorker), this.workers);
    const jobs = batch.models.length * batch.count;
    await this.#pool.run({ ...batch, own: this.own }, jobs, { onResult, signal: this.signal });
    this.signal.throwIfAborted();
  }

  /** Lets the workers' sandboxes exit in good order, with their logs whole. */
  async finish(task: TrainingTask): Promise<void> {
    if (this.own === undefined) return;
    await this.#pool?.run({ task, models: [], first: 0, count: 0 }, 0, { onResult() {} });
  }

  [Symbol.dispose](): void {
    this.#pool?.close();
  }
}
