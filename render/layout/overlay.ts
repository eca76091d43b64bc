import type { Field, Overlay } from "../scene.ts";
import {
  centredText,
  figureRows,
  hintLines,
  hintRows,
  NOTHING,
  paragraph,
  partsOf,
} from "./blocks.ts";
import { bigFigure } from "./big_figure.ts";
import type { Hint } from "./hints.ts";
import {
  type Block,
  centred,
  clipped,
  type Item,
  type ItemOf,
  shifted,
  stacked,
  textAt,
  type Viewport,
} from "./picture.ts";
import { cut, graphemesOf, textWidth } from "./text.ts";

/** The widths that the inside of a box may have. The first that holds its text well is taken. */
const WIDTHS = { well: 16, hints: 26, field: 34, most: 46 };
const MENU_WIDTH = 22;
/** The frame and a margin, on one side. */
const INSET = 3;
const ASIDE_INSET = 2;
/**
 * The rows around a page of text, besides the title: the frame, two gaps and two lines of hints.
 */
const PAGE_FRAME_ROWS = 6;

/** The least width, frame included, of a box that stands aside. */
export const LEAST_ASIDE = 22;

/** A box that fills the width of a place beside the well, or under it. */
export function asideBlock(overlay: Overlay, answers: readonly Hint[], column: Viewport): Block {
  return boxOf(overlay, answers, column, column.columns - 2 * ASIDE_INSET, ASIDE_INSET);
}

/** Lays a box out over the middle of the page. */
export function overlayItems(overlay: Overlay, answers: readonly Hint[], page: Viewport): Item[] {
  // A pause keeps to the width of the well, and so leaves the keys beside it to be read.
  const [wanted, margin] = isMenu(overlay, answers, page)
    ? [MENU_WIDTH, ASIDE_INSET]
    : [widthFor(overlay, answers), INSET];
  const inset = page.columns >= WIDTHS.hints + 2 * INSET ? margin : 1;
  const width = Math.min(wanted, page.columns - 2 * inset);
  const { items, height } = boxOf({ ...overlay, aside: false }, answers, page, width, inset);
  return shifted(items, centred(width + 2 * inset, page.columns), centred(height, page.rows));
}

/** A pause is a small menu, whose many answers read best one under another. */
function isMenu({ text }: Overlay, { length }: readonly Hint[], page: Viewport): boolean {
  return text === undefined && length > 2 && length < page.rows / 2;
}

/**
 * The items without the texts that a box hides. On a side where it would cut one in two, all that
 * stand level with the box go, so that no value is left without its label.
 */
export function clearOf(items: readonly Item[], box: ItemOf<"dialog">): Item[] {
  const [left, right] = [box.x, box.x + box.width];
  const level = items.filter((item) => item.type === "text")
    .filter(({ y }) => y >= box.y && y < box.y + box.height);
  const endOf = ({ x, text }: ItemOf<"text">): number => x + textWidth(text);
  const cuts = (edge: number): boolean => level.some((text) => text.x < edge && edge < endOf(text));
  const [from, to] = [cuts(left) ? 0 : left, cuts(right) ? Infinity : right];
  const hidden = new Set<Item>(level.filter((text) => endOf(text) > from && text.x < to));
  return items.filter((item) => !hidden.has(item));
}

function boxOf(
  overlay: Overlay,
  answers: readonly Hint[],
  page: Viewport,
  width: number,
  inset: number,
): Block {
  const { title, mood, figures = [], field, aside } = overlay;
  const heading = centredText(title, width, mood ?? "strong");
  const { words, hints } = wordsOf(
    overlay,
    answers,
    width,
    page.rows - heading.height - PAGE_FRAME_ROWS,
  );
  const rest = [
    figureRows(figures, width),
    comparisonRows(overlay, width),
    field ? fieldRows(field, width) : NOTHING,
    (isMenu(overlay, hints, page) ? hintRows : hintLines)(hints, width, page.ascii),
  ];
  const big = bigFigure(
    page.ascii ? undefined : figures.find(({ isMain }) => isMain),
    width,
    "middle",
  );
  // Blank rows give way before the large figure does.
  const airy = [
    stacked([heading, big, words, ...rest], 1),
    stacked([stacked([heading, big, words]), ...rest], 1),
    stacked([stacked([heading, big, words, ...rest.slice(0, -1)]), ...rest.slice(-1)], 1),
  ].find(({ height }) => big.height > 0 && height + 2 <= page.rows) ??
    stacked([heading, words, ...rest], 1);
  const padding = airy.height + 4 <= page.rows ? 2 : 1;
  const room = page.rows - 2 * padding;
  const tight = stacked([
    heading,
    clipped(words, room - stacked([heading, ...rest]).height),
    ...rest,
  ]);
  const body = airy.height <= room ? airy : clipped(tight, room);
  const box = { width: width + 2 * inset, height: body.height + 2 * padding };
  const frame: Item = { type: "dialog", x: 0, y: 0, ...box, aside };
  return { height: box.height, items: [frame, ...shifted(body.items, inset, padding)] };
}

/** The whole text if it fits, or else its current page and a hint for the key that turns it. */
function wordsOf(
  { text = [], paging }: Overlay,
  answers: readonly Hint[],
  width: number,
  rows: number,
): { words: Block; hints: readonly Hint[] } {
  const whole = stacked(text.map((words) => (paging ? paragraph : centredText)(words, width)));
  const turner = answers.find(({ keys }) => keys[0].action === paging?.action);
  const hints = answers.filter((hint) => hint !== turner);
  if (paging === undefined || whole.height <= rows) return { words: whole, hints };
  const height = Math.max(rows, 1);
  const count = Math.ceil(whole.height / height);
  const index = paging.turns % count;
  const items = shifted(whole.items, 0, -index * height).filter(({ y }) => y >= 0 && y < height);
  const turn = turner ? [{ ...turner, label: `page ${index + 1}/${count}` }] : [];
  return { words: { height, items }, hints: [...turn, ...hints] };
}

function comparisonRows({ comparison = [] }: Overlay, width: number): Block {
  const items = comparison.flatMap(({ label, values }, y) => {
    const room = centred(textWidth(label) + 2, width);
    const [left, right] = values.map((value) => cut(value, room));
    return [
      textAt(0, y, left, "strong"),
      textAt(centred(textWidth(label), width), y, cut(label, width), "muted"),
      textAt(width - textWidth(right), y, right, "strong"),
    ];
  });
  return { height: comparison.length, items };
}

function widthFor(overlay: Overlay, hints: readonly Hint[]): number {
  const { title, text = [], figures = [], comparison, field } = overlay;
  const lines = [
    title,
    ...text.map((line) => partsOf(line).text),
    ...figures.map(({ label, value }) => `${label} ${value}`),
  ];
  const least = field || comparison ? WIDTHS.field : hints.length > 1 ? WIDTHS.hints : 0;
  const longest = Math.max(least, ...lines.map(textWidth));
  return Object.values(WIDTHS).find((width) => longest <= width) ?? WIDTHS.most;
}

/** The label, then as much of the end of the text as fits, then the cursor. */
function fieldRows({ label, value }: Field, width: number): Block {
  const prompt = cut(label, Math.floor(width / 2));
  const x = textWidth(prompt) + 1;
  const typed = graphemesOf(cut(value, Infinity)).slice(-width);
  while (textWidth(typed.join("")) >= width - x && typed.length > 0) typed.shift();
  const items = [textAt(0, 0, prompt, "muted"), textAt(x, 0, `${typed.join("")}_`, "strong")];
  return { height: 1, items };
}
