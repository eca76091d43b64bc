import { type BatchMessage, SharedCell, type WorkerMessage } from "./protocol.ts";

/** Results travel together, since a message costs more than a short job. */
const REPORT_EVERY_MS = 50;
/** Larger groups outlive garbage collections, to which V8 responds by growing every heap. */
const LARGEST_GROUP = 32;

/** What a job can ask of the pool. A long job should call these many times a second. */
export interface JobContext<Progress = never> {
  /** Whether the batch was cancelled. A job may then finish, or give up. */
  cancelled(): boolean;
  /** Reports the job's progress, and sends the buffered results of earlier jobs if they are due. */
  report(progress?: Progress): void;
}

/** Does the jobs of one batch in one worker. */
export interface Jobs<Result, Progress = never> {
  run(job: number, context: JobContext<Progress>): Result | Promise<Result>;
  /** Lets jobs overlap: the next is taken when this resolves. Default: when the last has ended. */
  room?(): Promise<void>;
  /** Called when no job is left, and after an error. */
  close?(): void | Promise<void>;
}

/** Makes this module a worker of a `Pool`. `open` is called once for each batch. */
export function servePool<Batch, Result, Progress = never>(
  open: (batch: Batch) => Jobs<Result, Progress> | Promise<Jobs<Result, Progress>>,
): void {
  globalThis.onmessage = async ({ data: order }: MessageEvent<BatchMessage<Batch>>) => {
    try {
      await work(await open(order.batch), order);
      send({ type: "done" });
    } catch (error) {
      send({ type: "error", name: error instanceof Error ? error.name : "Error", error });
    }
  };
  send({ type: "ready" });
}

async function work<Result, Progress>(
  jobs: Jobs<Result, Progress>,
  { count, shared }: BatchMessage<unknown>,
): Promise<void> {
  const buffer = new ResultBuffer<Result, Progress>();
  const [running, errors] = [new Set<Promise<unknown>>(), [] as unknown[]];
  const context: JobContext<Progress> = {
    cancelled: () => errors.length > 0 || Atomics.load(shared, SharedCell.cancelled) !== 0,
    report: (progress) => buffer.note(progress),
  };
  // A job that is awaiting something reports nothing, so a timer sends the earlier results.
  const timer = setInterval(() => buffer.flush(), REPORT_EVERY_MS);
  try {
    while (!context.cancelled()) {
      const job = Atomics.add(shared, SharedCell.nextJob, 1);
      if (job >= count) break;
      if (jobs.room === undefined) {
        buffer.add(job, await jobs.run(job, context));
        continue;
      }
      const task = Promise.resolve(jobs.run(job, context))
        .then((result) => buffer.add(job, result), (error) => errors.push(error))
        .finally(() => running.delete(task));
      running.add(task);
      await jobs.room();
    }
    await Promise.all(running);
    if (errors.length > 0) throw errors[0];
  } finally {
    clearInterval(timer);
    buffer.flush();
    await jobs.close?.();
  }
}

class ResultBuffer<Result, Progress> {
  #jobs: number[] = [];
  #results: Result[] = [];
  #progress: Progress | undefined;
  #due = 0;

  add(job: number, result: Result): void {
    this.#jobs.push(job);
    this.#results.push(result);
    this.note(undefined);
  }

  note(progress: Progress | undefined): void {
    this.#progress = progress;
    if (this.#jobs.length >= LARGEST_GROUP || performance.now() >= this.#due) this.flush();
  }

  flush(): void {
    send({ type: "results", jobs: this.#jobs, results: this.#results, progress: this.#progress });
    this.#jobs = [];
    this.#results = [];
    this.#due = performance.now() + REPORT_EVERY_MS;
  }
}

function send(report: WorkerMessage<unknown, unknown>): void {
  globalThis.postMessage(report);
}
