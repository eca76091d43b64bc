import type { BenchPlan, Shard } from "../plan.ts";
import type { SeatResult } from "../result_table.ts";
import type { ResultEntry } from "../results.ts";

/** The version of result files. `migrate.ts` reads earlier ones. */
export const FORMAT = 2;

/** A result file's first line. */
export interface Header {
  readonly plan: BenchPlan;
  readonly shard: Shard;
}

/** How each kind of line starts. The reader recognises a half-written line by this. */
export const LINE_STARTS = { header: `{"format":`, game: `{"agent":` };

/** The first line of a result file, with its line end. */
export function headerLine({ plan, shard }: Header): string {
  return `${JSON.stringify({ format: FORMAT, plan, shard })}\n`;
}

/** One of the later lines, with its line end. */
export function entryLine(entry: ResultEntry): string {
  if (entry.end === "slow") return `${JSON.stringify({ agent: entry.agent, end: entry.end })}\n`;
  const opponent = entry.opponent && fieldsOf(entry.opponent);
  return `${JSON.stringify(fieldsOf(entry, entry.game, opponent))}\n`;
}

function fieldsOf(seat: SeatResult, game?: number, opponent?: object): object {
  const { agent, end, lines, score, pieces, clears, error, attack, frames } = seat;
  const ms = Math.round(seat.ms * 1000) / 1000;
  return { agent, game, end, lines, score, pieces, clears, ms, error, attack, frames, opponent };
}
