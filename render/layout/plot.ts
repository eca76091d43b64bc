import { sum } from "../../engine/sum.ts";
import type { Plot } from "../scene.ts";
import { type Block, type Item, textAt } from "./picture.ts";
import { cut, textWidth } from "./text.ts";

/** The rows of a plot that has room to spare. */
export const PLOT_ROWS = 4;

const WIDEST_COLUMN = { usual: 3, main: 6 };
/** The lowest value still shows, as this share of the height. */
const LEAST_SHARE = 0.06;

/** A plot as columns, with the labels of its top and bottom on the left and its caption below. */
export function plotBlock(plot: Plot | undefined, width: number, height = PLOT_ROWS): Block {
  if (plot === undefined || plot.values.length === 0 || height < 2) return { height: 0, items: [] };
  const { values, range: [low, high], labels = ["", ""], marked = -1, bad = [], caption } = plot;
  const [bottom, top] = labels.map((label) => cut(label, Math.floor(width / 3)));
  const labelWidth = Math.max(textWidth(top), textWidth(bottom));
  const left = labelWidth && labelWidth + 1;
  const count = Math.min(values.length, width - left);
  const pitch = Math.min(
    Math.floor((width - left) / count),
    WIDEST_COLUMN[plot.isMain ? "main" : "usual"],
  );
  const columns = Array.from({ length: count }, (_, i): Item => {
    const [from, to] = [i, i + 1].map((edge) => Math.floor(edge * values.length / count));
    const mean = sum(values.slice(from, to)) / (to - from);
    const share = Math.min(Math.max(high > low ? (mean - low) / (high - low) : 1, LEAST_SHARE), 1);
    const size = { width: Math.max(pitch - 1, 1), height };
    const isMarked = from <= marked && marked < to;
    const isBad = bad.some((index) => from <= index && index < to);
    return { type: "column", x: left + i * pitch, y: 0, ...size, share, isMarked, isBad };
  });
  const texts = [
    textAt(labelWidth - textWidth(top), 0, top, "muted"),
    textAt(labelWidth - textWidth(bottom), height - 1, bottom, "muted"),
    ...caption ? [textAt(left, height, cut(caption, width - left), "muted")] : [],
  ];
  return { height: height + (caption ? 1 : 0), items: [...columns, ...texts] };
}
