import type { Choice, Column, ListScene, Row } from "../scene.ts";
import { heading, hintLines, NOTHING, paragraph } from "./blocks.ts";
import type { Hinted } from "./hints.ts";
import { logo, LOGO_SIZE, NAME } from "./logo.ts";
import {
  type Block,
  centred,
  clipped,
  type Item,
  shifted,
  type Size,
  stacked,
  textAt,
  type Tone,
  type Viewport,
} from "./picture.ts";
import { PLOT_ROWS, plotBlock } from "./plot.ts";
import { type Spot, spotAt } from "./targets.ts";
import { cut, textWidth } from "./text.ts";

/** The least room that a list can be used in. */
export const LIST_NEEDS: Size = { columns: 22, rows: 6 };

const USUAL_WIDTH = 56;
const HINTS_WIDTH = 80;
/** Room on each side of a row, for the signs of the selected and the marked one. */
const MARGIN = 2;
const COLUMN_GAP = 2;
/** A column is cut to make room only if at least this much of it remains. */
const LEAST_COLUMN = 8;
/** So many of a table's columns are cut, and not dropped, in a window too narrow for them. */
const MAIN_COLUMNS = 3;
/** The height of a list with tabs, whatever each holds, so that turning them moves nothing. */
const TABBED_ROWS = 28;
/** Kept for the status, so that the list stays put while it changes from row to row. */
const STATUS_ROWS = 2;
/** The status, a line of hints, and the gaps around the rows. */
const FRAME_ROWS = STATUS_ROWS + 3;
const ROWS_BEFORE_PLOT = 10;

/** Lays a menu or a table out in the middle of the page. */
export function listItems(scene: Hinted<ListScene>, page: Viewport): Item[] {
  const natural = naturalWidths(scene);
  const width = Math.min(Math.max(USUAL_WIDTH, spanOf(natural) + 2 * MARGIN), page.columns);
  const gap = page.rows >= 16 ? 1 : 0;
  const share = Math.floor(page.rows / 5);
  const text = stacked((scene.text ?? []).map((words) => paragraph(words, width)));
  const top = stacked([
    hasLogo(scene, page) ? logo(width) : clipped(heading(scene.title, width), 1),
    clipped(text, Math.max(share, page.rows - scene.rows.length - 10)),
  ], gap);
  const status = paragraph(scene.status, width, "muted");
  // The hints may be wider than the list, so that they keep to one line and the rows stay put.
  const overhang = Math.max(Math.floor((Math.min(HINTS_WIDTH, page.columns) - width) / 2), 0);
  const hints = hintLines(scene.hints, width + 2 * overhang, page.ascii);
  // A blank row parts the status from the hints, unless the list needs it.
  const hasAir = top.height + scene.rows.length + 1 + FRAME_ROWS < page.rows && !scene.plot;
  const statusRows = STATUS_ROWS + (hasAir ? 1 : 0);
  const bottom = stacked([
    clipped({ ...status, height: Math.max(status.height, statusRows) }, share),
    clipped(
      { height: Math.max(hints.height, 1), items: shifted(hints.items, -overhang, 0) },
      share,
    ),
  ]);
  const room = page.rows - top.height - bottom.height - 2 * gap;
  // The plot gets the rows that the list leaves free, and may take more, as long as the list stays
  // usable.
  const spare = room - Math.min(scene.rows.length, ROWS_BEFORE_PLOT) - 2 - gap;
  const morePlot = scene.plot?.isMain ? Math.floor(Math.max(page.rows - TABBED_ROWS, 0) / 2) : 0;
  const plot = plotBlock(scene.plot, width, Math.min(spare, PLOT_ROWS + morePlot));
  const height = room - (plot.height && plot.height + gap);
  const rows = table(scene, fitted(natural, width, scene.columns), {
    ...page,
    columns: width,
    rows: height,
  });
  const upper = stacked([top, plot, rows], gap);
  const least = scene.tabs ? Math.min(page.rows, TABBED_ROWS + morePlot) - bottom.height - gap : 0;
  const all = stacked([{ ...upper, height: Math.max(upper.height, least) }, bottom], gap);
  return shifted(all.items, centred(width, page.columns), centred(all.height, page.rows));
}

function hasLogo(scene: ListScene, page: Viewport): boolean {
  const { title } = scene;
  const needed = LOGO_SIZE.rows + scene.rows.length + FRAME_ROWS;
  return title === NAME && !page.ascii && page.columns >= LOGO_SIZE.columns && page.rows >= needed;
}

/** A row as texts, one for each column. A menu has two: the label, and the value or a detail. */
export function textsOf(row: Row): readonly string[] {
  const arrows = ({ values, index }: Choice, word = ""): string =>
    values.length > 1 ? `< ${word}${values[index]} >` : values[index];
  switch (row.kind) {
    case "cells":
      return row.cells;
    case "choice":
      return [row.choice.label, arrows(row.choice)];
    case "field":
      return [row.label, row.value || "(none)"];
    case "button": {
      const { label, choice, detail = "" } = row;
      return [label, choice ? arrows(choice, `${choice.label.toLowerCase()} `) : detail];
    }
  }
}

function naturalWidths({ columns = [], rows }: ListScene): number[] {
  const lines = [columns.map(({ title }) => title), ...rows.map(textsOf)];
  return Array.from(
    { length: Math.max(...lines.map(({ length }) => length), 1) },
    (_, i) => Math.max(...lines.map((cells) => textWidth(cells[i] ?? ""))),
  );
}

function spanOf(widths: readonly number[]): number {
  return widths.reduce((sum, width) => sum + width + COLUMN_GAP, -COLUMN_GAP);
}

/**
 * The widths of the columns that fit. A table loses its last columns before its first ones are cut,
 * and the first two always stay: a menu's labels and values.
 */
function fitted(natural: readonly number[], width: number, columns?: readonly Column[]): number[] {
  const widths = [...natural];
  const spare = (): number => width - 2 * MARGIN - spanOf(widths);
  const widest = (): number => widths.indexOf(Math.max(...widths));
  if (!columns?.at(-1)?.isProse) {
    while (widths.length > MAIN_COLUMNS && spare() < 0) {
      widths.pop();
    }
  }
  while (widths.length > 2 && spare() < 0 && widths[widest()] + spare() < LEAST_COLUMN) {
    widths.pop();
  }
  // A menu's values start right after its labels, however long they become.
  if (columns === undefined && spare() > 0) widths[widths.length - 1] += spare();
  while (widths.length > 0 && spare() !== 0) widths[widest()] += Math.sign(spare());
  return widths;
}

function table(scene: ListScene, widths: number[], room: Viewport): Block {
  const { columns: width, rows: height } = room;
  const { columns = [], rows, selected } = scene;
  const cells = (texts: readonly string[], y: number, tone: Tone): Item[] =>
    widths.map((room, i) => {
      const text = cut(texts[i] ?? "", room);
      const start = MARGIN + spanOf(widths.slice(0, i)) + COLUMN_GAP;
      return textAt(
        start + (columns[i]?.align === "right" ? room - textWidth(text) : 0),
        y,
        text,
        tone,
      );
    });
  const titles = columns.map(({ title }) => title);
  const header = rows.length > 0 && height > 2 && titles.some((title) => title !== "")
    ? { height: 1, items: cells(titles, 0, "muted") }
    : NOTHING;
  const shown = Math.max(Math.min(rows.length, height - header.height), 0);
  const cursor = selected ?? 0;
  const { firstRow = Infinity } = room;
  const start = firstRow <= cursor && cursor < firstRow + shown
    ? firstRow
    : cursor - Math.floor(shown / 2);
  const first = Math.max(Math.min(start, rows.length - shown), 0);
  const items = rows.slice(first, first + shown).flatMap((row, y): Item[] => {
    const index = first + y;
    const tone = index === selected ? "inverse" : row.mood ?? (row.isMarked ? "strong" : "plain");
    const more = y === 0 && first > 0 || y === shown - 1 && index < rows.length - 1;
    const band: Item[] = [{ type: "band", x: 0, y, width }, textAt(0, y, ">", tone)];
    const texts = cells(textsOf(row), y, tone);
    const whole = spotAt(0, y, width, { row: index, action: row.id });
    return [
      ...index === selected ? band : [],
      ...texts,
      ...row.isMarked || more ? [textAt(width - 1, y, row.isMarked ? "*" : "…", tone)] : [],
      whole,
      ..."choice" in row && row.choice ? arrowSpots(row.choice, texts[1], whole) : [],
    ];
  });
  return stacked([header, { height: shown, items }]);
}

/** Each half of a value such as `< nes >` picks the neighbour that its arrow points to. */
function arrowSpots(
  { values: { length }, index }: Choice,
  cell: Item | undefined,
  row: Spot,
): Spot[] {
  if (cell?.type !== "text") return [];
  const width = textWidth(cell.text) / 2 + COLUMN_GAP;
  return [length - 1, 1].map((step, half) => ({
    ...row,
    x: cell.x - COLUMN_GAP + half * width,
    width,
    target: { ...row.target, value: (index + step) % length },
  }));
}
