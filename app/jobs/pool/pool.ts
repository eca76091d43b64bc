import { AgentError } from "../../../agents/agent.ts";
import { Failure, InputError } from "../../../engine/errors.ts";
import { type BatchMessage, SharedCell, type WorkerMessage } from "./protocol.ts";

/** The callbacks and the cancel signal of a running batch. */
export interface Listener<Result, Progress = never> {
  /** Called in no fixed order of jobs. */
  onResult(job: number, result: Result): void;
  /** Called after each group of results, with the progress of that worker's current job. */
  onProgress?(worker: number, progress: Progress | undefined): void;
  /** Once it aborts, no further job starts. */
  readonly signal?: AbortSignal;
  /**
   * How long to wait for running jobs after a cancel. Default: until they end. If this time runs
   * out, the pool must be closed.
   */
  readonly graceMs?: number;
}

/**
 * Threads that share out the numbered jobs of a batch. Each takes its next job from one shared
 * counter, so no job ever waits behind a long one while a worker is free.
 */
export class Pool<Batch, Result, Progress = never> {
  readonly #workers: readonly Worker[];
  readonly #ready: readonly Promise<void>[];

  /** @param script A module that calls `servePool`. The workers start loading it at once. */
  constructor(script: URL, size: number) {
    this.#workers = Array.from({ length: size }, () => new Worker(script, { type: "module" }));
    this.#ready = this.#workers.map((worker) => listen(worker, () => {}));
    // A worker that cannot load is reported by `run`.
    for (const ready of this.#ready) ready.catch(() => {});
  }

  get size(): number {
    return this.#workers.length;
  }

  /**
   * Does jobs 0 to `count` - 1, and settles once every worker is idle again.
   * An error in a job or in the listener cancels the batch, and is thrown from here.
   */
  async run(batch: Batch, count: number, listener: Listener<Result, Progress>): Promise<void> {
    const shared = new Int32Array(new SharedArrayBuffer(2 * Int32Array.BYTES_PER_ELEMENT));
    const errors: unknown[] = [];
    const graceOver = Promise.withResolvers<void>();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const cancel = (): void => {
      Atomics.store(shared, SharedCell.cancelled, 1);
      if (listener.graceMs) timer ??= setTimeout(graceOver.resolve, listener.graceMs);
    };
    const fail = (error: unknown): void => {
      errors.push(error);
      cancel();
    };
    if (listener.signal?.aborted) cancel();
    listener.signal?.addEventListener("abort", cancel);
    const order = { batch, count, shared };
    const working = this.#workers.map((_, i) => this.#drive(i, order, listener, fail).catch(fail));
    await Promise.race([Promise.all(working), graceOver.promise]);
    clearTimeout(timer);
    listener.signal?.removeEventListener("abort", cancel);
    for (const worker of this.#workers) worker.onmessage = null;
    if (errors.length > 0) throw errors[0];
  }

  /** Ends the workers. */
  close(): void {
    for (const worker of this.#workers) worker.terminate();
  }

  async #drive(
    index: number,
    order: BatchMessage<Batch>,
    listener: Listener<Result, Progress>,
    fail: (error: unknown) => void,
  ): Promise<void> {
    await this.#ready[index];
    this.#workers[index].postMessage(order);
    await listen<Result, Progress>(this.#workers[index], ({ jobs, results, progress }) => {
      try {
        jobs.forEach((job, i) => listener.onResult(job, results[i]));
        listener.onProgress?.(index, progress);
      } catch (error) {
        fail(error);
      }
    });
  }
}

/** Passes a worker's results on until it is idle. */
function listen<Result, Progress>(
  worker: Worker,
  onResults: (report: WorkerMessage<Result, Progress> & { type: "results" }) => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data: report }: MessageEvent<WorkerMessage<Result, Progress>>) => {
      if (report.type === "results") onResults(report);
      else if (report.type === "error") reject(revive(report.name, report.error));
      else resolve();
    };
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Failure(`a worker stopped: ${event.message}`));
    };
  });
}

/** Restores the class of an error from a worker, since the class decides the exit code. */
function revive(name: string, error: unknown): unknown {
  const Known = [InputError, AgentError, Failure].find((type) => type.name === name);
  return Known !== undefined && error instanceof Error ? new Known(error.message) : error;
}
