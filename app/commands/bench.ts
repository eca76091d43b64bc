import { BENCH_OPTIONS, type BenchValues, DEFAULTS } from "../bench/options.ts";
import { sizeOf } from "../bench/plan.ts";
import type { GamePool } from "../bench/play.ts";
import { Pool } from "../jobs/pool/pool.ts";
import { defineCommand } from "../cli/command.ts";
import { programFile, SCRIPTS } from "../program_files.ts";

export default defineCommand({
  options: BENCH_OPTIONS,
  examples: [
    "bench",
    "bench --agent dt10 --agent ./mine.ts --report report.html",
    "bench --agents submissions/ --games 200 --budget 60 --report class.html",
    "bench --versus --agent dt10 --agent ./mine.ts --games 200",
    "bench --rules nes --level 18 --agent maxout --hz 12 --games 100",
    "bench --height 20 --max-lines none --games 100 --out run.jsonl --resume",
    "bench --height 20 --agent bcts,dt20 --estimate",
  ],
  async run(options): Promise<number> {
    if (options.estimate) return (await import("../bench/estimate/estimate.ts")).estimate(options);
    // The workers load while this thread does.
    const script = programFile(SCRIPTS.benchWorker);
    const pool: GamePool = new Pool(script, Math.min(options.workers, mostGames(options)));
    try {
      return await (await import("../bench/bench.ts")).bench(pool, options);
    } finally {
      pool.close();
    }
  },
});

/** An upper bound on the games to play, known before any agent is looked at. */
function mostGames({ agent, agents, versus, game, games = Infinity }: BenchValues): number {
  if (agents.length > 0) return Infinity;
  const { length } = agent.length > 0 ? agent.join().split(",") : DEFAULTS.agents;
  return sizeOf(length, game === undefined ? games : 2, versus);
}
