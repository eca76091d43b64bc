import type { DuelScene, Interaction, SceneSide, Squares } from "../scene.ts";
import { figureRows, heading, hintLines, hintRows } from "./blocks.ts";
import { callout, countdownItems, footer, walledSize } from "./game.ts";
import { type Hint, type Hinted, hintsOf } from "./hints.ts";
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
import { holdBlock, MINI_WIDTH, nextBlock, onCard, wellItems } from "./pieces.ts";
import { FOOTER_ROWS } from "./sides.ts";
import { cut } from "./text.ts";

/** The width of the column right of each well: the least, and the most at scale 1. */
const COLUMN = { least: 10, most: 18, morePerScale: 4 } as const;
/** The columns of a side beyond its well and its column: the meter, and a gap after the well. */
const MARGINS = 2;
/** The columns between the two sides. */
const GAP = 1;

/** The buttons that are listed beside a well. The others go under it. */
const MAIN_BUTTONS = [
  "left",
  "right",
  "counterClockwise",
  "clockwise",
  "softDrop",
  "hardDrop",
  "hold",
];

/** A side, with what the scene says of it elsewhere. */
interface Side extends SceneSide {
  readonly keys: readonly Hint[];
  /** Set where the keys are those of the other side. */
  readonly keysTitle?: string;
  readonly countdown?: number;
  readonly progress?: number;
  /** Its wins, and those that decide the match, where that has several duels. */
  readonly wins?: string;
}

/** The least room: both wells with their meters, and nothing beside them. */
export function duelNeeds({ sides: [side] }: DuelScene): Size {
  const { columns, rows } = walledSize(side, 1);
  return { columns: 2 * (1 + columns) + GAP, rows };
}

/** Lays each side out as a meter, a well and, where there is room, a column. */
export function duelItems(scene: Hinted<DuelScene & Interaction>, page: Viewport): Item[] {
  const scale = scaleFor(scene, page);
  const { columns, rows } = walledSize(scene.sides[0], scale);
  const most = COLUMN.most + (scale - 1) * COLUMN.morePerScale;
  const width = Math.min(columnRoom(columns, page), most);
  const hasColumns = width >= COLUMN.least;
  const pitch = columns + (hasColumns ? MARGINS + width : 1) + GAP;
  const { series, controls, countdown } = scene;
  const isSeries = series !== undefined && series.firstTo > 1;
  const isOneOwn = scene.sides.filter(({ isOwn }) => isOwn).length === 1;
  // Under a narrow well the keys take more rows than in the footer, and would push the status out.
  const main = controls.filter(({ button }) =>
    MAIN_BUTTONS.includes(button) && (hasColumns || !isOneOwn)
  );
  // Beside an opponent, the keys stand in its column, so that they cost your own previews no room.
  const isLent = hasColumns && isOneOwn;
  const sides = scene.sides.map((shown, seat) => {
    const side: Side = {
      ...shown,
      countdown,
      keys: hintsOf(main.filter((control) => (control.seat === seat) !== isLent)),
      keysTitle: isLent && !shown.isOwn && main.length > 0 ? "Your keys" : undefined,
      progress: seat === 0 ? scene.timeline?.share : undefined,
      wins: isSeries ? `${series.wins[seat]}/${series.firstTo}` : undefined,
    };
    return hasColumns
      ? wideSide(side, scale, { ...page, columns: width, rows })
      : narrowSide(side, page);
  });
  const height = Math.max(...sides.map((side) => side.height));
  const x = centred(2 * pitch - GAP, page.columns);
  const [left, right] = scene.sides.map(({ name }) => name);
  const score = !isSeries
    ? undefined
    : `${left} ${series.wins.join(" – ")} ${right}, first to ${series.firstTo}`;
  const status = [score ?? scene.title, scene.status].filter(Boolean).join(" · ");
  const hints = [...scene.hints, ...hintsOf(controls.filter((control) => !main.includes(control)))];
  const footerRows = hasColumns
    ? FOOTER_ROWS
    : hintLines(hints, page.columns, page.ascii).height + 1;
  const y = centred(height + footerRows, page.rows);
  const below = footer({ hints, status }, page, page.rows - y - height);
  return [
    ...sides.flatMap(({ items }, side) =>
      shifted(items, x + side * pitch, y).map((item) => ({ ...item, side }))
    ),
    ...shifted(below.items, 0, y + height),
  ];
}

function columnRoom(wellColumns: number, page: Viewport): number {
  return Math.floor((page.columns - GAP) / 2) - wellColumns - MARGINS;
}

function scaleFor({ sides: [side] }: DuelScene, page: Viewport): number {
  return [3, 2].find((scale) => {
    const { columns, rows } = walledSize(side, scale);
    return columnRoom(columns, page) >= COLUMN.most && rows + FOOTER_ROWS <= page.rows;
  }) ?? 1;
}

/** The meter stands on the floor, as high as the rows that will rise. Those on their way top it. */
function wellWithMeter(side: Side, scale: number, calloutOverhang: number): Item[] {
  const { columns, rows } = walledSize(side, scale);
  const [pending, all] = [side.pending ?? 0, (side.pending ?? 0) + (side.incoming ?? 0)]
    .map((count) => scale * Math.min(count, side.well.board.height));
  const meter = [
    { type: "meter", x: 0, y: rows - 1 - pending, height: pending } as const,
    { type: "meter", x: 0, y: rows - 1 - all, height: all - pending, isIncoming: true } as const,
  ].filter(({ height }) => height > 0);
  return [
    ...meter,
    ...shifted(wellItems(side.well, 1, scale), 2, scale),
    ...shifted(countdownItems(side.countdown, { columns, rows }), 1, 0),
    ...shifted(callout(side, columns, calloutOverhang), 1, rows - 1),
  ];
}

/** The column stands right of the well. The previews get the rows that the rest leaves. */
function wideSide(side: Side, scale: number, column: Viewport): Block {
  const { hold, next, figures, keys } = side;
  const { columns: width, rows, ascii } = column;
  // The column may stand between two wells, so the name points at its own.
  const name = `${ascii ? "<" : "←"} ${side.name}`;
  const top = stacked([nameBlock({ ...side, name }, width), holdBlock(hold, width, scale)]);
  const listed = stacked([heading(side.keysTitle ?? "", width), hintRows(keys, width, ascii)]);
  const bottom = stacked([figureRows(figures, width), listed], 1);
  const previews = nextBlock(next, width, rows - top.height - bottom.height - 1, scale);
  const { items } = clipped(stacked([stacked([top, previews]), bottom], 1), rows);
  const x = walledSize(side, scale).columns + MARGINS;
  return { height: rows, items: [...wellWithMeter(side, scale, 1), ...shifted(items, x, 0)] };
}

/**
 * The held piece and the previews stand small above the well, and the keys under it. In a low window
 * the keys go first, then the name, and last the previews share the row of new pieces.
 */
function narrowSide(side: Side, page: Viewport): Block {
  const { columns: width, rows } = walledSize(side, 1);
  const name = nameBlock(side, width);
  const spare = page.rows - rows;
  const head = stacked([clipped(name, spare - 1), minisBlock(side, width)]);
  const top = Math.min(head.height, spare);
  const keys = clipped(hintLines(side.keys, width, page.ascii), spare - top);
  const items = [
    ...shifted(head.items, 1, 0),
    ...shifted(wellWithMeter(side, 1, 0), 0, top),
    ...shifted(keys.items, 1, top + rows),
  ];
  return { height: top + rows + keys.height, items };
}

function nameBlock({ name, wins = "", progress: share }: Side, width: number): Block {
  const slider: Item[] = share === undefined ? [] : [{ type: "bar", x: 0, y: 1, width, share }];
  const items = [
    textAt(0, 0, cut(name, width - (wins ? wins.length + 1 : 0)), "strong"),
    textAt(width - wins.length, 0, wins, "strong"),
  ];
  return { height: 2, items: [...items, ...slider] };
}

/** The held piece on a card at the left, and as many previews as fit on one at the right. */
function minisBlock({ hold, next }: SceneSide, width: number): Block {
  const card = (pieces: readonly Squares[], places: number): readonly Item[] => {
    const minis = pieces.map((piece, i): Item => ({
      type: "mini",
      x: i * MINI_WIDTH,
      y: 0,
      piece,
    }));
    return places === 0 ? [] : onCard(minis, places * MINI_WIDTH - 1, 1).items;
  };
  const shown = next.slice(0, Math.floor(width / MINI_WIDTH) - 1);
  const items = [
    ...card(hold?.piece ? [hold.piece] : [], hold ? 1 : 0),
    ...shifted(card(shown, shown.length), width + 1 - shown.length * MINI_WIDTH, 0),
  ];
  return { height: 1, items };
}
