import type { ReportTable } from "./columns.ts";
import { laterFailures, pageHtml, plotHtml, section } from "./html.ts";
import { tableHtml } from "./html_table.ts";
import { element } from "./markup.ts";
import { cautionsOf, playedOf, rulesLine, troublesOf } from "./notes.ts";
import { wholeCount } from "./numbers.ts";
import { survivalPlots } from "./plots.ts";
import { inOrder, type Standing, type Summary } from "./summary.ts";
import { tablesOf } from "./tables.ts";

const BOARD_NOTE = "The bars are 95% intervals. The ranks count every agent of the run, " +
  "but the other entrants are not shown.";

/**
 * The page that one entrant of a class gets back: its results, beside those of the agents that are
 * not of the class. It has no classmate's name or figures. Nor has it the seed, or any command that
 * holds it, since the entrant may hand in again and play the same games.
 */
export function entrantHtml(whole: Summary, name: string, entrants: ReadonlySet<string>): string {
  const isShown = (other: string): boolean => other === name || !entrants.has(other);
  const ordered = withoutOpponents(inOrder(whole), isShown);
  const [shown, own] = [only(ordered, isShown), only(ordered, (other) => other === name)];
  const { board, details } = tablesOf(shown);
  const curves = shown.rankedBy !== "elo" && own.agents.length > 0 ? survivalPlots(shown) : [];
  return pageHtml(`Stackwell: ${name}`, [
    element("p", rankLine(whole.agents, name), "verdict"),
    element("div", playedOf(whole)),
    element("div", rulesLine(whole)),
    ...cautionsOf(own).map((text) => element("p", text, "caution")),
    section("Problems", [
      ...troublesOf(own).map((text) => element("p", text, "caution")),
      ...laterFailures(own),
    ]),
    section("Result", [
      tableHtml(withRanksOf(tablesOf(ordered).board!, board!, ordered, isShown)),
      element("p", BOARD_NOTE, "note"),
    ]),
    section("Figures", own.agents.length > 0 ? details.map(tableHtml) : []),
    section(whole.rankedBy === "time" ? "Times" : "Survival", curves.map(plotHtml)),
  ]);
}

function rankLine(agents: readonly Standing[], name: string): string {
  const rank = agents.find((agent) => agent.name === name)?.rank ?? null;
  if (rank === null) return "Not ranked";
  const ranked = agents.filter((agent) => agent.rank !== null);
  const others = ranked.filter((agent) => agent.rank === rank).length - 1;
  const shared = others > 0 ? `, shared with ${wholeCount(others, "other")}` : "";
  return `Rank ${rank} of ${ranked.length}${shared}`;
}

/** The summary, in which a failed duel names its opponent only if that is shown. */
function withoutOpponents(summary: Summary, isShown: (name: string) => boolean): Summary {
  if (summary.rankedBy !== "elo") return summary;
  const hidden = (name?: string): string | undefined =>
    name === undefined || isShown(name) ? name : "another entrant";
  const agents = summary.agents.map((agent) => {
    const first = agent.failures[0]?.against;
    return {
      ...agent,
      cause: agent.cause?.replace(` against ${first},`, () => ` against ${hidden(first)},`) ?? null,
      failures: agent.failures.map((failure) => ({ ...failure, against: hidden(failure.against) })),
    };
  });
  return { ...summary, agents };
}

/** The summary with only these agents, and the pairs among them. */
function only(summary: Summary, keeps: (name: string) => boolean): Summary {
  const isKept = ({ name }: Standing): boolean => keeps(name);
  const areKept = ({ a, b }: { a: string; b: string }): boolean => keeps(a) && keeps(b);
  const rest = {
    absent: summary.absent.filter(isKept),
    unfinished: summary.unfinished.filter(({ agent }) => keeps(agent)),
  };
  if (summary.rankedBy === "elo") {
    const [agents, duels] = [summary.agents.filter(isKept), summary.duels.filter(areKept)];
    return { ...summary, ...rest, agents, duels };
  }
  const [agents, comparisons] = [
    summary.agents.filter(isKept),
    summary.comparisons.filter(areKept),
  ];
  return { ...summary, ...rest, agents, comparisons };
}

/** A rank may be shared with an agent that is not shown, so ranks come from the whole board. */
function withRanksOf(
  [ranks]: ReportTable,
  [, ...columns]: ReportTable,
  { agents, absent }: Summary,
  isShown: (name: string) => boolean,
): ReportTable {
  const all = [...agents, ...absent];
  return [{ ...ranks, cells: ranks.cells.filter((_, row) => isShown(all[row].name)) }, ...columns];
}
