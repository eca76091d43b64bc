import type { Line, Panel, ShownFigure } from "../scene.ts";
import type { Hint } from "./hints.ts";
import { type Block, centred, clipped, type Item, stacked, textAt, type Tone } from "./picture.ts";
import { plotBlock } from "./plot.ts";
import { type Spot, spotAt } from "./targets.ts";
import { cut, textWidth, wrap } from "./text.ts";

const ARROWS = new Map([["left", "←"], ["right", "→"], ["up", "↑"], ["down", "↓"]]);
const SHORT_NAMES = new Map([["escape", "esc"], ["pageup", "pgup"], ["pagedown", "pgdn"]]);
const HINT_GAP = 3;

/** A block with nothing in it. */
export const NOTHING: Block = { height: 0, items: [] };

/** A title, with a line from its end to the edge. */
export function heading(title: string, width: number, tone: Tone = "strong"): Block {
  if (title === "") return NOTHING;
  const lines = wrap(title, width);
  const x = textWidth(lines.at(-1) ?? "") + 1;
  const rule: Item[] = x < width
    ? [{ type: "rule", x, y: lines.length - 1, width: width - x }]
    : [];
  const items = [...lines.map((line, y) => textAt(0, y, line, tone)), ...rule];
  return { height: lines.length, items };
}

/** A paragraph's text, and its mood if it has one. */
export function partsOf(line: Line = ""): { readonly text: string; readonly mood?: Tone } {
  return typeof line === "string" ? { text: line } : line;
}

/** Wrapped text. */
export function paragraph(words: Line | undefined, width: number, usual: Tone = "plain"): Block {
  const { text, mood: tone = usual } = partsOf(words);
  const lines = wrap(text, width);
  return { height: lines.length, items: lines.map((line, y) => textAt(0, y, line, tone)) };
}

/** Wrapped text, each line in the middle. */
export function centredText(words: Line | undefined, width: number, usual: Tone = "plain"): Block {
  const { text, mood: tone = usual } = partsOf(words);
  const lines = wrap(text, width);
  const items = lines.map((line, y) => textAt(centred(textWidth(line), width), y, line, tone));
  return { height: lines.length, items };
}

/**
 * Labels on the left and values on the right. A value is never cut: it gets lines of its own.
 * @param leastLabel The columns that a label may be cut down to, to share a line with its value.
 */
export function figureRows(
  figures: readonly ShownFigure[],
  width: number,
  leastLabel = width / 2,
): Block {
  return stacked(figures.map(({ label, value, mood }) => {
    const lines = wrap(value, width);
    const room = width - textWidth(lines[0] ?? "") - 1;
    const top = room >= Math.min(textWidth(label), leastLabel) ? 0 : 1;
    const values = lines.map((line, y) =>
      textAt(width - textWidth(line), top + y, line, mood ?? "strong")
    );
    const items = [textAt(0, 0, cut(label, top === 0 ? room : width), "muted"), ...values];
    return { height: top + Math.max(lines.length, 1), items };
  }));
}

/** A panel under its heading. */
export function panelBlock(
  { title, mood, text = [], textRows = 0, figures = [], plot }: Panel,
  width: number,
): Block {
  const paragraphs = stacked(text.map((words) => paragraph(words, width)));
  return stacked([
    heading(title, width, mood),
    { ...paragraphs, height: Math.max(paragraphs.height, textRows) },
    figureRows(figures, width),
    plotBlock(plot, width),
  ]);
}

/** A panel in at most `height` rows. If it is cut short, its last row says so. */
export function panelWithin(
  panel: Panel,
  width: number,
  height: number,
  hints: readonly Hint[] = [],
): Block {
  const whole = panelBlock(panel, width);
  if (whole.height <= height || height < 2) return clipped(whole, height);
  const more = panel.more && hints.find(({ keys }) => keys[0].action === panel.more);
  const way = more ? `${keysOf(more, true)} ${more.label}` : "";
  const items = [textAt(0, 0, cut(`… ${way}`.trim(), width), "strong")];
  if (panel.more) items.push(spotAt(0, 0, width, { action: panel.more }));
  return stacked([clipped(whole, height - 1), { height: 1, items }]);
}

/** One hint a row. */
export function hintRows(hints: readonly Hint[], width: number, ascii: boolean): Block {
  const items = hints.flatMap((hint, y) => {
    const keys = cut(keysOf(hint, ascii), width);
    const x = width - textWidth(keys);
    return [
      textAt(0, y, cut(hint.label, x - 1), "muted"),
      textAt(x, y, keys),
      ...hintSpots(hint, { x: 0, y, width, keysX: x }, ascii),
    ];
  });
  return { height: hints.length, items };
}

/** Hints side by side, in as many centred lines as they need. */
export function hintLines(hints: readonly Hint[], width: number, ascii: boolean): Block {
  const lines: { used: number; items: Item[] }[] = [];
  for (const hint of hints) {
    const keys = cut(keysOf(hint, ascii), width);
    const label = cut(hint.label, width - textWidth(keys) - 1);
    const needed = textWidth(`${keys} ${label}`.trimEnd());
    if ((lines.at(-1)?.used ?? width) + HINT_GAP + needed > width) {
      lines.push({ used: -HINT_GAP, items: [] });
    }
    const y = lines.length - 1;
    const x = lines[y].used + HINT_GAP;
    lines[y].items.push(textAt(x, y, keys, "strong"));
    lines[y].items.push(textAt(x + textWidth(keys) + 1, y, label, "muted"));
    lines[y].items.push(...hintSpots(hint, { x, y, width: needed, keysX: x }, ascii));
    lines[y].used = x + needed;
  }
  const items = lines.flatMap(({ used, items }) =>
    items.map((item) => ({ ...item, x: item.x + centred(used, width) }))
  );
  return { height: lines.length, items };
}

/** A key's name as a hint shows it. */
function keyLabel(key: string, ascii: boolean): string {
  return (!ascii && ARROWS.get(key)) || SHORT_NAMES.get(key) || key;
}

function keysOf({ keys }: Hint, ascii: boolean): string {
  return keys.map(({ key }) => keyLabel(key, ascii)).join(" ");
}

/** Each key's name does its action, and the rest of the hint the last one, which goes forward. */
function hintSpots(
  { keys }: Hint,
  { x, y, width, keysX }: Readonly<Record<"x" | "y" | "width" | "keysX", number>>,
  ascii: boolean,
): Spot[] {
  if (keys[0].action === undefined) return [];
  const spots = [spotAt(x, y, width, { action: keys.at(-1)!.action })];
  for (const { key, action } of keys.slice(0, -1)) {
    const columns = textWidth(keyLabel(key, ascii)) + 1;
    spots.push(spotAt(keysX - 0.5, y, columns, { action }));
    keysX += columns;
  }
  return spots;
}
