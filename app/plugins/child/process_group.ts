import { orUndefined } from "../../../engine/errors.ts";

/** A program to start. */
export interface Launch {
  readonly command: readonly [program: string, ...args: string[]];
  readonly folder: string;
  readonly env?: Record<string, string>;
  /** Whether it is a command line for Windows' shell, which must get it unescaped. */
  readonly isCmdLine?: boolean;
  /** Whether to suspend it within a second of this process being suspended, as by Ctrl-Z. */
  readonly stopsWithUs?: boolean;
}

/** A running program with piped streams. */
export interface ProcessGroup {
  readonly leader: Deno.ChildProcess;
  /**
   * Whether `kill` still reaches a program's children after the program has exited. Windows finds
   * children only through their parent, so there a shell must be killed while it still runs.
   */
  readonly mayExitFirst: boolean;
  /** Signals the program and all that it started. On Windows it does nothing. */
  signal(signal: "SIGSTOP" | "SIGCONT"): void;
  /** Ends the program and all that it started. */
  kill(): Promise<void>;
}

const WINDOWS = Deno.build.os === "windows";

/** Whether the system has process groups, which can be suspended and timed as one. */
export const HAS_GROUPS = !WINDOWS;

/** How to have the system's shell run a command line. */
export function shellLaunch(
  { command, folder }: { readonly command: string; readonly folder: string },
  windows: boolean = WINDOWS,
): Launch {
  // `cmd /s` takes off the outer quotes, and would not understand escaped ones inside them.
  return windows
    ? { command: ["cmd", "/d", "/s", "/c", `"${command}"`], folder, isCmdLine: true }
    : { command: ["/bin/sh", "-c", command], folder };
}

/**
 * Starts a program in a process group of its own, out of reach of the terminal's Ctrl-C.
 * The group does not outlive this thread, however that ends.
 */
export function startGroup(launch: Launch): ProcessGroup {
  const { command: [program, ...args], folder, env, isCmdLine } = launch;
  const leader = new Deno.Command(program, {
    args,
    cwd: folder,
    env,
    detached: !WINDOWS,
    windowsRawArguments: isCmdLine,
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const end = WINDOWS ? () => killTree(leader.pid) : startGuard(leader.pid, launch);
  let killed: Promise<void> | undefined;
  const signal = (signal: Deno.Signal): void => {
    // The group may have ended just now.
    if (HAS_GROUPS && killed === undefined) orUndefined(() => Deno.kill(-leader.pid, signal));
  };
  return { leader, mayExitFirst: !isCmdLine, signal, kill: () => killed ??= end() };
}

/**
 * The guard is a shell that waits for its input to close, and then kills the group. The system
 * closes that input for us when we are killed outright, which no handler of ours would see.
 */
function startGuard(group: number, { stopsWithUs }: Launch): () => Promise<void> {
  const watch = `while sleep 1; do
    case $(ps -o stat= -p ${Deno.pid}) in *T*) kill -s STOP -- -${group};; esac
  done &`;
  const guard = new Deno.Command("/bin/sh", {
    args: ["-c", `${stopsWithUs ? watch : ""} read -r line; kill -s KILL -- -${group} -$$`],
    detached: true,
    stdin: "piped",
    stdout: "null",
    stderr: "null",
  }).spawn();
  return async () => {
    await guard.stdin.close();
    await guard.status;
  };
}

async function killTree(pid: number): Promise<void> {
  await new Deno.Command("taskkill", { args: ["/f", "/t", "/pid", String(pid)] }).output();
}
