import { type Cell, indexOfKind, moved, type Piece, PIECE_KINDS, type PieceKind } from "./piece.ts";

/** The columns of the usual board. Only rules without frames allow fewer, and none allow more. */
export const WIDTH = 10;
/** The bit mask of a row of the usual board with no gap. */
export const FULL_ROW = (1 << WIDTH) - 1;

/** Bits that name the piece a square came from: its number plus one, or 0 for none. */
const PAINT_BITS = 3;

/** The locked squares. A board is a value: locking and clearing give a new one. */
export interface Board {
  /** Columns. */
  readonly width: number;
  /** Visible rows. The square at `y` is in `rows[height - 1 - y]`. */
  readonly height: number;
  /** Rows above the visible ones that a piece may enter. */
  readonly hiddenRows: number;
  /** One bit mask a row, floor first, up to the highest filled square. Bit x is column x. */
  readonly rows: readonly number[];
  /** Which piece each square came from, row for row. Read it with `squareAt`. */
  readonly paint: readonly number[];
}

/** What fills a square: a piece's letter, `#` for no piece in particular, or `.` for nothing. */
export type Square = PieceKind | "#" | ".";

/** A board with nothing on it. */
export function emptyBoard(height: number, hiddenRows = 0, width = WIDTH): Board {
  return { width, height, hiddenRows, rows: padded([], 0), paint: padded([], 0) };
}

/** The bit mask of a row with no gap, on a board of this width. */
export function fullRowOf(width: number): number {
  return (1 << width) - 1;
}

/** The board with other rows, floor first. Without `paint`, squares come from no piece. */
export function withRows(
  { width, height, hiddenRows }: Board,
  rows: readonly number[],
  paint: readonly number[] = rows.map(() => 0),
): Board {
  let used = rows.length;
  while (used > 0 && rows[used - 1] === 0) used--;
  return { width, height, hiddenRows, rows: padded(rows, used), paint: padded(paint, used) };
}

/** The bit mask of row `y`. Under the floor and over the hidden rows, all is solid. */
export function rowAt(board: Board, y: number): number {
  const row = board.height - 1 - y;
  if (row < 0 || y < -board.hiddenRows) return fullRowOf(board.width);
  return row < board.rows.length ? board.rows[row] : 0;
}

/** Whether a square is filled or lies outside the board. */
export function isBlocked(board: Board, x: number, y: number): boolean {
  return x < 0 || x >= board.width || (rowAt(board, y) >> x & 1) === 1;
}

/** What fills the square at (x, y). */
export function squareAt(board: Board, x: number, y: number): Square {
  if (!isBlocked(board, x, y)) return ".";
  const paint = board.paint[board.height - 1 - y] >> (PAINT_BITS * x) & (1 << PAINT_BITS) - 1;
  return paint === 0 ? "#" : PIECE_KINDS[paint - 1];
}

/** Whether the piece, `dy` rows lower, is in the board and overlaps nothing. Every move asks this. */
export function fits(board: Board, { shape, x, y }: Piece, dy = 0): boolean {
  const left = x + shape.left;
  if (left < 0 || x + shape.right >= board.width) return false;
  if (y + dy + shape.top < -board.hiddenRows || y + dy + shape.bottom >= board.height) return false;
  const { rows } = board;
  let row = board.height - 1 - (y + dy + shape.bottom);
  for (let i = shape.bottom - shape.top; i >= 0 && row < rows.length; i--, row++) {
    if ((rows[row] & shape.rows[i] << left) !== 0) return false;
  }
  return true;
}

/** How many rows the piece can fall straight down, up to `most`. */
export function freeFall(board: Board, piece: Piece, most = Infinity): number {
  const aboveStack = board.height - 1 - board.rows.length - (piece.y + piece.shape.bottom);
  let rows = Math.min(Math.max(aboveStack, 0), most);
  while (rows < most && fits(board, piece, rows + 1)) rows++;
  return rows;
}

/** Where the piece comes to rest if it falls straight down. */
export function dropped(board: Board, piece: Piece): Piece {
  return moved(piece, 0, freeFall(board, piece));
}

/** The board with these squares filled. Full rows stay. */
export function withCells(board: Board, cells: readonly Cell[], kind?: PieceKind): Board {
  let used = board.rows.length;
  for (let i = 0; i < cells.length; i++) used = Math.max(used, board.height - cells[i][1]);
  const rows = padded(board.rows, used), paint = padded(board.paint, used);
  const colour = kind === undefined ? 0 : indexOfKind(kind) + 1;
  for (let i = 0; i < cells.length; i++) {
    const x = cells[i][0], row = board.height - 1 - cells[i][1];
    rows[row] |= 1 << x;
    paint[row] |= colour << (PAINT_BITS * x);
  }
  return { width: board.width, height: board.height, hiddenRows: board.hiddenRows, rows, paint };
}

/**
 * A copy that is cut to this length, or has empty rows on top. Every board's rows are made here, so
 * that V8 sees one kind of array wherever they are read.
 */
function padded(rows: readonly number[], length: number): number[] {
  const copy = new Array<number>(length);
  for (let row = 0; row < length; row++) copy[row] = row < rows.length ? rows[row] : 0;
  return copy;
}

/** A garbage row: all filled but this column. */
export function rowWithHole(x: number): number {
  return FULL_ROW ^ 1 << x;
}

/** The board pushed up by these rows, given top first. */
export function withGarbage(board: Board, rows: readonly number[]): Board {
  const paint = [...rows.map(() => 0), ...board.paint];
  return withRows(board, [...rows.toReversed(), ...board.rows], paint);
}

/** Whether garbage has pushed a square past the hidden rows. */
export function overflows({ rows, height, hiddenRows }: Board): boolean {
  return rows.length > height + hiddenRows;
}

/** The `y` of each full row, top first. */
export function fullRows({ rows, width, height }: Board): number[] {
  const full: number[] = [];
  for (let row = rows.length - 1; row >= 0; row--) {
    if (rows[row] === fullRowOf(width)) full.push(height - 1 - row);
  }
  return full;
}

/** The board with its full rows gone and everything above them moved down. */
export function withoutFullRows(board: Board): Board {
  const fullRow = fullRowOf(board.width);
  if (!board.rows.includes(fullRow)) return board;
  const stays = (_: number, row: number): boolean => board.rows[row] !== fullRow;
  return withRows(board, board.rows.filter(stays), board.paint.filter(stays));
}

/** How many rows the piece would complete where it is. */
export function rowsCompletedBy(board: Board, { shape, x, y }: Piece): number {
  const { rows, height } = board;
  const fullRow = fullRowOf(board.width), left = x + shape.left;
  let completed = 0;
  for (let i = 0, row = height - 1 - y - shape.top; i < shape.rows.length; i++, row--) {
    if (((row < rows.length ? rows[row] : 0) | shape.rows[i] << left) === fullRow) completed++;
  }
  return completed;
}

/** The number of ones in a mask of any width, such as a column. */
export function bitsIn(mask: number): number {
  let count = 0;
  for (let rest = mask; rest !== 0; rest &= rest - 1) count++;
  return count;
}
