import { servePool } from "../jobs/pool/serve.ts";
import { childOptionsOf } from "../plugins/options.ts";
import { mayBatch } from "./schedule.ts";
import { Lanes } from "./worker/lanes.ts";
import { MoveFile } from "./worker/moves.ts";
import { type GameBatch, type GameReport, playJob } from "./worker/play_job.ts";
import type { OpenGame } from "./results.ts";
import { Roster } from "./worker/roster.ts";
import { seriesOf } from "./series.ts";

servePool<GameBatch, GameReport, OpenGame>((batch) => {
  const roster = new Roster(batch.plan, batch.specs, batch.load);
  const moves = batch.moves === undefined ? undefined : new MoveFile(batch.moves);
  const lanes = batch.specs.some(mayBatch)
    ? new Lanes(childOptionsOf(batch.load).moveTimeoutMs, batch.share)
    : undefined;
  const series = seriesOf(batch.plan);
  const worker = { batch, series, roster, moves, lanes, running: new WeakSet() };
  return {
    run: (job, context) => playJob(worker, job, context),
    room: lanes && (() => lanes.room()),
    close(): Promise<void> {
      moves?.[Symbol.dispose]();
      return roster.close();
    },
  };
});
