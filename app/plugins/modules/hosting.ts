// What runs inside any sandbox, whatever its module is; `sandbox.ts` is the other end.
import { InputError } from "../../../engine/errors.ts";
import { Random } from "../../../engine/random.ts";
import { writeAll } from "../../formats/write_all.ts";
import { describeError, type Reply } from "../calls.ts";
import { LineSplitter } from "../child/lines.ts";

/** What the host puts before each reply, to tell it from what the module prints. */
export const REPLY_MARK = "\x1e\x06stackwell\x06";

/** The most that a module's JavaScript objects may take. */
export const HEAP_MEGABYTES = 1024;
/** The most that its whole process may take, with typed arrays, WebAssembly and Deno itself. */
const PROCESS_MEGABYTES = 1280;

/** How long requests may follow each other before the module's timers get a turn. */
const YIELD_EVERY_MS = 20;
const READ_BYTES = 2 ** 16;

/** What a host makes of the user's module. */
export interface Hosted<Request> {
  /** For `Sandbox.open`. */
  readonly info: unknown;
  answer(request: Request): Reply | Promise<Reply>;
}

/** A game's `Math.random`: its seed, or its state once numbers have been drawn. */
export type RandomState = number | readonly number[];

let randomFrom: RandomState = 0;
let random: Random | undefined;

/** A game must not depend on which worker plays it, or on the games played before or beside it. */
export function seedRandom(from: RandomState): void {
  randomFrom = from;
  random = undefined;
  Math.random = seededRandom;
}

/** The state of `Math.random`, if it has been used since it was seeded. */
export function usedRandom(): RandomState | undefined {
  return random?.state;
}

function seededRandom(): number {
  random ??= typeof randomFrom === "number"
    ? new Random(randomFrom)
    : Object.assign(new Random(), { state: randomFrom });
  return random.fraction();
}

/**
 * Answers requests until standard input closes, and then exits.
 * @param host Takes the module's default export, and throws an `InputError` if that is unfit.
 */
export async function hostModule<Request>(
  host: (exported: unknown) => Hosted<Request>,
): Promise<never> {
  // Without a timer, Deno would end at a promise that never settles, and blame this file.
  setInterval(() => {}, 2 ** 30);
  watchMemory();

  let hosted: Hosted<Request> | undefined;
  const load = async (): Promise<Reply> => {
    try {
      // @ts-ignore: The import map gives the user's module this name, in the sandbox alone.
      hosted = host((await import("stackwell:agent")).default);
      return { value: hosted.info };
    } catch (error) {
      if (error instanceof InputError) return { fault: error.message };
      // Deno wraps every failure to load in a TypeError.
      return { fault: describeError(error).replace(/^TypeError: /, "") };
    }
  };

  const [splitter, buffer] = [new LineSplitter(), new Uint8Array(READ_BYTES)];
  let yieldAt = 0;
  // A blocking read costs a fraction of a turn of the event loop.
  for (let size; (size = Deno.stdin.readSync(buffer)) !== null;) {
    if (performance.now() >= yieldAt) {
      await new Promise((resolve) => setImmediate(resolve));
      yieldAt = performance.now() + YIELD_EVERY_MS;
    }
    for (const line of splitter.push(buffer.subarray(0, size))) {
      const reply = await (hosted === undefined ? load() : hosted.answer(JSON.parse(line)));
      writeAll(Deno.stdout, `${REPLY_MARK}${JSON.stringify(reply)}\n`);
    }
  }
  Deno.exit(0);
}

const WATCHER = `setInterval(() => {
  if (Deno.memoryUsage().rss <= ${PROCESS_MEGABYTES} * 2 ** 20) return;
  console.error("Fatal error: over a module's limit of ${PROCESS_MEGABYTES / 1024} GB of memory");
  Deno.kill(Deno.pid, "SIGKILL");
}, 50)`;

/**
 * Ends this process if it takes too much memory, since V8 limits only its own heap. The watcher is
 * a thread, as a module may fill memory without ever yielding.
 */
function watchMemory(): void {
  new Worker(`data:text/javascript,${encodeURIComponent(WATCHER)}`, { type: "module" });
}
