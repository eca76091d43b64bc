import { sum } from "../../../engine/sum.ts";
import { HAS_GROUPS } from "./process_group.ts";

/** Linux counts CPU time in hundredths of a second. */
const TICK_MS = 10;

/** The CPU time that one process has used. */
export interface ProcessTime {
  readonly group: number;
  readonly ms: number;
}

/** Adds up the CPU time of the processes that serve an agent, one group after another. */
export class CpuMeter {
  #totalMs = 0;
  #waitedMs = 0;
  /** The group that was last looked at, and its time then. */
  #last: { readonly group: number; readonly ms: number } | undefined;

  constructor(private readonly timeOf: (group: number) => Promise<number> = cpuTimeOfGroup) {}

  /** Without process groups, the time spent waiting stands in. */
  get ms(): number {
    return HAS_GROUPS ? this.#totalMs : this.#waitedMs;
  }

  /** Counts what a group has used since the last look at it. The first look counts nothing. */
  async look(group: number): Promise<void> {
    if (!HAS_GROUPS) return;
    const ms = await this.timeOf(group);
    if (this.#last?.group === group) this.#totalMs += Math.max(0, ms - this.#last.ms);
    this.#last = { group, ms };
  }

  addWait(ms: number): void {
    this.#waitedMs += ms;
  }
}

/** The CPU time of a process group's living members, in milliseconds. Not for Windows. */
async function cpuTimeOfGroup(group: number): Promise<number> {
  // Linux's `ps` gives only whole seconds.
  const [command, parse] = Deno.build.os === "linux"
    ? ["cat /proc/[0-9]*/stat", parseStatLine]
    : ["ps -A -o pgid= -o time=", parsePsLine];
  const { stdout } = await new Deno.Command("/bin/sh", { args: ["-c", command] }).output();
  return new TextDecoder().decode(stdout).split("\n").map(parse)
    .reduce((sum, process) => process.group === group ? sum + process.ms : sum, 0);
}

/** Reads a line of `/proc/PID/stat`. The time includes that of children that have ended. */
export function parseStatLine(line: string): ProcessTime {
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ").map(Number);
  const ticks = sum(fields.slice(11, 15));
  return { group: fields[2], ms: ticks * TICK_MS };
}

/** Reads a group and a time such as `12:03.25`, as the `ps` of macOS prints them. */
export function parsePsLine(line: string): ProcessTime {
  const [group, time = ""] = line.trim().split(/\s+/);
  const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return { group: Number(group), ms: Math.round(seconds * 1000) };
}
