/** The seven pieces, in the order that tables and randomizers number them. */
export const PIECE_KINDS = ["T", "J", "Z", "O", "S", "L", "I"] as const;

/** The squares of every piece. */
export const PIECE_SQUARES = 4;
/** The rows of an upright I. */
export const TALLEST_PIECE = 4;

/** A piece's letter. */
export type PieceKind = (typeof PIECE_KINDS)[number];

/** By a letter's code. Searching `PIECE_KINDS` would take a tenth of a simulated move. */
const INDEX_BY_LETTER = new Uint8Array(128);
PIECE_KINDS.forEach((kind, index) => INDEX_BY_LETTER[kind.charCodeAt(0)] = index);

/** A piece's place in `PIECE_KINDS`. */
export function indexOfKind(kind: string): number {
  return INDEX_BY_LETTER[kind.charCodeAt(0)];
}

/** A square: x from the left wall, y downward from the top visible row. */
export type Cell = readonly [x: number, y: number];

/** One orientation of a piece, as offsets from the point that a `Piece` positions. */
export interface Shape {
  readonly kind: PieceKind;
  /** The index among the piece's orientations; 0 is the one it spawns in. */
  readonly turn: number;
  /** 4 × the piece's place in `PIECE_KINDS` + `turn`, for tables over all shapes. */
  readonly id: number;
  /** Sorted by y, then x. */
  readonly cells: readonly Cell[];
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  /** One bit mask a row from `top` to `bottom`; bit 0 is column `left`. */
  readonly rows: readonly number[];
}

/** Each piece's orientations, in turning order. */
export type ShapeTable = Readonly<Record<PieceKind, readonly Shape[]>>;

/** A shape at a place on the board. */
export interface Piece {
  readonly shape: Shape;
  readonly x: number;
  readonly y: number;
}

/** Builds a record with one entry for each piece. */
export function byKind<T>(valueOf: (kind: PieceKind) => T): Record<PieceKind, T> {
  const entries = PIECE_KINDS.map((kind) => [kind, valueOf(kind)]);
  return Object.fromEntries(entries) as Record<PieceKind, T>;
}

/** Builds a shape table from the cells of each orientation. */
export function shapeTable(orientationsOf: (kind: PieceKind) => (readonly Cell[])[]): ShapeTable {
  return byKind((kind) => orientationsOf(kind).map((cells, turn) => shapeOf(kind, turn, cells)));
}

function shapeOf(kind: PieceKind, turn: number, offsets: readonly Cell[]): Shape {
  const cells = offsets.toSorted(([ax, ay], [bx, by]) => ay - by || ax - bx);
  const columns = cells.map(([x]) => x);
  const left = Math.min(...columns);
  const top = cells[0][1];
  const bottom = cells[cells.length - 1][1];
  const rows = Array.from({ length: bottom - top + 1 }, () => 0);
  for (const [x, y] of cells) rows[y - top] |= 1 << (x - left);
  const id = 4 * indexOfKind(kind) + turn;
  return { kind, turn, id, cells, left, right: Math.max(...columns), top, bottom, rows };
}

/** The `#` squares of a drawing such as `"###/.#."`, whose top left corner is at (left, top). */
export function drawnCells(drawing: string, left = 0, top = 0): Cell[] {
  return drawing.split("/").flatMap((row, y) =>
    [...row].flatMap((mark, x): Cell[] => mark === "#" ? [[left + x, top + y]] : [])
  );
}

/** Squares from `TOP_SHARED` down are made once. A list of placements would be mostly squares. */
const [TOP_SHARED, SHARED_ROWS, SHARED_COLUMNS] = [-24, 64, 16];
const SHARED_CELLS = Array.from(
  { length: SHARED_ROWS * SHARED_COLUMNS },
  (_, i): Cell => [i % SHARED_COLUMNS, TOP_SHARED + Math.floor(i / SHARED_COLUMNS)],
);

function cellAt(x: number, y: number): Cell {
  const row = y - TOP_SHARED;
  const isShared = x >= 0 && x < SHARED_COLUMNS && row >= 0 && row < SHARED_ROWS;
  return isShared ? SHARED_CELLS[row * SHARED_COLUMNS + x] : [x, y];
}

/** The four squares that a piece covers, sorted by y, then x. */
export function cellsOf({ shape, x, y }: Piece): Cell[] {
  // Written out, so that it is made in one go.
  const { 0: a, 1: b, 2: c, 3: d } = shape.cells;
  return [
    cellAt(x + a[0], y + a[1]),
    cellAt(x + b[0], y + b[1]),
    cellAt(x + c[0], y + c[1]),
    cellAt(x + d[0], y + d[1]),
  ];
}

/** The same piece, `dx` columns right and `dy` rows down. */
export function moved({ shape, x, y }: Piece, dx: number, dy: number): Piece {
  return { shape, x: x + dx, y: y + dy };
}

/** Whether two pieces lie alike, or there is neither. */
export function samePlace(a: Piece | undefined, b: Piece | undefined): boolean {
  return a?.shape === b?.shape && a?.x === b?.x && a?.y === b?.y;
}

/** Whether two sorted lists name the same squares. */
export function sameCells(a: readonly Cell[], b: readonly Cell[]): boolean {
  let same = 0;
  while (same < a.length && a[same][0] === b[same]?.[0] && a[same][1] === b[same][1]) same++;
  return same === a.length && same === b.length;
}

/** Whether all of these sorted squares lie above the visible rows. */
export function isAboveWell(cells: readonly Cell[]): boolean {
  return cells[cells.length - 1][1] < 0;
}
