import type { GameScene, ShownFigure } from "../scene.ts";
import { bigFigure } from "./big_figure.ts";
import {
  figureRows,
  heading,
  hintRows,
  NOTHING,
  panelBlock,
  panelWithin,
  paragraph,
} from "./blocks.ts";
import type { Hint, Hinted } from "./hints.ts";
import { NAME } from "./logo.ts";
import { type Block, clipped, shifted, stacked, textAt } from "./picture.ts";
import { holdBlock, nextBlock } from "./pieces.ts";
import { statisticsBlock } from "./statistics.ts";
import { cut, textWidth } from "./text.ts";

/** The rows kept under the well for hints and the status. */
export const FOOTER_ROWS = 2;

/** So few hints leave the footer's other row to the status. */
const HINTS_IN_A_LINE = 3;

/** The columns of a split such as `40 lines 1:02.35 +10.20`. */
const WHOLE_SPLIT = 23;

/** The columns of `hard drop space`. */
const SIDE_FOR_KEYS = 15;

/** What stands beside the well, and what is left for the footer. */
export interface Sides {
  readonly left: Block;
  readonly right: Block;
  readonly hints: readonly Hint[];
  readonly status?: string;
}

/** The room in a column beside the well, and how it is drawn. */
export interface SideRoom {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
  readonly ascii: boolean;
}

/** Fills `count` columns beside the well: one on each side, one on its right, or none. */
export function sidesOf(scene: Hinted<GameScene>, count: number, room: SideRoom): Sides {
  return [noSides, oneSide, twoSides][count](scene, room);
}

function twoSides(scene: Hinted<GameScene>, { width, height, scale, ascii }: SideRoom): Sides {
  // The main figure is shown large on the side that has the room: many previews fill the right one.
  const main = ascii || scene.panels?.length
    ? undefined
    : scene.figures.find(({ isMain }) => isMain);
  const big = bigFigure(main, width);
  const [bigLeft, bigRight] = scene.next.length > 1 ? [big, NOTHING] : [NOTHING, big];
  const left = [
    stacked([title(scene, width), slider(scene, width), bigLeft]),
    holdBlock(scene.hold, width, scale),
  ];
  const standing = stacked([heading("Game", width), bigRight, figureRows(scene.figures, width)]);
  const right = scene.figures.length > 0 ? [standing] : [];
  const room = (blocks: Block[]): number => height - stacked(blocks, 1).height - 1;
  right.push(nextBlock(scene.next, width, room(right), scale));
  for (const panel of scene.panels ?? []) {
    const block = panelBlock(panel, width);
    const side = block.height <= room(left) || room(left) >= room(right) ? left : right;
    side.push(panelWithin(panel, width, room(side), scene.hints));
  }
  left.push(splitsBlock(scene, width, room(left)));
  left.push(playBlock(scene, width, room(left)));
  // If a panel is cut short, it names the key that shows the rest. Otherwise that key's hint is
  // left out.
  const listed = scene.hints.filter(({ keys }) =>
    !scene.panels?.some(({ more }) => more !== undefined && more === keys[0].action)
  );
  const hints = [...listed];
  // The keys fill the right side, then the left unless piece counts stand there, then the footer.
  // A side that holds them all gets them all, and the last few do not start a second list.
  const places = scene.statistics ? [right] : [right, left];
  const whole = places.find((side) => room(side) > hints.length);
  for (const side of whole ? [whole] : places) {
    if (hints.length < listed.length && hints.length <= HINTS_IN_A_LINE) break;
    const here = hints.splice(0, room(side) > 3 ? room(side) - 1 : 0);
    if (here.length > 0) {
      side.push(stacked([heading("Keys", width), hintRows(here, width, ascii)]));
    }
  }
  if (scene.statistics && !scene.panels?.length) {
    const statusRows = Math.max(paragraph(scene.status, width).height, FOOTER_ROWS);
    const forStatus = hints.length > HINTS_IN_A_LINE && scene.status ? statusRows : 0;
    const counts = statisticsBlock(scene.statistics, width, room(left) - forStatus);
    left.push(counts.height > 0 ? counts : statisticsBlock(scene.statistics, width, room(left)));
  }
  const legend = legendOf(scene, width);
  if (legend.height <= room(left)) left.push(legend);
  const sides = { left: stacked(left, 1), right: stacked(right, 1), hints, status: scene.status };
  return hints.length > HINTS_IN_A_LINE ? withStatusAside(sides, width, height) : sides;
}

/** Moves the status to the foot of the left side, if it fits, so that the hints get the footer. */
function withStatusAside(sides: Sides, width: number, height: number): Sides {
  const status = paragraph(sides.status, width, "muted");
  if (sides.left.height + status.height > height) return sides;
  const items = [...sides.left.items, ...shifted(status.items, 0, height - status.height)];
  return { ...sides, left: { height, items }, status: undefined };
}

function oneSide(scene: Hinted<GameScene>, { width, height, ascii }: SideRoom): Sides {
  // The previews need the room, so only the last split that has a time is shown.
  const latest = scene.splits?.findLast(({ value }) => /\d/.test(value)) ?? scene.splits?.[0];
  const top = stacked([
    stacked([
      { height: 1, items: [textAt(0, 0, cut(scene.title, width), "strong")] },
      slider(scene, width),
      figureRows(scene.figures, width),
      splitRows(latest ? [latest] : [], width),
    ]),
    holdBlock(scene.hold, width),
  ], 1);
  const panels = stacked((scene.panels ?? []).map((panel) => panelBlock(panel, width)), 1);
  const room = height - top.height - 1 - (panels.height && panels.height + 1);
  // Once the game is over, its figures matter and its next pieces do not.
  let right = scene.overlay?.aside ? top : stacked([top, nextBlock(scene.next, width, room)], 1);
  for (const panel of scene.panels ?? []) {
    right = stacked([right, panelWithin(panel, width, height - right.height - 1, scene.hints)], 1);
  }
  right = stacked([right, playBlock(scene, width, height - right.height - 1)], 1);
  // Where the column has room for the game's buttons, the footer is left to the actions.
  const firstAction = scene.hints.findIndex(({ keys }) => keys[0].action !== undefined);
  const moves = scene.hints.slice(0, Math.max(firstAction, 0));
  const withMoves = stacked([right, hintRows(moves, width, ascii)], 1);
  const fits = width >= SIDE_FOR_KEYS && withMoves.height <= height;
  return {
    left: NOTHING,
    right: fits ? withMoves : clipped(right, height),
    hints: scene.hints.slice(fits ? moves.length : 0),
    status: scene.status,
  };
}

function noSides({ hints, status }: Hinted<GameScene>): Sides {
  return { left: NOTHING, right: NOTHING, hints, status };
}

/** The splits, if all fit. */
function splitsBlock({ splits = [] }: GameScene, width: number, height: number): Block {
  const block = stacked([heading("Splits", width), splitRows(splits, width)]);
  return splits.length > 0 && block.height <= height ? block : NOTHING;
}

/** A narrow column has room for no more of a split's label than its number. */
function splitRows(splits: readonly ShownFigure[], width: number): Block {
  const figures = splits.map((split) =>
    width < WHOLE_SPLIT ? { ...split, label: split.label.split(" ")[0] } : split
  );
  return figureRows(figures, width, 0);
}

/** As many of the figures as fit whole. */
function playBlock(scene: GameScene, width: number, height: number): Block {
  const { playFigures = [], panels, overlay } = scene;
  if (panels?.length || playFigures.length === 0) return NOTHING;
  // During play, labels are cut so that rows do not jump as their values grow. A result keeps its
  // whole labels.
  const whole = stacked([heading("Play", width), figureRows(playFigures, width, width)]);
  if (overlay?.aside && whole.height <= height) return whole;
  for (let count = playFigures.length; count > 0; count--) {
    const block = panelBlock({ title: "Play", figures: playFigures.slice(0, count) }, width);
    if (block.height <= height) return block;
  }
  return NOTHING;
}

/** What the abbreviations among the figures stand for. */
function legendOf({ playFigures = [], panels }: GameScene, width: number): Block {
  const explained = panels?.length ? [] : playFigures.filter(({ help }) => help);
  return stacked(
    explained.map(({ label, help }) => paragraph(`${label}: ${help}`, width, "muted")),
  );
}

/** The scene's title, after "Stackwell" if both fit. */
function title({ title }: GameScene, width: number): Block {
  const [text, x] = [cut(title, Infinity), NAME.length + 1];
  if (x + textWidth(text) >= width) return clipped(paragraph(title, width, "strong"), 2);
  return { height: 1, items: [textAt(0, 0, NAME, "strong"), textAt(x, 0, text, "muted")] };
}

function slider({ timeline }: GameScene, width: number): Block {
  if (timeline === undefined) return NOTHING;
  return { height: 1, items: [{ type: "bar", x: 0, y: 0, width, share: timeline.share }] };
}
