import type { Store } from "../player/store.ts";
import { type HttpReply, perform } from "./calls.ts";
import type { Service } from "./protocol.ts";

/**
 * The thread of each call. Checking a replay or waiting for a locked store blocks a thread for
 * seconds, and must hold up neither the server nor the calls of another kind.
 */
const THREAD_OF: Readonly<Record<keyof Service, string | null>> = {
  ...{ opening: null, puzzles: null, settings: null, saveSettings: null },
  ...{ saveGame: "writes", nameScore: "writes", markSolved: "writes" },
  // In one thread, so that notes are read only once those that were sent before are stored.
  ...{ keepNotes: "writes", notes: "writes", history: "replays" },
  ...{ replayOf: "replays", lastReplay: "replays", unfinishedGame: "replays" },
  ...{ scoreLists: "lists", topScores: "lists", recentGames: "lists" },
  ...{ lastName: "lists", solvedPuzzles: "lists" },
};

interface Thread {
  readonly worker: Worker;
  /** The callers who wait for it, in the order in which it answers. */
  readonly waiting: ((reply: HttpReply) => void)[];
}

/** The user's store, in threads that start when they are first needed. */
export class StoreThreads {
  readonly #threads = new Map<string, Thread>();

  /** `script` is a module that calls `answerCalls`. */
  constructor(private readonly script: URL) {}

  /** Makes a call in its thread. Gives undefined for a call that needs none. */
  perform(name: keyof Service, json: string): Promise<HttpReply> | undefined {
    const kind = THREAD_OF[name];
    if (kind === null) return undefined;
    const { worker, waiting } = this.#threads.get(kind) ?? this.#start(kind);
    worker.postMessage([name, json]);
    return new Promise((resolve) => waiting.push(resolve));
  }

  #start(kind: string): Thread {
    const worker = new Worker(this.script, { type: "module" });
    const thread: Thread = { worker, waiting: [] };
    worker.addEventListener("message", ({ data }) => thread.waiting.shift()?.(data));
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      worker.terminate();
      this.#threads.delete(kind);
      const reply = { status: 500, answer: { error: `the store has failed: ${event.message}` } };
      for (const resolve of thread.waiting.splice(0)) resolve(reply);
    });
    this.#threads.set(kind, thread);
    return thread;
  }
}

/** A thread's side: answers the calls one after another. */
export function answerCalls(store: Store): void {
  let queue = Promise.resolve();
  addEventListener("message", ({ data: [name, json] }) => {
    queue = queue.then(async () => postMessage(await perform(store, name, json)));
  });
}
