import { fullRows, squareAt } from "../../engine/board.ts";
import { cellsOf, type Piece, type PieceKind } from "../../engine/piece.ts";
import type { Position } from "../../engine/position.ts";
import { spawnShapeOf } from "../../engine/rotation.ts";
import { hasFrames, hasHold, type Rules } from "../../engine/rules/rules.ts";
import { COLORS, mixed, paintOf, STANDARD_PALETTE } from "../palette.ts";
import { type Hex, LETTER, Raster } from "./raster.ts";

/** One player's part of a picture. */
export interface Side {
  readonly position: Position;
  /** Where the first piece of the queue is. Without this, it stands beside the well. */
  readonly falling?: Piece;
  /** Written under the well. Either all sides of a picture have one, or none has. */
  readonly caption?: string;
}

/** Sizes in pixels. */
const SQUARE = 16;
const MARGIN = 12;
const BETWEEN_SIDES = 24;
const WALL = 2;
const METER = 4;
const LINE = 20;
const FIGURE = 2 * LINE + 8;
const QUEUED_PIECE = 2.5 * SQUARE;
const PANELS = { left: 7 * SQUARE, right: 4 * SQUARE };
const TEXT_SIZE = 2;
/** The rows above the well in which pieces enter, under rules with frames. */
const HEADROOM = 2;

const GROUND = COLORS.ground[0];
const INKS = {
  grid: mixed(GROUND, COLORS.grid[0], 0.6),
  wall: COLORS.wall[0],
  label: COLORS.rubble[0],
  light: COLORS.light[0],
  alarm: COLORS.alarm[0],
};
const PALETTE: readonly Hex[] = [
  GROUND,
  ...Object.values(INKS),
  ...Object.values(STANDARD_PALETTE).map(({ color }) => color[0]),
];

/** A game, or the two sides of a duel. The size depends on the rules, never on the position. */
export function drawPicture(sides: readonly Side[]): Raster {
  const [{ position, caption }] = sides;
  const { rules, board } = position;
  const isDuel = sides.length > 1;
  const wellX = PANELS.left + MARGIN, wellY = MARGIN + headroomOf(rules) * SQUARE;
  const nextX = wellX + board.width * SQUARE + MARGIN;
  const span = nextX + PANELS.right + 2 * MARGIN;
  const pitch = span + BETWEEN_SIDES;
  const holdHeight = hasHold(rules) ? LINE + QUEUED_PIECE + 8 : 0;
  const bottom = wellY + Math.max(
    board.height * SQUARE + WALL,
    holdHeight + figuresOf(position, isDuel).length * FIGURE - MARGIN,
    LINE + (1 + rules.previews) * QUEUED_PIECE,
  );
  const height = bottom + MARGIN + (caption === undefined ? 0 : LINE + 6);
  const raster = new Raster(sides.length * pitch - BETWEEN_SIDES, height, PALETTE);

  sides.forEach((side, seat) => {
    const { position, falling, caption } = side;
    const x = seat * pitch + MARGIN;
    if (hasHold(rules)) {
      drawPieces(raster, rules, x, wellY, "Hold", position.hold ? [position.hold] : []);
    }
    figuresOf(position, isDuel).forEach(([label, value], index) => {
      const y = wellY + holdHeight + index * FIGURE;
      writeWithin(raster, x, y, PANELS.left, label, INKS.label);
      writeWithin(raster, x, y + LINE, PANELS.left, value.toLocaleString("en-US"), INKS.light);
    });
    drawWell(raster, x + wellX, wellY, side);
    drawPieces(raster, rules, x + nextX, wellY, "Next", position.queue.slice(falling ? 1 : 0));
    if (caption === undefined) return;
    writeWithin(raster, x + wellX, bottom + MARGIN, span - wellX - 2 * MARGIN, caption, INKS.light);
  });
  return raster;
}

function figuresOf({ rules, score, lines, level, attack }: Position, isDuel: boolean): Figure[] {
  const figures: Figure[] = [["Score", score], ["Lines", lines]];
  if (!hasFrames(rules)) return figures;
  return [...figures, isDuel ? ["Attack", attack] : ["Level", level]];
}

type Figure = readonly [label: string, value: number];

/** Full rows are lit, and the garbage that waits is a bar beside the left wall. */
function drawWell(raster: Raster, left: number, top: number, { position, falling }: Side): void {
  const { rules, board, pending } = position;
  const [width, height] = [board.width * SQUARE, board.height * SQUARE];
  raster.fill(left - WALL - 1, top, width + 2 * WALL + 1, height + WALL, INKS.wall);
  raster.fill(left - 1, top, width + 1, height, INKS.grid);
  const waiting = Math.min(pending * SQUARE, height);
  raster.fill(left - 2 * WALL - METER, top + height - waiting, METER, waiting, INKS.alarm);

  const highest = -headroomOf(rules), full = fullRows(board);
  const put = (x: number, y: number, color: Hex): void => {
    if (y >= highest) drawSquare(raster, left + x * SQUARE, top + y * SQUARE, color);
  };
  for (let y = Math.min(board.height - board.rows.length, 0); y < board.height; y++) {
    for (let x = 0; x < board.width; x++) {
      const square = squareAt(board, x, y);
      if (square === ".") put(x, y, GROUND);
      else if (full.includes(y)) put(x, y, INKS.light);
      else put(x, y, colorOf(square === "#" ? undefined : square));
    }
  }
  for (const [x, y] of falling ? cellsOf(falling) : []) put(x, y, colorOf(falling!.shape.kind));
}

function drawPieces(
  raster: Raster,
  rules: Rules,
  left: number,
  top: number,
  label: string,
  kinds: readonly PieceKind[],
): void {
  raster.write(left, top, label, INKS.label, TEXT_SIZE);
  kinds.forEach((kind, place) => {
    const shape = spawnShapeOf(rules, kind);
    for (const [x, y] of shape.cells) {
      const down = LINE + place * QUEUED_PIECE + (y - shape.top) * SQUARE;
      drawSquare(raster, left + (x - shape.left) * SQUARE, top + down, colorOf(kind));
    }
  });
}

function drawSquare(raster: Raster, x: number, y: number, color: Hex): void {
  raster.fill(x, y, SQUARE - 1, SQUARE - 1, color);
}

/** A text that is too long for its room is written at half size, and then cut. */
function writeWithin(
  raster: Raster,
  x: number,
  y: number,
  room: number,
  text: string,
  color: Hex,
): void {
  const letters = Math.floor(room / LETTER.width);
  const size = text.length * TEXT_SIZE <= letters ? TEXT_SIZE : 1;
  const shown = text.length <= letters ? text : `${text.slice(0, letters - 3)}...`;
  raster.write(x, y, shown, color, size);
}

function colorOf(kind: PieceKind | undefined): Hex {
  return paintOf(STANDARD_PALETTE, kind).color[0];
}

function headroomOf(rules: Rules): number {
  return hasFrames(rules) ? HEADROOM : 0;
}
