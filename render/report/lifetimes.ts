import { printable } from "../../engine/errors.ts";
import { wrap } from "../layout/text.ts";
import { columnsOver, NONE, span } from "./columns.ts";
import { rulesLine } from "./notes.ts";
import { duration, measured, wholeCount } from "./numbers.ts";
import type { Interval, Summary } from "./summary.ts";
import { REPORT_WIDTH, tableLines } from "./text.ts";

/** Why an estimate has no interval. */
const DOUBTS = {
  noDeath: "No copy died, so there is no estimate",
  fewGames: "The deaths come from too few games for an interval; give more --games",
  unsteady: "The risk was still changing as the games ended, so the estimate may be far off; " +
    "play whole games",
};

/** An estimate of the mean lines in an agent's whole games. */
export interface Lifetime {
  readonly linesPerDeath: number | null;
  /** Null where there is a `doubt`. */
  readonly linesPerDeathCi95: Interval | null;
  readonly doubt: keyof typeof DOUBTS | null;
}

type Shared = "seed" | "games" | "rules" | "limits" | "effort" | "command" | "seconds" | "complete";

/** The report of `bench --estimate`, as `--json` prints it. */
export interface Lifetimes extends Pick<Summary, Shared> {
  readonly format: 1;
  readonly estimate: true;
  readonly agents: readonly (Lifetime & { readonly name: string; readonly games: number })[];
}

/** That report for a terminal. */
export function lifetimesText(report: Lifetimes): string {
  const { agents, games, seed, seconds, complete } = report;
  const column = columnsOver(agents);
  const table = tableLines([
    column("Agent", ({ name }) => name, "name"),
    column("lines per death", ({ linesPerDeath: n }) => n === null ? NONE : measured(n), "figure"),
    column("95% interval", ({ linesPerDeathCi95: ci95 }) => ci95 ? span(ci95) : NONE, "figure"),
    ...complete ? [] : [column("games", (agent) => measured(agent.games), "figure")],
  ]);
  const heading = [
    `Estimated from ${wholeCount(games, "split game")} for each agent, seed ${seed}`,
    rulesLine(report),
  ];
  const notes = [
    ...complete ? [] : ["The run is incomplete: these figures are of the games so far."],
    ...agents.flatMap(({ name, doubt }) => doubt ? [`${name}: ${DOUBTS[doubt]}.`] : []),
    `These are estimates, not means of whole games. They took ${duration(seconds)}.`,
  ];
  const wrapped = (lines: string[]): string[] =>
    lines.flatMap((line) => wrap(printable(line), REPORT_WIDTH));
  return [wrapped(heading), table, wrapped(notes)].map((lines) => lines.join("\n")).join("\n\n");
}
