// What runs inside a sandbox; `sandbox.ts` is the other end. Run as a program, this file hosts an
// agent. `features/host.ts` uses `hostModule` to host a module of features.
import type { Agent, BatchAgent, Turn } from "../../../agents/agent.ts";
import { answersOf, isBatchAgent, oneByOne } from "../../../agents/batch_agent.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Placement } from "../../../engine/placement.ts";
import { Random } from "../../../engine/random.ts";
import { writeAll } from "../../formats/write_all.ts";
import {
  agentInfo,
  type Call,
  describeError,
  faultOf,
  indexAmong,
  type Reply,
  serveCall,
} from "../calls.ts";
import { LineSplitter } from "../child/lines.ts";
import { unpackTurn } from "../packed_turn.ts";
import { programFile, SCRIPTS } from "../../program_files.ts";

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
type RandomState = number | readonly number[];

/** One game's call in a batch. */
export interface BatchedCall {
  readonly call: Call;
  readonly random: RandomState;
}

/** It has the game's new `random` if the call drew any numbers. */
export type BatchedReply = Reply & { readonly random?: RandomState };

let randomFrom: RandomState = 0;
let random: Random | undefined;

/** A game must not depend on which worker plays it, or on the games played before or beside it. */
export function seedRandom(from: RandomState): void {
  randomFrom = from;
  random = undefined;
  Math.random = seededRandom;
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

function hostedAgent(exported: unknown): Hosted<Call | readonly BatchedCall[]> {
  const given = exported as Agent | BatchAgent;
  const agent = oneByOne(given);
  if (typeof agent?.choose !== "function") {
    throw new InputError(
      "its default export must be an object with a choose(turn) or chooseAll(turns) function, " +
        'as in "export default { choose }"; a module of features goes with --features',
    );
  }
  return {
    info: agentInfo(agent),
    answer(request) {
      if (!("method" in request)) return serveBatch(given, agent, request).catch(faultOf);
      if (request.method === "start") seedRandom(request.game.seed);
      return serveCall(agent, request);
    },
  };
}

/** Serves the calls one by one, but for the turns that `chooseAll` takes together. */
async function serveBatch(
  given: Agent | BatchAgent,
  agent: Agent,
  calls: readonly BatchedCall[],
): Promise<Reply> {
  const replies: BatchedReply[] = [];
  const together: { place: number; turn: Turn; offered: readonly Placement[] }[] = [];
  for (const [place, { call, random: from }] of calls.entries()) {
    if (call.method === "choose" && isBatchAgent(given) && calls.length > 1) {
      const turn = unpackTurn(call.turn);
      // The agent may well sort the list that it is handed.
      together.push({ place, turn, offered: [...turn.placements] });
      continue;
    }
    seedRandom(from);
    const reply = await serveCall(agent, call);
    replies[place] = random === undefined ? reply : { ...reply, random: random.state };
  }
  if (together.length === 0) return { value: replies };
  const answers = await answersOf(given as BatchAgent, together.map(({ turn }) => turn));
  together.forEach(({ place, offered }, index) => {
    try {
      replies[place] = { value: indexAmong(offered, answers[index]) };
    } catch (error) {
      replies[place] = faultOf(error);
    }
  });
  return { value: replies };
}

// In the bundle this code lies in a shared chunk, for which `import.meta.main` is false.
if (Deno.mainModule === programFile(SCRIPTS.agentHost).href) await hostModule(hostedAgent);
