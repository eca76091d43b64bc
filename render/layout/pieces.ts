import { squareAt } from "../../engine/board.ts";
import type { Cell, PieceKind } from "../../engine/piece.ts";
import type { GameScene, Squares, Well } from "../scene.ts";
import { heading, NOTHING } from "./blocks.ts";
import { type Block, centred, type Fill, type Item, shifted, stacked } from "./picture.ts";

/** The columns of a piece at half size, with a margin. */
export const MINI_WIDTH = 5;

/** The well with all that is in it, from its top left square. `headroom` rows above it show too. */
export function wellItems(well: Well, headroom: number, scale = 1): Item[] {
  const { board, ghost, marks = [], piece } = well;
  const squares = [
    ...stackItems(well),
    ...ghost ? squaresAt(ghost.cells, "ghost", ghost.kind) : [],
    ...marks.flatMap(({ cells, role, kind }) => squaresAt(cells, role, kind)),
    ...piece ? squaresAt(piece.cells, "solid", piece.kind) : [],
  ];
  const shown = squares.filter(({ y }) => y >= -headroom);
  const { width, height } = board;
  return [{ type: "well", x: 0, y: 0, width, height, scale }, ...enlarged(shown, scale)];
}

/** Rows that are being cleared light up, and vanish from the middle outwards. */
function stackItems({ board, clearing, isFaded }: Well): Item[] {
  const items: Item[] = [];
  const usual = isFaded ? "spent" : "solid";
  const gone = Math.floor((clearing?.progress ?? 0) * (board.width / 2 + 1));
  for (let y = board.height - board.rows.length; y < board.height; y++) {
    const vanishing = clearing?.rows.includes(y) ?? false;
    for (let x = 0; x < board.width; x++) {
      const square = squareAt(board, x, y);
      if (square === "." || vanishing && Math.abs(x - (board.width - 1) / 2) < gone) continue;
      const kind = square === "#" ? undefined : square;
      items.push({ type: "square", x: 2 * x, y, fill: vanishing ? "flash" : usual, kind });
    }
  }
  return items;
}

/** The previews in at most `height` rows: as many as possible at full size, the rest at half. */
export function nextBlock(
  next: readonly Squares[],
  width: number,
  height: number,
  scale = 1,
): Block {
  if (next.length === 0) return NOTHING;
  let card = piecesCard(next, next.length, width, scale);
  for (let large = next.length - 1; large >= 0 && card.height >= height; large--) {
    card = piecesCard(next, large, width, scale);
  }
  // A single piece looks better with some air around it.
  const roomy = next.length === 1 && height > card.height + 2;
  return stacked([heading("Next", width), roomy ? padded(card, width) : card]);
}

/** The held piece, which is greyed while it cannot be used. */
export function holdBlock(hold: GameScene["hold"], width: number, scale = 1): Block {
  if (hold === undefined) return NOTHING;
  const fill = hold.usable ? "solid" : "spent";
  const piece = hold.piece ? pieceIn(hold.piece, 0, width, scale, fill) : [];
  return stacked([heading("Hold", width), onCard(piece, width, 2 * scale)]);
}

/** A card with the first `large` pieces one under another, then the others in rows of minis. */
function piecesCard(
  pieces: readonly Squares[],
  large: number,
  width: number,
  scale: number,
): Block {
  const perRow = Math.floor(width / MINI_WIDTH);
  const pitch = 2 * scale + 1;
  const small = pieces.slice(large);
  const left = centred(Math.min(perRow, small.length) * MINI_WIDTH - 1, width);
  const minis = small.map((piece, i): Item => {
    const y = pitch * large + 2 * Math.floor(i / perRow);
    return { type: "mini", x: left + i % perRow * MINI_WIDTH, y, piece };
  });
  const full = pieces.slice(0, large).flatMap((piece, i) =>
    pieceIn(piece, pitch * i, width, scale)
  );
  const height = pitch * large + 2 * Math.ceil(small.length / perRow) - 1;
  return onCard([...full, ...minis], width, height);
}

function padded({ items, height }: Block, width: number): Block {
  return onCard(items.slice(1).map((item) => ({ ...item, y: item.y + 1 })), width, height + 2);
}

/** The items on a dark background. */
export function onCard(items: readonly Item[], width: number, height: number): Block {
  return { height, items: [{ type: "card", x: 0, y: 0, width, height }, ...items] };
}

function pieceIn(
  piece: Squares,
  y: number,
  room: number,
  scale: number,
  fill: Fill = "solid",
): Item[] {
  const left = centred(2 * scale * Math.max(...piece.cells.map(([x]) => x + 1)), room);
  return shifted(enlarged(squaresAt(piece.cells, fill, piece.kind), scale), left, y);
}

function enlarged(squares: Item[], scale: number): Item[] {
  if (scale === 1) return squares;
  return squares.map((square) => ({ ...square, x: scale * square.x, y: scale * square.y, scale }));
}

function squaresAt(cells: readonly Cell[], fill: Fill, kind?: PieceKind): Item[] {
  return cells.map(([x, y]) => ({ type: "square", x: 2 * x, y, fill, kind }));
}
