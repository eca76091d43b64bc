import { stringify } from "csv-stringify/sync";
import { printable } from "../../engine/errors.ts";
import { widthOf } from "../../engine/rules/rules.ts";
import type { AgentSummary, Duellist, Summary } from "../../render/report/summary.ts";
import { type BenchPlan, modeName } from "./plan.ts";
import { seatsOf } from "./result_table.ts";
import type { Results } from "./results.ts";

/** The same for every run, so that the files of a sweep can be joined. */
const HEADER = "agent,game,end,lines,score,pieces,singles,doubles,triples,tetrises,ms,error," +
  "seed,rules,height,level,mode,frames,attack,opponent,seat,width";
const GRADES_HEADER = "agent,rank,status,games,failed,measure,mean,low,high,lines,score," +
  "finished,ms_per_move,cause";
const ROWS_A_PART = 1000;

/** A spreadsheet may split cells at `;`, and runs one that starts like a formula, even after spaces. */
const OPTIONS = {
  quoted_match: ";",
  escape_formulas: true,
  cast: { string: (text: string): string => printable(text).trimStart() },
};

/** A CSV file with one row a game and agent, in parts, since it may be too large to hold. */
export function* csvParts(plan: BenchPlan, { tables }: Results): Generator<string> {
  const { agents, seed, rules, level, versus } = plan;
  const setting = [seed, rules.name, rules.height, level, modeName(plan)];
  const width = widthOf(rules);
  const rows: unknown[][] = [HEADER.split(",")];
  for (const table of tables) {
    const names = table.seats.map((agent) => agents[agent].name);
    for (const result of table) {
      seatsOf(result).forEach(({ end, lines, score, pieces, clears, ms, ...rest }, seat) => {
        const played = [end, lines, score, pieces, ...clears, ms.toFixed(3), rest.error];
        const duel = versus ? [names[1 - seat], seat] : [null, null];
        const { frames, attack } = rest;
        rows.push([
          names[seat],
          result.game,
          ...played,
          ...setting,
          frames,
          attack,
          ...duel,
          width,
        ]);
      });
      if (rows.length >= ROWS_A_PART) yield stringify(rows.splice(0), OPTIONS);
    }
  }
  yield stringify(rows, OPTIONS);
}

/** A CSV file with one row for each of a run's agents, in the order in which they were entered. */
export function gradesCsv({ agents }: BenchPlan, summary: Summary): string {
  const rows = agents.map(({ name }) => {
    const played = summary.agents.find((agent) => agent.name === name);
    // An agent is in neither list if the run was stopped before its first game ended.
    const { rank, status = "ok", games = 0, failed = 0, cause } = played ??
      summary.absent.find((agent) => agent.name === name) ?? {};
    const figures = played ? figuresOf(played, summary) : {};
    const measure = summary.rankedBy === "time" ? "seconds" : summary.rankedBy;
    return { agent: name, rank, status, games, failed, measure, ...figures, cause };
  });
  // A number that starts with a minus is no formula.
  const number = (value: number) => ({ value: `${+value.toFixed(6)}`, escape_formulas: false });
  const cast = { ...OPTIONS.cast, number };
  return stringify(rows, { ...OPTIONS, cast, header: true, columns: GRADES_HEADER.split(",") });
}

function figuresOf(agent: AgentSummary | Duellist, { rankedBy }: Summary): object {
  const time = { ms_per_move: agent.msPerMove };
  if ("elo" in agent) {
    return { mean: agent.elo, low: agent.eloCi95[0], high: agent.eloCi95[1], ...time };
  }
  const { lines, score, goal } = agent;
  const ranked = rankedBy === "time" ? goal?.time : rankedBy === "lines" ? lines : score;
  const [low, high] = ranked?.ci95 ?? [];
  const means = { lines: lines.mean, score: score.mean, finished: goal?.share };
  return { mean: ranked?.mean, low, high, ...means, ...time };
}
