import type { ReportColumn, ReportTable, ShownEstimate } from "./columns.ts";
import { element } from "./markup.ts";

/** Where an axis puts values, in per cent of its length. */
interface Axis {
  readonly ticks: readonly number[];
  at(value: number): string;
}

/** If the best mean is this many times the median one, only a logarithmic axis shows the others. */
const WIDE_RANGE = 20;
const MOST_STEPS = 5;

/** A table for the page. A column with estimates is followed by a plot of them. */
export function tableHtml(table: ReportTable): string {
  const columns = table.filter((column) => column.kind !== "spark").flatMap(cellsOf);
  const rows = columns[0].map((_, row) =>
    `<tr>${columns.map((cells) => cells[row]).join("")}</tr>`
  );
  const kind = table.some(({ shares }) => shares) ? "table cross" : "table";
  return `<div class="${kind}"><table>${rows.join("\n")}</table></div>`;
}

/** One or two columns of the page, each with its head first. */
function cellsOf({ title, cells, kind, estimates, shares }: ReportColumn): string[][] {
  const own = cells.map((cell, row) => {
    const share = shares?.[row];
    if (share === undefined) return element("td", cell, kind);
    return `<td class="share" style="--share:${share.toFixed(2)}">${cell}</td>`;
  });
  const column = [element("th", title, kind), ...own];
  const known = estimates?.filter((estimate) => estimate !== undefined) ?? [];
  if (known.length === 0) return [column];
  const axis = axisFor(known);
  const labels = axis.ticks.map((tick) =>
    `<text x="${axis.at(tick)}" y="75%">${short(tick)}</text>`
  );
  const plots = cells.map((_, row) => plotCell(axis, estimates?.[row]));
  return [column, [`<th class="plot"><svg>${labels.join("")}</svg></th>`, ...plots]];
}

function plotCell({ ticks, at }: Axis, estimate: ShownEstimate | undefined): string {
  const marks = ticks.map((tick) =>
    `<line class="tick" x1="${at(tick)}" x2="${at(tick)}" y2="100%"/>`
  );
  if (estimate !== undefined) {
    const { mean, ci95: [low, high] } = estimate;
    marks.push(`<line x1="${at(low)}" x2="${at(high)}" y1="50%" y2="50%"/>`);
    marks.push(`<circle cx="${at(mean)}" cy="50%" r="4"/>`);
  }
  return `<td class="plot"><svg aria-hidden="true">${marks.join("")}</svg></td>`;
}

/** An axis with round ticks that holds all the intervals. */
function axisFor(estimates: readonly ShownEstimate[]): Axis {
  const means = estimates.map(({ mean }) => mean).sort((a, b) => b - a);
  const least = Math.min(...estimates.map(({ ci95 }) => ci95[0]));
  const most = Math.max(...estimates.map(({ ci95 }) => ci95[1]));
  const isLog = least >= 0 && means[0] > WIDE_RANGE * Math.max(means[means.length >> 1], 1);
  const scale = (value: number): number => isLog ? Math.log10(Math.max(value, 1)) : value;
  const rough = (scale(most) - scale(least) || 1) / MOST_STEPS;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = isLog ? Math.ceil(rough) : [1, 2, 5, 10].find((n) => n * unit >= rough)! * unit;
  const first = Math.floor(scale(least) / step);
  const steps = Math.max(Math.ceil(scale(most) / step) - first, 1);
  const marks = Array.from({ length: steps + 1 }, (_, tick) => (first + tick) * step);
  return {
    ticks: isLog ? marks.map((power) => 10 ** power) : marks,
    at: (value) => `${(100 * (scale(value) / step - first) / steps).toFixed(1)}%`,
  };
}

function short(tick: number): string {
  const [size, letter] = tick >= 1e6 ? [1e6, "M"] : tick >= 1e4 ? [1e3, "k"] : [1, ""];
  return `${Number((tick / size).toPrecision(6))}${letter}`;
}
