import type { Size } from "../layout/picture.ts";
import { atOnce, CLEAR_SCREEN, moveTo, RESET } from "./ansi.ts";

/** Marks the second column of a wide character. */
const COVERED = "";

/** What every cell of the screen shows. */
export class Grid {
  readonly glyphs: string[];
  /** For each cell, the codes that select its style. */
  readonly styles: string[];

  constructor(readonly size: Size) {
    this.glyphs = new Array(size.columns * size.rows).fill(" ");
    this.styles = new Array(size.columns * size.rows).fill("");
  }

  /** Sets one character, one or two columns wide. What lies off the screen is left out. */
  put(x: number, y: number, glyph: string, style: string, width = 1): void {
    const { columns, rows } = this.size;
    if (x < 0 || y < 0 || x + width > columns || y >= rows) return;
    const at = y * columns + x;
    // Overwriting half of a wide character erases its other half.
    if (this.glyphs[at] === COVERED) this.glyphs[at - 1] = " ";
    if (this.glyphs[at + width] === COVERED) this.glyphs[at + width] = " ";
    for (let i = 0; i < width; i++) {
      this.glyphs[at + i] = i === 0 ? glyph : COVERED;
      this.styles[at + i] = style;
    }
  }
}

/** The output that turns one grid into another. Without `before`, it redraws the whole screen. */
export function difference(before: Grid | undefined, after: Grid): string {
  const { columns } = after.size;
  let output = before ? "" : CLEAR_SCREEN;
  let cursor = -1;
  // Style by style, since choosing a colour takes several times the bytes of a cursor move.
  for (const [style, cells] of changesByStyle(before ?? new Grid(after.size), after)) {
    output += style;
    for (const at of cells) {
      const [x, glyph] = [at % columns, after.glyphs[at]];
      output += at === cursor && x > 0 ? glyph : moveTo(x, (at - x) / columns) + glyph;
      cursor = hasCertainWidth(glyph) ? at + 1 : -1;
    }
    output += style && RESET;
  }
  return output && atOnce(output);
}

function changesByStyle(before: Grid, { glyphs, styles }: Grid): Map<string, number[]> {
  const changes = new Map<string, number[]>();
  for (let at = 0; at < glyphs.length; at++) {
    const isSame = glyphs[at] === before.glyphs[at] && styles[at] === before.styles[at];
    if (isSame || glyphs[at] === COVERED) continue;
    if (changes.get(styles[at])?.push(at) === undefined) changes.set(styles[at], [at]);
  }
  return changes;
}

/** Terminals disagree on other characters' widths, so the cursor is moved explicitly after them. */
function hasCertainWidth(glyph: string): boolean {
  return glyph.length === 1 && (glyph < "\u0300" || glyph >= "\u2500" && glyph < "\u25a0");
}
