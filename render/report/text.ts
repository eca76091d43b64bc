import { printable } from "../../engine/errors.ts";
import { graphemesOf, textWidth, wrap } from "../layout/text.ts";
import type { ReportColumn, ReportTable } from "./columns.ts";
import { cautionsOf, conditionsOf, footerOf, troublesOf, worstGamesOf } from "./notes.ts";
import { inOrder, type Summary } from "./summary.ts";
import { tablesOf } from "./tables.ts";

/** The columns that a report for a terminal fits in. */
export const REPORT_WIDTH = 80;
const GAP = "  ";
/** Longer names are cut before a column is given up for them. */
const ROOMY_NAME = 20;
/** With more agents, the leaderboard alone is shown. */
const MOST_IN_DETAIL = 10;

/** A run's report for a terminal. It fits 80 columns, unless one word of a command does not. */
export function summaryText(unordered: Summary): string {
  const summary = inOrder(unordered);
  const inDetail = summary.agents.length <= MOST_IN_DETAIL;
  const { board, details } = tablesOf(summary);
  const tables = [...board ? [board] : [], ...inDetail ? details : []];
  const notes = [
    ...cautionsOf(summary),
    ...troublesOf(summary),
    ...inDetail ? [] : ["--report and --json have more on each agent."],
  ];
  const blocks = [
    conditionsOf(summary).flatMap((line) => wrap(line, REPORT_WIDTH)),
    ...tables.flatMap(tablesThatFit).map(tableLines),
    inDetail ? worstGameLines(summary) : [],
    notes.flatMap((line) => wrap(line, REPORT_WIDTH)),
    [footerOf(summary)],
  ];
  return blocks.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")).join("\n\n");
}

function worstGameLines(summary: Summary): string[] {
  const games = worstGamesOf(summary);
  if (games.length === 0) return [];
  if (summary.rankedBy !== "elo") {
    const commands = new Set(games.map(({ command }) => command));
    return [
      "To watch each agent's worst game:",
      ...[...commands].flatMap((command) => commandLines(command)),
    ];
  }
  // A duel's command does not say which of its agents lost.
  const lines = games.flatMap(({ title, command }) => [
    ...wrap(printable(title), REPORT_WIDTH - 2).map((line) => `# ${line}`),
    ...commandLines(command),
  ]);
  return ["To watch each agent's shortest loss:", ...lines];
}

/**
 * Breaks a command before an option, in such a way that a shell still reads it as one. No shell of
 * Windows would, so there it stays whole.
 */
export function commandLines(command: string, os = Deno.build.os): string[] {
  if (os === "windows") return [printable(command)];
  const words = printable(command).match(/(?:\\'|'[^']*'|\S)+/g) ?? [];
  const parts = words.map((word) => word.startsWith("--") ? `\n${word}` : ` ${word}`).join("");
  const [start, ...options] = parts.trim().split("\n");
  const lines = [start];
  for (const option of options) {
    const line = lines.pop();
    if (textWidth(`${line} ${option} \\`) <= REPORT_WIDTH) lines.push(`${line} ${option}`);
    else lines.push(`${line} \\`, `  ${option}`);
  }
  return lines;
}

/** A table's rows, with the names cut to fit. */
export function tableLines(columns: ReportTable): string[] {
  const nameWidth = widestNameThatFits(columns);
  const padded = columns.map((column) => {
    const width = columnWidth(column, nameWidth);
    return [column.title, ...column.cells].map((cell) => pad(cell, width, column.kind));
  });
  return padded[0].map((_, row) => padded.map((cells) => cells[row]).join(GAP).trimEnd());
}

function tablesThatFit(table: ReportTable): ReportTable[] {
  const kept = columnsThatFit(table);
  const moved = table.filter((column) => column.movable && !kept.includes(column));
  return moved.length > 0 ? [kept, [table[0], ...moved]] : [kept];
}

function columnsThatFit(table: ReportTable): ReportTable {
  const leastWanted = Math.max(...table.map((column) => column.optional));
  if (leastWanted === 0 || tableWidth(table, ROOMY_NAME) <= REPORT_WIDTH) return table;
  return columnsThatFit(table.filter((column) => column.optional < leastWanted));
}

function widestNameThatFits(table: ReportTable): number {
  let width = REPORT_WIDTH;
  while (width > 1 && tableWidth(table, width) > REPORT_WIDTH) width--;
  return width;
}

function tableWidth(table: ReportTable, nameWidth: number): number {
  const cells = table.reduce((sum, column) => sum + columnWidth(column, nameWidth), 0);
  return cells + GAP.length * (table.length - 1);
}

function columnWidth({ title, cells, kind }: ReportColumn, nameWidth: number): number {
  if (kind !== "name") return Math.max(title.length, ...cells.map((cell) => cell.length));
  return Math.min(nameWidth, Math.max(title.length, ...cells.map((c) => textWidth(printable(c)))));
}

function pad(cell: string, width: number, kind: ReportColumn["kind"]): string {
  if (kind !== "name") return kind === "figure" ? cell.padStart(width) : cell.padEnd(width);
  const name = shorten(printable(cell), width);
  return name + " ".repeat(width - textWidth(name));
}

/** Cuts from the middle, since long names often differ only at their ends. */
function shorten(text: string, width: number): string {
  const characters = graphemesOf(text);
  let short = text;
  for (let kept = Math.min(characters.length, width) - 1; textWidth(short) > width; kept--) {
    const head = Math.ceil(kept / 2);
    short = characters.toSpliced(head, characters.length - kept, "…").join("");
  }
  return short;
}
