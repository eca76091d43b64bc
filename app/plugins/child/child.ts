import { AgentError } from "../../../agents/agent.ts";
import { printable, quote } from "../../../engine/errors.ts";
import { byTimer, Deadline, type Repeat } from "./deadline.ts";
import { LineSplitter, LONGEST_LINE } from "./lines.ts";
import { type Launch, type ProcessGroup, startGroup } from "./process_group.ts";

/** How long a child may take to exit once its input has closed. */
const EXIT_GRACE_MS = 1000;
/** The characters of a child's log that are passed on for each question. */
const LOG_ALLOWANCE = 100_000;
const READ_BYTES = 2 ** 16;

/** How to talk with a child. */
export interface Dialogue {
  /** Takes each line of its log, made harmless to a terminal. */
  readonly onLog: (line: string) => void;
  /** The prefix of an answer on standard output; other text is log. Default: all lines answer. */
  readonly mark?: string;
  /** Picks out further lines of standard output that are log. */
  readonly isLog?: (line: string) => boolean;
  /** The line that asks it to exit. */
  readonly farewell?: string;
  /** The clock behind its waits and time limits. Default: real time. */
  readonly repeat?: Repeat;
}

/** A program that answers questions line for line. Its first fault ends it. */
export class Child {
  readonly #group: ProcessGroup;
  readonly #options: Dialogue;
  readonly #input: WritableStreamDefaultWriter<Uint8Array>;
  readonly #outputs: ReadableStreamBYOBReader[];
  readonly #finished: Promise<void>;
  readonly #encoder = new TextEncoder();
  readonly #deadline: Deadline;
  #question: PromiseWithResolvers<string> | undefined;
  #fault: AgentError | undefined;
  #endWait: (() => void) | undefined;
  #logged = 0;
  #crashLine = "";
  /** The last line of its log. */
  lastWords = "";
  /** Whether it exited with code 0, before any fault. */
  exitedCleanly = false;

  constructor(launch: Launch, options: Dialogue) {
    this.#group = startGroup(launch);
    this.#options = options;
    this.#deadline = new Deadline(options.repeat);
    const { stdin, stdout, stderr } = this.#group.leader;
    this.#input = stdin.getWriter();
    this.#outputs = [stdout, stderr].map((stream) => stream.getReader({ mode: "byob" }));
    this.#finished = this.#follow();
  }

  /** What it did wrong, if it has. */
  get fault(): AgentError | undefined {
    return this.#fault;
  }

  /** Its process's id, which is also its group's. */
  get pid(): number {
    return this.#group.leader.pid;
  }

  /** Sends a line that gets no answer. */
  tell(line: string): void {
    // A failed write shows later, as the child's exit or as a timeout.
    this.#input.write(this.#encoder.encode(`${line}\n`)).catch(() => {});
  }

  /** Sends a line and waits for the answer. One question at a time. */
  ask(line: string, timeoutMs: number, hint = ""): Promise<string> {
    this.tell(line);
    return this.listen(timeoutMs, hint);
  }

  /** Waits for its next line. */
  listen(timeoutMs: number, hint = ""): Promise<string> {
    if (this.#fault !== undefined) return Promise.reject(this.#fault);
    const question = this.#question = Promise.withResolvers<string>();
    this.#logged = 0;
    this.#crashLine = "";
    this.#deadline.set(timeoutMs, () => {
      const words = this.lastWords && `; its last words: ${this.lastWords}`;
      this.#fail(`gave no answer in ${timeoutMs} ms (see --move-timeout)${hint}${words}`);
    });
    return question.promise;
  }

  /** Lets this much time pass, or less if it fails meanwhile. */
  async wait(milliseconds: number): Promise<void> {
    if (this.#fault !== undefined) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const stop = (this.#options.repeat ?? byTimer)(this.#endWait = resolve, milliseconds);
    await promise;
    stop();
  }

  /** Takes the processor from it until `resume`, where the system can. */
  suspend(): void {
    this.#group.signal("SIGSTOP");
  }

  resume(): void {
    this.#group.signal("SIGCONT");
  }

  /** Closes its input, gives it a moment to exit, and then kills its process group. */
  async close(): Promise<void> {
    if (this.#question !== undefined) this.#fail("it was closed");
    if (this.#group.mayExitFirst) {
      if (this.#options.farewell !== undefined) this.tell(this.#options.farewell);
      this.resume();
      this.#input.close().catch(() => {});
    }
    const grace = new Deadline(this.#options.repeat);
    grace.set(EXIT_GRACE_MS, () => {
      this.#fail("it was closed");
      for (const output of this.#outputs) output.cancel().catch(() => {});
    });
    await this.#finished;
    grace.stop();
  }

  async #follow(): Promise<void> {
    const [stdout, stderr] = this.#outputs;
    const reading = Promise.all([
      eachLine(stdout, (line) => this.#hear(line)),
      eachLine(stderr, (line) => this.#log(line)),
    ]);
    const { code, signal, success } = await this.#group.leader.status;
    // Processes that it started would hold its streams open.
    await this.#group.kill();
    await reading;
    this.exitedCleanly = success && this.#fault === undefined;
    const ending = signal === null ? `exited with code ${code}` : `was ended by ${signal}`;
    this.#fail(success || this.#crashLine === "" ? ending : `${ending}: ${this.#crashLine}`);
  }

  #hear(line: string): void {
    const { mark = "", isLog } = this.#options;
    if (isLog?.(line)) return this.#log(line);
    const start = line.indexOf(mark);
    if (start !== 0) this.#log(start < 0 ? line : line.slice(0, start));
    if (start < 0 || line.trim() === "") return;
    const answer = line.slice(start + mark.length);
    if (answer.length > LONGEST_LINE) {
      return this.#fail(`flooded its output with a line of over ${LONGEST_LINE} characters`);
    }
    if (this.#question === undefined) {
      return this.#fail(`printed more lines than it was asked for: ${quote(answer)}`);
    }
    this.#deadline.clear();
    this.#question.resolve(answer);
    this.#question = undefined;
  }

  #log(line: string): void {
    if (this.#logged > LOG_ALLOWANCE) return;
    const text = plainText(line.slice(0, LOG_ALLOWANCE));
    this.#options.onLog(text);
    if (text !== "") this.lastWords = text.slice(0, 200);
    if (explainsCrashBetter(text, this.#crashLine)) this.#crashLine = text.slice(0, 200);
    this.#logged += line.length + 1;
    if (this.#logged > LOG_ALLOWANCE) this.#options.onLog("(the rest of this move's log is cut)");
  }

  #fail(cause: string): void {
    this.#fault ??= new AgentError(cause);
    this.#deadline.stop();
    this.#question?.reject(this.#fault);
    this.#question = undefined;
    this.#endWait?.();
    void this.#group.kill();
  }
}

async function eachLine(
  reader: ReadableStreamBYOBReader,
  take: (line: string) => void,
): Promise<void> {
  const splitter = new LineSplitter();
  // One buffer serves every read. A default reader would allocate 64 kB for each.
  let read = await reader.read(new Uint8Array(READ_BYTES));
  for (; !read.done; read = await reader.read(new Uint8Array(read.value.buffer))) {
    splitter.push(read.value).forEach(take);
  }
  splitter.finish().forEach(take);
}

/** Which line of a log explains a crash: the last that names an error, or else just the last. */
function explainsCrashBetter(line: string, earlier: string): boolean {
  const namesError = /^[^({]*(error|exception|fatal|panic)/i;
  return /^\S/.test(line) && (namesError.test(line) || !namesError.test(earlier));
}

function plainText(line: string): string {
  // deno-lint-ignore no-control-regex
  return printable(line.trimEnd().replaceAll("\t", "    ").replace(/\x1b\[[\d;]*m/g, ""));
}
