import { serve } from "../jobs/pool/serve.ts";
import { MoveFile } from "./worker/moves.ts";
import { type GameBatch, type GameReport, playJob } from "./worker/play_job.ts";
import type { OpenGame } from "./results.ts";
import { Roster } from "./worker/roster.ts";
import { seriesOf } from "./series.ts";

serve<GameBatch, GameReport, OpenGame>((batch) => {
  const roster = new Roster(batch.plan, batch.specs, batch.load);
  const moves = batch.moves === undefined ? undefined : new MoveFile(batch.moves);
  const worker = { batch, series: seriesOf(batch.plan), roster, moves, running: new WeakSet() };
  return {
    run: (job, context) => playJob(worker, job, context),
    close(): Promise<void> {
      moves?.[Symbol.dispose]();
      return roster.close();
    },
  };
});
