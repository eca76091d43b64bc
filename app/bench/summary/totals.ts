import { whole, wholeCount } from "../../../render/report/numbers.ts";
import type { FailedGame, Standing } from "../../../render/report/summary.ts";
import { budgetCause } from "../faults.ts";
import { ENDS, type SeatResult } from "../result_table.ts";
import type { BenchRun } from "../results.ts";

const FAILURES_LISTED = 10;

/** Sums up one agent's games, alone or in duels. */
export class Totals {
  games = 0;
  pieces = 0;
  readonly ends = Object.fromEntries(ENDS.map((end) => [end, 0])) as Record<
    SeatResult["end"],
    number
  >;
  readonly clears = [0, 0, 0, 0];
  /** The first few. */
  readonly failures: FailedGame[] = [];
  #ms = 0;
  #attack = 0;
  /** The pieces of the games whose attack is known. */
  #attackingPieces = 0;

  /** @param against The opponent's name, in a duel. */
  add(
    { end, pieces, clears, ms, attack, error }: SeatResult,
    game: number,
    against?: string,
  ): void {
    this.games++;
    this.ends[end]++;
    this.pieces += pieces;
    for (let size = 0; size < 4; size++) this.clears[size] += clears[size];
    if (pieces > 0) this.#ms += ms;
    if (attack !== undefined) {
      this.#attack += attack;
      this.#attackingPieces += pieces;
    }
    if (error !== undefined && this.failures.length < FAILURES_LISTED) {
      this.failures.push({ game, error, ...against !== undefined && { against } });
    }
  }

  get msPerMove(): number | null {
    return this.pieces > 0 ? this.#ms / this.pieces : null;
  }

  /** Attack a piece. */
  get app(): number | null {
    return this.#attackingPieces > 0 ? this.#attack / this.#attackingPieces : null;
  }
}

/** Whether all is well with an agent. It has no rank yet. */
export function standingOf({ plan, results }: BenchRun, agent: number, totals: Totals): Standing {
  const { name, error } = plan.agents[agent];
  const { games, ends: { failed }, failures: [first] } = totals;
  const standing = { name, games, failed, rank: null };
  if (error !== undefined) return { ...standing, status: "unloadable", cause: error };
  const isSlow = results.slow.has(agent);
  if (!isSlow && failed === 0) return { ...standing, status: "ok", cause: null };
  const against = first?.against === undefined ? "" : ` against ${first.against}`;
  const where = first === undefined
    ? ""
    : `, first in game ${first.game}${against}, ${first.error}`;
  const cause = [
    isSlow && budgetCause(plan),
    failed > 0 &&
    `failed ${whole(failed)} of ${wholeCount(games, plan.versus ? "duel" : "game")}${where}`,
  ].filter(Boolean).join(", and ");
  return { ...standing, status: isSlow ? "slow" : "failed", cause };
}

/** An agent that has dropped out, or has finished no game, is not ranked. */
export function isRanked({ games, failed, status }: Standing): boolean {
  return games > failed && status !== "slow";
}
