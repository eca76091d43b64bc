import plotLibrary from "uplot/dist/uPlot.iife.min.js" with { type: "text" };
import plotStyle from "uplot/dist/uPlot.min.css" with { type: "text" };
import drawScript from "./draw.js" with { type: "text" };
import { tableHtml } from "./html_table.ts";
import { element, escape } from "./markup.ts";
import { cautionsOf, conditionsOf, footerOf, troublesOf, worstGamesOf } from "./notes.ts";
import { wholeCount } from "./numbers.ts";
import pageStyle from "./page.css" with { type: "text" };
import { histogramPlots, type ReportPlot, survivalPlots } from "./plots.ts";
import { inOrder, type Summary } from "./summary.ts";
import { tablesOf } from "./tables.ts";

/** With more agents, the title counts them, and all but the leaderboard is folded away. */
const MOST_UNFOLDED = 10;
const MOST_NAMED = 4;

/** A run's report as one page that needs no other file and no network. */
export function summaryHtml(unordered: Summary): string {
  const summary = inOrder(unordered);
  const names = [...summary.agents, ...summary.absent].map(({ name }) => name);
  const who = names.length > MOST_NAMED ? wholeCount(names.length, "agent") : names.join(", ");
  return pageHtml(`Stackwell: ${who}`, [
    ...conditionsOf(summary).map((line) => element("div", line)),
    command(summary.command),
    ...cautionsOf(summary).map((text) => element("p", text, "caution")),
    ...sectionsOf(summary),
    element("footer", footerOf(summary)),
  ]);
}

/** A whole page with these parts, and with what it needs to draw their plots. */
export function pageHtml(title: string, parts: readonly string[]): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
${element("title", title)}
<style>${plotStyle}\n${pageStyle}</style>
${element("h1", title)}
${parts.join("\n")}
<script>${plotLibrary}</script>
<script>${drawScript}</script>
</html>
`;
}

/** Parts under a heading, or nothing if there are none. */
export function section(title: string, parts: readonly string[], folded = false): string {
  if (parts.length === 0) return "";
  const [heading, body] = [element("h2", title), parts.join("\n")];
  return folded ? `<details><summary>${heading}</summary>${body}</details>` : heading + body;
}

function sectionsOf(summary: Summary): string[] {
  const isLarge = summary.agents.length > MOST_UNFOLDED;
  const { board, details } = tablesOf(summary);
  const worst = worstGamesOf(summary).map((game) =>
    element("p", game.title) + command(game.command)
  );
  const ranking = board ? [tableHtml(board), element("p", RANKS_NOTE, "note")] : [];
  const troubles = section("Problems", [
    ...troublesOf(summary).map((text) => element("p", text, "caution")),
    ...isLarge ? [] : laterFailures(summary),
  ]);
  if (summary.rankedBy === "elo") {
    const shown = summary.duels.slice(0, 1).flatMap((pair) => [
      element("p", DUEL_NOTE),
      command(pair.command),
    ]);
    return [
      section("Ratings", ranking),
      troubles,
      section("Cross-table", details.map(tableHtml)),
      section("Any duel", shown),
      section("Shortest losses", worst, isLarge),
    ];
  }
  const histograms = histogramPlots(summary).map(plotHtml).join("\n");
  const curves = summary.agents.length > 0 ? survivalPlots(summary).map(plotHtml) : [];
  return [
    section("Leaderboard", ranking),
    troubles,
    section("Figures", details.map(tableHtml), isLarge),
    section(summary.rankedBy === "time" ? "Times" : "Survival", curves),
    section(
      "Distributions",
      histograms ? [`<div class="histograms">${histograms}</div>`] : [],
      isLarge,
    ),
    section("Worst games", worst, isLarge),
  ];
}

const RANKS_NOTE = "The bars are 95% intervals. Agents share a rank (=) where the games do not " +
  "show that they are behind the best of that rank.";
const DUEL_NOTE = "Name any two agents, and a game counted from 0. " +
  "With the agents swapped, it shows the duel in which they had each other's pieces.";

/** Each cause once. An agent that cannot play at all has the same one in every game. */
export function laterFailures({ agents }: Summary): string[] {
  return agents.flatMap(({ name, failures }) => {
    const [, ...later] = Map.groupBy(failures, ({ error }) => error).values();
    return later.map(([{ game, against, error }]) => {
      const which = against === undefined ? `game ${game}` : `game ${game} against ${against}`;
      return element("p", `${name} also failed in ${which}, ${error}`, "note");
    });
  });
}

/** A plot, for the page's script to draw. */
export function plotHtml(plot: ReportPlot): string {
  return `<figure data-plot="${escape(JSON.stringify(plot))}"></figure>`;
}

function command(text: string): string {
  return `<pre>${element("code", text)}</pre>`;
}
