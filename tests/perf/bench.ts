import { type Figure, measureCommand } from "./benchmark.ts";

/** About three seconds on two cores. */
const SHORT_RUN = ["--agent", "dt10", "--games", "3000"];

function bench(...args: string[]) {
  return measureCommand("bench", ...args);
}

/** Other work on the machine only ever adds wall time, so the least of a few runs is taken. */
async function bestSeconds(runs: number, ...args: string[]): Promise<number> {
  let best = Infinity;
  for (let run = 0; run < runs; run++) best = Math.min(best, (await bench(...args)).wallSeconds);
  return best;
}

async function workersAgainstProcesses(): Promise<number> {
  let [workers, processes] = [Infinity, Infinity];
  for (let run = 0; run < 3; run++) {
    workers = Math.min(workers, await bestSeconds(1, ...SHORT_RUN, "--workers", "2"));
    const shards = await Promise.all(
      ["1/2", "2/2"].map((shard) => bench(...SHORT_RUN, "--workers", "1", "--shard", shard)),
    );
    processes = Math.min(processes, Math.max(...shards.map(({ wallSeconds }) => wallSeconds)));
  }
  return processes / workers;
}

export default function* (): Iterable<Figure> {
  const start = () => bestSeconds(7, "--agent", "dellacherie", "--games", "1");
  yield { name: "bench of one game, start to exit", value: start, unit: "s", atMost: 0.3 };

  const value = workersAgainstProcesses;
  yield { name: "two workers against two processes", value, unit: "×", atLeast: 0.96 };

  const random = (games: number) => bench("--agent=random", `--games=${games}`, "--workers=2");
  let million: ReturnType<typeof random> | undefined;
  const many = () => million ??= random(1_000_000);
  const memory = async () => (await many()).megabytes;
  yield { name: "a million random games, memory", value: memory, unit: "MB", atMost: 300 };
  const growth = async () => (await many()).cpuSeconds / (await random(100_000)).cpuSeconds;
  yield { name: "a million random games against 100,000", value: growth, unit: "×", atMost: 11 };
}
