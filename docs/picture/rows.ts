import type { IBufferCell, Terminal } from "../../tests/support/pty.ts";

export const CELL = { width: 10, height: 20 };
export const THEME = { ink: "#d5d9e6", ground: "#0b0c12" };

/** Left, top, width and height as shares of a cell, and opacity. */
type Patch = readonly [number, number, number, number, number?];

/** Terminals draw these themselves, to the cell's edges; a font would leave gaps. */
const PATCHES: Readonly<Record<string, Patch>> = {
  ...Object.fromEntries(
    Array.from("▁▂▃▄▅▆▇█", (bar, index) => [bar, [0, (7 - index) / 8, 1, (index + 1) / 8]]),
  ),
  "░": [0, 0, 1, 1, 0.25],
  "▒": [0, 0, 1, 1, 0.5],
  "▓": [0, 0, 1, 1, 0.75],
  "▀": [0, 0, 1, 0.5],
  "▌": [0, 0, 0.5, 1],
  "▐": [0.5, 0, 0.5, 1],
  "▘": [0, 0, 0.5, 0.5],
  "▝": [0.5, 0, 0.5, 0.5],
  "─": [0, 0.5, 1, 0.05],
  "━": [0, 0.4, 1, 0.2],
};

/** Each row of a true-colour terminal's screen, as SVG elements at the origin. */
export function rowsOf({ cols, rows, buffer }: Terminal): string[] {
  return Array.from({ length: rows }, (_, y) => {
    const line = buffer.active.getLine(y)!;
    const cells = Array.from({ length: cols }, (_, x) => {
      const cell = line.getCell(x)!;
      return { x, cell, glyph: cell.getChars().trim(), ...colorsOf(cell) };
    });
    const grounds = cells.filter(({ ground }) => ground !== THEME.ground);
    const drawn = cells.filter(({ glyph, ink, ground }) =>
      Object.hasOwn(PATCHES, glyph) && ink !== ground
    );
    const written = cells.filter(({ glyph }) => glyph !== "" && !Object.hasOwn(PATCHES, glyph));
    return [
      ...pathsOf(grounds.map(({ x, ground }) => [x, PATCHES["█"], ground])),
      ...pathsOf(drawn.map(({ x, glyph, ink }) => [x, PATCHES[glyph], ink])),
      ...textsOf(written),
    ].join("");
  });
}

function pathsOf(patches: readonly [x: number, patch: Patch, color: string][]): string[] {
  const byStyle = Map.groupBy(
    patches,
    ([, [, , , , opacity], color]) => `fill="${color}"${opacity ? ` opacity="${opacity}"` : ""}`,
  );
  return Array.from(byStyle, ([style, group]) => {
    const shapes = group.map(([x, patch], index) => {
      const [left, top, width, height] = patch;
      // Neighbours that touch are drawn as one, which keeps the file small.
      const touches = (step: number): boolean =>
        width === 1 && group[index + step]?.[0] === x + step && group[index + step][1] === patch;
      if (touches(-1)) return "";
      let run = 1;
      while (touches(run)) run++;
      const [w, h] = [run * width * CELL.width, height * CELL.height];
      return `M${(x + left) * CELL.width} ${top * CELL.height}h${w}v${h}h-${w}z`;
    });
    return `<path ${style} d="${shapes.join("")}"/>`;
  });
}

function textsOf(letters: readonly { x: number; cell: IBufferCell; ink: string }[]): string[] {
  const byStyle = Map.groupBy(
    letters,
    ({ cell, ink }) =>
      (ink === THEME.ink ? "" : ` fill="${ink}"`) +
      (cell.isBold() ? ' font-weight="bold"' : "") + (cell.isDim() ? ' opacity=".6"' : ""),
  );
  return Array.from(byStyle, ([style, group]) => {
    const places = group.map(({ x, cell }) => (x + cell.getWidth() / 2) * CELL.width).join(" ");
    const text = group.map(({ cell }) => cell.getChars()).join("")
      .replace(/[<&]/g, (mark) => `&#${mark.charCodeAt(0)};`);
    return `<text x="${places}" y="${0.75 * CELL.height}"${style}>${text}</text>`;
  });
}

function colorsOf(cell: IBufferCell): { ink: string; ground: string } {
  const hex = (rgb: number): string => `#${rgb.toString(16).padStart(6, "0")}`;
  const ink = cell.isFgRGB() ? hex(cell.getFgColor()) : THEME.ink;
  const ground = cell.isBgRGB() ? hex(cell.getBgColor()) : THEME.ground;
  return cell.isInverse() ? { ink: ground, ground: ink } : { ink, ground };
}
