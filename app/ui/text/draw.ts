import { dropped, isBlocked, WIDTH } from "../../../engine/board.ts";
import type { GameView } from "../../../engine/game.ts";
import { type Cell, cellsOf } from "../../../engine/piece.ts";
import { fallingPiece } from "../../player/untimed/moves.ts";

const COLUMNS = Array.from({ length: WIDTH }, (_, x) => x);

/**
 * The well in ASCII, with its rows and columns numbered: `@` is the piece, `+` where it would land.
 * The empty rows between the piece and the stack are left out, which spares a listener.
 */
export function drawWell(game: GameView): string[] {
  const { board } = game;
  const piece = fallingPiece(game);
  const falling = piece ? cellsOf(piece) : [];
  const landing = piece ? cellsOf(dropped(board, piece)) : [];
  const markAt = (x: number, y: number): string => {
    const isHere = (cell: Cell): boolean => cell[0] === x && cell[1] === y;
    if (falling.some(isHere)) return "@";
    return landing.some(isHere) ? "+" : isBlocked(board, x, y) ? "#" : ".";
  };

  const stack = board.rows.map((_, row) => board.height - 1 - row);
  const shown = [...new Set([...stack, ...[...falling, ...landing].map(([, y]) => y)])]
    .sort((a, b) => a - b);
  const lines = shown.flatMap((y, index) => [
    ...index > 0 && shown[index - 1] < y - 1 ? [""] : [],
    `${String(board.height - y).padStart(2)} | ${COLUMNS.map((x) => markAt(x, y)).join(" ")} |`,
  ]);
  return [...lines, `     ${COLUMNS.map((x) => x + 1).join(" ")}`];
}
