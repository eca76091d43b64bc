import type { ComparisonScene } from "../scene.ts";
import { centredText, hintLines, NOTHING, panelBlock, panelWithin } from "./blocks.ts";
import { walledSize } from "./game.ts";
import type { Hinted } from "./hints.ts";
import {
  type Block,
  centred,
  clipped,
  type Item,
  shifted,
  type Size,
  stacked,
  textAt,
  type Viewport,
} from "./picture.ts";
import { holdBlock, nextBlock, wellItems } from "./pieces.ts";
import { FOOTER_ROWS } from "./sides.ts";
import { cut, textWidth } from "./text.ts";

const GAP = 2;
/** The width of an I. */
const HOLD_COLUMNS = 8;
/** The width of the column of words: the least, the usual, and what each larger scale adds. */
const WORDS = { least: 18, usual: 30, morePerScale: 10 } as const;

/** The rows that the words need to stand under the wells, as on an upright phone. */
const WORDS_ROWS = { least: 8, most: 16 } as const;

/** The least room for a comparison: its two wells, wall to wall. */
export function comparisonNeeds(scene: ComparisonScene): Size {
  const { columns, rows } = walledSize(scene.wells[0], 1);
  return { columns: 2 * columns, rows };
}

/** Lays two wells out side by side, with the words on their left or, failing that, under them. */
export function comparisonItems(scene: Hinted<ComparisonScene>, page: Viewport): Item[] {
  const scale = [3, 2].find((each) => {
    const { columns, rows } = walledSize(scene.wells[0], each);
    return 2 * (columns + GAP) + WORDS.usual <= page.columns && rows + FOOTER_ROWS < page.rows;
  }) ?? 1;
  const walled = walledSize(scene.wells[0], scale);
  const room = page.columns - 2 * (walled.columns + GAP);
  const width = room < WORDS.least
    ? 0
    : Math.min(room, WORDS.usual + (scale - 1) * WORDS.morePerScale);
  const gap = width > 0 ? GAP : 0;
  const x = centred(width + 2 * (walled.columns + gap), page.columns);
  const spare = Math.min(page.rows - walled.rows - FOOTER_ROWS - 1, WORDS_ROWS.most);
  const under = width === 0 && spare >= WORDS_ROWS.least
    ? wordsUnder(scene, 2 * walled.columns, spare)
    : NOTHING;
  const height = walled.rows + under.height;
  const y = centred(height + FOOTER_ROWS + 1, page.rows);
  const wells = scene.wells.flatMap(({ caption, well }, index) => {
    const text = ` ${cut(caption, walled.columns - 4)} `;
    const items = [
      ...shifted(wellItems(well, 1, scale), 1, scale),
      textAt(centred(textWidth(text), walled.columns), walled.rows - 1, text, "inverse"),
    ];
    return shifted(items, x + width + gap + index * (walled.columns + gap), y);
  });
  const rowsBelow = page.rows - y - height;
  const hasWords = width > 0 || under.height > 0;
  const status = centredText(scene.status ?? (hasWords ? undefined : scene.title), page.columns);
  const below = stacked([
    clipped(status, rowsBelow - 1),
    hintLines(scene.hints, page.columns, page.ascii),
  ]);
  const air = below.height < rowsBelow ? 1 : 0;
  return [
    ...width > 0 ? shifted(words(scene, width, walled.rows, scale).items, x, y) : [],
    ...wells,
    ...shifted(under.items, x, y + walled.rows),
    ...shifted(clipped(below, rowsBelow).items, 0, y + height + air),
  ];
}

/** A gap, then as many panels as fit. The height is fixed, so that the wells stand still. */
function wordsUnder({ panels }: ComparisonScene, width: number, height: number): Block {
  const first = panelWithin(panels[0], width, height - 1);
  const both = stacked([first, panelBlock(panels[1], width)], 1);
  return { height, items: shifted((both.height < height ? both : first).items, 0, 1) };
}

/** The last panel keeps to the foot, so that it stands still while the words change. */
function words(scene: ComparisonScene, width: number, height: number, scale: number): Block {
  const [first, last] = scene.panels;
  const foot = stacked([piecesBlock(scene, width, scale), panelBlock(last, width)], 1);
  const top = height - foot.height;
  return {
    height,
    items: [...panelWithin(first, width, top - 1).items, ...shifted(foot.items, 0, top)],
  };
}

/** The held piece, if the rules have one, and the next pieces on its right. */
function piecesBlock({ hold, next }: ComparisonScene, width: number, scale: number): Block {
  const holdWidth = HOLD_COLUMNS * scale;
  const left = hold ? holdWidth + 1 : 0;
  const held = holdBlock(hold, holdWidth, scale);
  const coming = nextBlock(next, width - left, 3 * scale, scale);
  const items = [...held.items, ...shifted(coming.items, left, 0)];
  return { height: Math.max(held.height, coming.height), items };
}
