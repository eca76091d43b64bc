import { sum } from "../../engine/sum.ts";
import type { Size } from "../layout/picture.ts";
import { BARS } from "./histogram.ts";
import { measured } from "./numbers.ts";

/**
 * A learning curve as lines of text, from zero up to its best column. It is laid out for `total`
 * generations, of which `scores` may hold only the first; too many are averaged by the column.
 */
export function curveLines(scores: readonly number[], total: number, size: Size): string[] {
  const margin = "9,999,999".length;
  const each = Math.ceil(total / Math.max(size.columns - margin - " ┤ ".length, 1));
  const bars = Array.from({ length: Math.ceil(scores.length / each) }, (_, column) => {
    const part = scores.slice(column * each, (column + 1) * each);
    return sum(part) / part.length;
  });
  const top = Math.max(...bars, 0);
  const rows = Array.from({ length: size.rows }, (_, fromTop) => {
    const under = size.rows - 1 - fromTop;
    const marks = bars.map((bar) => {
      const eighths = Math.round((bar / (top || 1) * size.rows - under) * 8);
      return BARS[Math.min(Math.max(eighths, 0), 8)];
    });
    const axis = fromTop === 0 ? `${measured(top).padStart(margin)} ┤` : `${" ".repeat(margin)} │`;
    return (axis + marks.join("")).trimEnd();
  });
  return [...rows, `${"0".padStart(margin)} └${"─".repeat(Math.ceil(total / each))}`];
}
