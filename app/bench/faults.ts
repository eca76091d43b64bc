import { printable } from "../../engine/errors.ts";
import { duration } from "../../render/report/numbers.ts";
import { allowedMsPerMove } from "./budget.ts";
import { HOPELESS_AFTER } from "./dropping_out.ts";
import type { BenchPlan } from "./plan.ts";
import { type GameResult, seatsOf } from "./result_table.ts";

/**
 * The failures that are shown in all, since more would flood the screen. Every agent gets at least
 * one.
 */
const FAILURES_SHOWN = 40;

/** Says on standard error what goes wrong with the agents, as it happens. */
export class FaultLog {
  readonly #failures: number[];
  readonly #log: (line: string) => void;

  constructor(private readonly plan: BenchPlan, log: (line: string) => void) {
    this.#failures = plan.agents.map(() => 0);
    this.#log = (line) => log(printable(`stackwell: ${line}`));
  }

  /** Takes each result as it comes. */
  played(result: GameResult): void {
    const { agents } = this.plan;
    const most = Math.ceil(FAILURES_SHOWN / Math.max(agents.length, 2));
    const seats = seatsOf(result);
    for (const { agent, end, error } of seats) {
      if (end !== "failed") continue;
      const [{ name }, failures] = [agents[agent], ++this.#failures[agent]];
      const game = `game ${result.game}${this.#against(agent, seats.map((seat) => seat.agent))}`;
      if (failures <= most) this.#log(`${name} failed in ${game}, ${error}`);
      else if (failures === most + 1) {
        this.#log(`${name} goes on failing; --out and --csv hold every cause`);
      }
    }
  }

  hopeless(agent: number, seats: readonly number[]): void {
    const games = `its first ${HOPELESS_AFTER} games${this.#against(agent, seats)}`;
    const seat = seats.length > 1 ? ` in seat ${seats.indexOf(agent)}` : "";
    this.#log(`${this.plan.agents[agent].name} is stopping early: it failed ${games}${seat}`);
  }

  outOfTime(agent: number): void {
    this.#log(`${this.plan.agents[agent].name} is stopping early: it ${budgetCause(this.plan)}`);
  }

  #against(agent: number, seats: readonly number[]): string {
    const other = seats.find((seated) => seated !== agent);
    return other === undefined ? "" : ` against ${this.plan.agents[other].name}`;
  }
}

/** Why a slow agent has dropped out. */
export function budgetCause(plan: BenchPlan): string {
  if (plan.budget === undefined) return "went over its budget";
  const allowed = duration(allowedMsPerMove(plan) / 1000);
  return `went over its budget of ${duration(plan.budget)}, which allows ${allowed} a move`;
}
