import { basename, dirname, join, relative } from "node:path";
import { AgentError } from "../../../agents/agent.ts";
import { InputError, printable, quote } from "../../../engine/errors.ts";
import { Child } from "../child/child.ts";
import { HEAP_MEGABYTES, REPLY_MARK } from "./hosting.ts";
import { resolutionFlags } from "./imports.ts";
import type { Launch } from "../child/process_group.ts";
import { parseObject } from "../child/lines.ts";
import { type ChildOptions, START_UP_MS, Supervisor } from "../child/supervisor.ts";

/** A user's module, by the name that was typed and by its absolute path. */
export interface ModuleFile {
  readonly text: string;
  readonly path: string;
  /** In a class: the file or folder that it may read, in place of its own folder. */
  readonly entry?: string;
}

/** Sends a request to the host, and gives the value of its reply. A fault is an `AgentError`. */
export type Ask<Request> = (request: Request) => Promise<unknown>;

/** A process in which a host program of ours runs a user's module. A fault gets it a fresh one. */
export class Sandbox<Request> {
  readonly #supervisor: Supervisor;
  readonly #timeoutMs: number;

  /** @param host The URL of a program that calls `hostModule`. */
  constructor(private readonly file: ModuleFile, host: string, options: ChildOptions) {
    const launch = launchOf(file, host, options.resultFile);
    const dialogue = { onLog: options.onStderr, mark: REPLY_MARK };
    this.#supervisor = new Supervisor(() => new Child(launch, dialogue));
    this.#timeoutMs = options.moveTimeoutMs;
  }

  /** What the host says of the module. If it cannot be loaded, that is an `InputError`. */
  async open(): Promise<unknown> {
    try {
      return await this.#supervisor.run((child) => this.#load(child));
    } catch (error) {
      await this.close();
      if (!(error instanceof AgentError)) throw error;
      throw new InputError(`cannot load ${printable(this.file.text)}: ${error.message}`);
    }
  }

  /** Does some work with the module, and tells it whether that has just been loaded afresh. */
  run<T>(work: (ask: Ask<Request>, isNew: boolean) => Promise<T>): Promise<T> {
    return this.#supervisor.run((child, isNew) => {
      const ask: Ask<Request> = (request) => exchange(child, request, this.#timeoutMs);
      return isNew ? this.#load(child).then(() => work(ask, true)) : work(ask, false);
    });
  }

  /** Sends the request that ends a game, unless the module has already failed. */
  endGame(request: Request): Promise<void> {
    return this.#supervisor.endGame((child) => exchange(child, request, this.#timeoutMs));
  }

  /** See `LoadedAgent.cpuMs`. */
  cpuMs(): Promise<number> {
    return this.#supervisor.cpuMs();
  }

  close(): Promise<void> {
    return this.#supervisor.close();
  }

  #load(child: Child): Promise<unknown> {
    return exchange(child, "load", this.#timeoutMs + START_UP_MS);
  }
}

async function exchange(child: Child, request: unknown, timeoutMs: number): Promise<unknown> {
  const line = await child.ask(JSON.stringify(request), timeoutMs);
  const reply = parseObject(line) ?? { fault: `printed ${quote(line)} over its answer` };
  if ("fault" in reply) throw new AgentError(printable(String(reply.fault)));
  return "value" in reply ? reply.value : undefined;
}

/** A `deno` that may read the module's folder or its entry, and do nothing else. */
function launchOf({ path: named, entry }: ModuleFile, host: string, resultFile?: string): Launch {
  // Behind a symbolic link the folder has two names, and `.` is the real one. A permission cannot
  // hold a comma, so a folder whose other name has one goes by the real name alone.
  const hasComma = dirname(named).includes(",");
  const path = hasComma ? join(Deno.realPathSync(dirname(named)), basename(named)) : named;
  const permission = (flag: string, target: string): string[] => {
    const names = [relative(dirname(named), target) || ".", target];
    const list = names.filter((name) => !name.includes(",")).join(",");
    return list === "" ? [] : [`${flag}=${list}`];
  };
  return {
    command: [
      Deno.execPath(),
      "run",
      "--quiet",
      "--no-prompt",
      "--ignore-env",
      ...permission("--allow-read", entry ?? dirname(named)),
      ...resultFile === undefined ? [] : permission("--deny-read", resultFile),
      // Deno lets any program keep data in `localStorage` and `caches`, one set for each location.
      // Sharing one, a class could pass on the pieces that it has seen.
      ...entry === undefined ? [] : [`--location=https://${crypto.randomUUID()}.invalid`],
      `--v8-flags=--max-old-space-size=${HEAP_MEGABYTES}`,
      ...resolutionFlags(path),
      host,
    ],
    folder: dirname(path),
    env: { NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", RUST_BACKTRACE: "0" },
  };
}
