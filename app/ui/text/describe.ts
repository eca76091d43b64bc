import { type Board, dropped, isBlocked, WIDTH } from "../../../engine/board.ts";
import { counted } from "../../../engine/counted.ts";
import type { GameView } from "../../../engine/game.ts";
import { cellsOf, type Piece } from "../../../engine/piece.ts";
import { heightsOf, holesOf, stackRows } from "../../player/stack.ts";
import { fallingPiece } from "../../player/untimed/moves.ts";

const COLUMNS = Array.from({ length: WIDTH }, (_, x) => x);
/** How much deeper than its neighbours a column must be to be called a well. */
const WELL_DEPTH = 3;
/** The most holes and rows that are named one by one. */
const MOST_NAMED = 6;

/** The stack in words. Columns count from 1 at the left, and rows from 1 at the floor. */
export function describeStack(board: Board): string[] {
  if (board.rows.length === 0) return ["The board is empty."];
  const heights = heightsOf(board);
  const holes = holesOf(board).map(([x, y]) => `column ${x + 1} row ${board.height - y}`);
  return [
    `The stack is ${counted(board.rows.length, "row")} high, of ${board.height}.`,
    `Column heights from the left: ${heights.join(", ")}.`,
    ...describeWells(heights),
    holes.length === 0 ? "No holes." : `${counted(holes.length, "hole")}: ${listed(holes)}.`,
    ...describeNearlyFullRows(board),
  ];
}

/** Where the piece is and where it would land, in one sentence. */
export function describePiece(board: Board, piece: Piece): string {
  const cells = cellsOf(piece);
  const landing = dropped(board, piece);
  const rows = columnSpan("row", cellsOf(landing).map(([, y]) => board.height - y));
  const fate = landing.y === piece.y ? `it rests on ${rows}` : `it would land on ${rows}`;
  const columns = columnSpan("column", cells.map(([x]) => x + 1));
  return `${piece.shape.kind}${postureOf(piece)}, in ${columns}; ${fate}.`;
}

/** The piece in play, the previews and the held piece. */
export function describePieces(game: GameView): string[] {
  const piece = fallingPiece(game);
  if (piece === undefined) return [];
  const others = [
    ...game.next.length > 0 ? [`Next: ${game.next.join(", ")}.`] : [],
    ...game.hold !== null ? [`Held: ${game.hold}.`] : [],
  ];
  return [[`Piece: ${describePiece(game.board, piece)}`, ...others].join(" ")];
}

/** The score, the lines and the level. */
export function describeScore({ score, lines, level }: GameView): string {
  return `Score ${score}, ${counted(lines, "line")}, level ${level}.`;
}

/** `column 4` or `columns 4 to 6`. */
export function columnSpan(noun: string, numbers: readonly number[]): string {
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  return low === high ? `${noun} ${low}` : `${noun}s ${low} to ${high}`;
}

function describeWells(heights: readonly number[]): string[] {
  return heights.flatMap((height, x) => {
    const depth = Math.min(heights[x - 1] ?? Infinity, heights[x + 1] ?? Infinity) - height;
    return depth >= WELL_DEPTH ? [`Column ${x + 1} is a well, ${depth} deep.`] : [];
  });
}

function describeNearlyFullRows(board: Board): string[] {
  const rows = stackRows(board).flatMap((y) => {
    const gaps = COLUMNS.filter((x) => !isBlocked(board, x, y)).map((x) => x + 1);
    const columns = `${gaps.length === 1 ? "column" : "columns"} ${gaps.join(", ")}`;
    return gaps.length > 0 && gaps.length <= 4 ? [`row ${board.height - y} lacks ${columns}`] : [];
  });
  return rows.length === 0 ? [] : [`Nearly full: ${listed(rows)}.`];
}

function listed(items: readonly string[]): string {
  const rest = items.length - MOST_NAMED;
  return items.slice(0, MOST_NAMED).join("; ") + (rest > 0 ? `; and ${rest} more` : "");
}

/** Which way the piece lies, read from its shape, so that it holds under any rotation system. */
function postureOf({ shape }: Piece): string {
  if (shape.kind === "O") return "";
  const isFlat = shape.right - shape.left > shape.bottom - shape.top;
  const posture = isFlat ? " flat" : " upright";
  if ("ISZ".includes(shape.kind)) return posture;
  // Three squares of a T, J or L are in line; the fourth sticks out.
  const across = isFlat ? 1 : 0;
  const nub = shape.cells.find((cell) =>
    shape.cells.filter((other) => other[across] === cell[across]).length === 1
  )!;
  const vertical = nub[1] === shape.top ? "top" : "bottom";
  const side = nub[0] === shape.left ? "left" : "right";
  if (shape.kind !== "T") return `${posture}, hook at the ${vertical} ${side}`;
  return `${posture}, pointing ${isFlat ? (vertical === "top" ? "up" : "down") : side}`;
}
