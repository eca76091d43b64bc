import process from "node:process";
import { denoArguments } from "../support/stackwell.ts";
import type { Pty } from "../support/pty.ts";

/** One measured figure, and the bound that it should keep to. */
export interface Figure {
  readonly name: string;
  /** A function is called only if the row is asked for. */
  readonly value: number | (() => number | Promise<number>);
  readonly unit: string;
  readonly atLeast?: number;
  readonly atMost?: number;
}

/** What `deno task perf` was asked for. */
export interface PerfOptions {
  /** The command line of another simulator, to measure beside ours. */
  readonly peer?: string;
  /** The same for another learning environment. */
  readonly envPeer?: string;
  /** The same for one that takes random buttons: it is given the games at once, and the steps. */
  readonly buttonsPeer?: string;
}

/** What each file in this folder exports by default. It should take well under a minute. */
export type Benchmark = (options: PerfOptions) => AsyncIterable<Figure> | Iterable<Figure>;

/** The CPU time that this process has used so far. */
export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** What one run of a program cost, with the children it waited for. Needs GNU `time`. */
export async function measureProcess(command: readonly string[]) {
  const started = performance.now();
  const args = ["-f", "%U %S %M", ...command];
  const { stdout, stderr, success } = await new Deno.Command("/usr/bin/time", { args }).output();
  const wallSeconds = (performance.now() - started) / 1000;
  const errors = new TextDecoder().decode(stderr).trim();
  if (!success) throw new Error(`${command.join(" ")} failed: ${errors}`);
  const [user, system, kilobytes] = errors.split("\n").at(-1)!.split(" ").map(Number);
  return {
    stdout: new TextDecoder().decode(stdout),
    wallSeconds,
    cpuSeconds: user + system,
    megabytes: kilobytes / 1024,
  };
}

/** What one of our own commands cost. */
export function measureCommand(...words: string[]) {
  return measureProcess([Deno.execPath(), ...denoArguments(words)]);
}

/** The pieces a CPU-second of a whole `bench` or `train` on one worker. */
export async function piecesPerSecond(command: "bench" | "train", ...options: string[]) {
  const { stdout, cpuSeconds } = await measureCommand(command, ...options, "--workers=1", "--json");
  const parts: { pieces: number }[] = JSON.parse(stdout)[command === "bench" ? "agents" : "curve"];
  return parts.reduce((sum, { pieces }) => sum + pieces, 0) / cpuSeconds;
}

/** The value that this share of `values` lies at or under. */
export function percentile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** The time at which the program next writes this text, before any emulator has seen it. */
export function nextOutput({ child }: Pty, text: string): Promise<number> {
  return new Promise((resolve) => {
    const watch = child.onData((data) => {
      if (!data.includes(text)) return;
      resolve(performance.now());
      watch.dispose();
    });
  });
}

/** The CPU time of a program in a terminal: of all its threads, or of the one with this id. */
export async function cpuMs(pty: Pty, thread: number | "*" = "*"): Promise<number> {
  const threads = (await fromProc(pty, `task/${thread}/schedstat`)).trim().split("\n");
  return threads.reduce((sum, line) => sum + parseInt(line) / 1e6, 0);
}

/** Deno itself reads /proc only when it is allowed everything. */
export async function fromProc({ child }: Pty, files: string): Promise<string> {
  const args = ["-c", `cat /proc/${child.pid}/${files}`];
  return new TextDecoder().decode((await new Deno.Command("sh", { args }).output()).stdout);
}
