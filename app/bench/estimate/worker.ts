import { type SplitGame, splitGame, STEP } from "../../../agents/splitting.ts";
import { gameStart } from "../../../agents/turn.ts";
import { Random } from "../../../engine/random.ts";
import { servePool } from "../../jobs/pool/serve.ts";
import { loadAgent, type LoadedAgent } from "../../plugins/load.ts";
import type { GameBatch } from "../worker/play_job.ts";

/** Keeps a split game's numbers apart from those of whole games and of training. */
const SPLITTING_STREAM = 7;

/** The split games of a run. A job is its game × the number of agents + its agent. */
export type SplitBatch = Pick<GameBatch, "plan" | "specs" | "load">;

servePool<SplitBatch, SplitGame, number>(({ plan: { rules, seed, limits }, specs, load }) => {
  const players: LoadedAgent[] = [];
  return {
    async run(job, { report }): Promise<SplitGame> {
      const [agent, game] = [job % specs.length, Math.floor(job / specs.length)];
      const player = players[agent] ??= await loadAgent(specs[agent]!, load);
      await player.start?.(gameStart({ rules, seed, game }, limits));
      const random = new Random(seed, game, SPLITTING_STREAM);
      const { steps, halves } = splitGame(rules, random, report);
      for (const step of steps) {
        // Only an agent with a user's features answers later, and waiting would slow the others.
        const played = player.playBulk!(step, STEP, Infinity);
        if (played instanceof Promise) await played;
      }
      return halves;
    },
    async close(): Promise<void> {
      for (const player of Object.values(players)) await player.close();
    },
  };
});
