import { BACK, type GameScene } from "../scene.ts";
import { centredText, hintLines, NOTHING } from "./blocks.ts";
import type { Hint, Hinted } from "./hints.ts";
import { asideBlock, LEAST_ASIDE } from "./overlay.ts";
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
import { MINI_WIDTH, wellItems } from "./pieces.ts";
import { FOOTER_ROWS, type Sides, sidesOf } from "./sides.ts";
import { cut, textWidth } from "./text.ts";

/** The width of a side column: the least if there are two, the least for one, and the usual. */
const SIDE = { leastOfTwo: 16, leastAlone: 10, usual: 26, morePerScale: 6 } as const;
const GAP = 2;
/** The side columns keep this height beside a short well. */
const SIDE_ROWS = 22;
/** The rows that a result needs to stand under the well, as on an upright phone. */
const LEAST_UNDER = 10;

/** The least room that the game can be played in: the well, its floor and one line above. */
export function gameNeeds(scene: GameScene): Size {
  return walledSize(scene, 1);
}

/** Lays the game out with a column on each side of the well, on its right only, or with none. */
export function gameItems(
  scene: Hinted<GameScene>,
  answers: readonly Hint[],
  page: Viewport,
): Item[] {
  const scale = scaleFor(scene, page);
  const walled = walledSize(scene, scale);
  const { count, width } = sideColumns(page.columns - walled.columns, scale);
  const levelRows = count > 0 && walled.rows + FOOTER_ROWS < page.rows ? 1 : 0;
  const wellRows = levelRows + walled.rows;
  const height = Math.max(wellRows, Math.min(SIDE_ROWS, page.rows - FOOTER_ROWS));
  const sides = sidesOf(scene, count, { width, height, scale, ascii: page.ascii });
  const span = walled.columns + count * (width + GAP);
  const x = centred(span, page.columns);
  const result = width < LEAST_ASIDE && count > 0
    ? resultUnder(scene, answers, { ...page, columns: span, rows: page.rows - height })
    : NOTHING;
  // Whatever the footer says, the well stays where it is.
  const y = Math.min(
    centred(height + FOOTER_ROWS + 1, page.rows),
    page.rows - height - result.height,
  );
  const below = result.height > 0
    ? { ...result, items: shifted(result.items, x, 0) }
    : footer(sides, page, page.rows - y - height);
  const airBelow = y + height + below.height < page.rows ? 1 : 0;
  const wallX = count === 2 ? x + width + GAP : x;
  const wellY = y + centred(wellRows, height);
  const well = shifted(wellItems(scene.well, count === 0 ? 0 : 1, scale), 1, levelRows + scale);
  const above = count === 0 ? summary(scene) : levelLabel(scene, Math.min(1 - levelRows, wallX));
  const right = scene.overlay?.aside && width >= LEAST_ASIDE
    ? asideBlock(scene.overlay, answers, { ...page, columns: width, rows: height })
    : sides.right;
  return [
    ...shifted(sides.left.items, x, y),
    ...shifted(right.items, wallX + walled.columns + GAP, y),
    ...shifted([...above, ...well, ...countdownItems(scene.countdown, walled)], wallX, wellY),
    ...shifted(callout(scene, walled.columns, wallX), wallX, wellY + wellRows - 1),
    ...shifted(below.items, 0, y + height + airBelow),
  ];
}

/** The column beside the well has the figures, so this box leaves them out. */
function resultUnder({ overlay }: GameScene, answers: readonly Hint[], room: Viewport): Block {
  if (!overlay?.aside || room.rows < LEAST_UNDER) return NOTHING;
  return asideBlock({ ...overlay, figures: [] }, answers, room);
}

/** The well with its walls, its floor and one row of squares above it. */
export function walledSize({ well }: Pick<GameScene, "well">, scale: number): Size {
  return { columns: scale * 2 * well.board.width + 2, rows: scale * (well.board.height + 1) + 1 };
}

/** The well grows only where all that stands around it still has its room. */
function scaleFor(scene: GameScene, page: Viewport): number {
  return [3, 2].find((scale) => {
    const { columns, rows } = walledSize(scene, scale);
    return columns + 2 * (SIDE.usual + GAP) <= page.columns && rows + FOOTER_ROWS < page.rows;
  }) ?? 1;
}

function sideColumns(room: number, scale: number): { count: number; width: number } {
  const most = SIDE.usual + (scale - 1) * SIDE.morePerScale;
  const widthWith = (count: number): number => Math.min(Math.floor(room / count) - GAP, most);
  if (widthWith(2) >= SIDE.leastOfTwo) return { count: 2, width: widthWith(2) };
  return { count: widthWith(1) >= SIDE.leastAlone ? 1 : 0, width: widthWith(1) };
}

/** With no room beside the well, one line above it has the level, the score and the next piece. */
function summary({ level, figures, next, well }: GameScene): Item[] {
  const room = 2 * well.board.width + 2 - MINI_WIDTH;
  const score = figures[0]?.value ?? "";
  const both = level === undefined ? score : `L${level}  ${score}`;
  const text = textAt(0, 0, cut(textWidth(both) <= room ? both : score, room), "strong");
  if (next.length === 0) return [text];
  return [
    text,
    { type: "card", x: room, y: 0, width: MINI_WIDTH, height: 1 },
    { type: "mini", x: room + 1, y: 0, piece: next[0] },
  ];
}

/** In a low window the label shares its row with new pieces, which pass over it. It never moves. */
function levelLabel({ level }: GameScene, overhang: number): Item[] {
  if (level === undefined) return [];
  return [textAt(-overhang, 0, `Level ${level}`, "strong")];
}

/** The count stands in the middle of the well, and so leaves the previews to be studied. */
export function countdownItems(count: number | undefined, { columns, rows }: Size): Item[] {
  if (count === undefined) return [];
  const text = `  Ready… ${count}  `;
  return [textAt(centred(textWidth(text), columns), Math.floor(rows / 2), text, "inverse")];
}

/** The callout is drawn on the well's floor, where it hides no square. */
export function callout(
  { callout }: Pick<GameScene, "callout">,
  width: number,
  roomOnTheLeft: number,
): Item[] {
  if (callout === undefined) return [];
  const room = width + 2 * Math.min(roomOnTheLeft, GAP);
  const words = callout.text;
  const text = cut(textWidth(words) + 2 <= room ? ` ${words} ` : words, room);
  return [
    textAt(
      Math.floor((width - textWidth(text)) / 2),
      0,
      text,
      callout.weight > 1 ? "feat" : "inverse",
    ),
  ];
}

/** The hints and the status, in at most `height` rows. */
export function footer(
  { hints, status }: Pick<Sides, "hints" | "status">,
  page: Viewport,
  height: number,
): Block {
  const keys = hintLines(hints, page.columns, page.ascii);
  const words = centredText(status, page.columns, "muted");
  const statusRows = Math.min(words.height, Math.max(height - keys.height, height > 1 ? 1 : 0));
  return stacked([hintsWithin(hints, page, height - statusRows), clipped(words, statusRows)]);
}

/** As many of the hints as fit in `height` rows. The way back is the last to go. */
function hintsWithin(hints: readonly Hint[], page: Viewport, height: number): Block {
  const block = hintLines(hints, page.columns, page.ascii);
  if (block.height <= height) return block;
  const last = hints.findLastIndex(({ keys }) => keys.every(({ action }) => action !== BACK));
  return last < 0 ? clipped(block, height) : hintsWithin(hints.toSpliced(last, 1), page, height);
}
