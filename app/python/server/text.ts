import type { Environment } from "../../../agents/env/environment.ts";
import { type Square, squareAt } from "../../../engine/board.ts";
import { spawnShapeOf } from "../../../engine/rotation.ts";
import { cellsOf, type PieceKind } from "../../../engine/piece.ts";
import { hasHold } from "../../../engine/rules/rules.ts";
import type { Side } from "../../../render/picture/draw.ts";

type View = ReturnType<Environment["view"]>;
/** A square of the well, a wall, the floor, or the space around them. */
type Mark = Square | "|" | "-" | " ";

/** The room that a piece gets beside the well. */
const PANEL = { columns: 6, rows: 3 };

/** A game as lines of letters, with any opponent's to its right. */
export function drawText({ position, falling, opponent }: View): string {
  const own = linesOf({ position, falling });
  const other = opponent === undefined ? [] : linesOf({ position: opponent });
  return own.map((line, y) => `${line.padEnd(own[0].length)}  ${other[y] ?? ""}`.trimEnd() + "\n")
    .join("");
}

function linesOf(side: Side): string[] {
  const { lines, score, pending } = side.position;
  const figures = `lines ${lines}  score ${score}${pending > 0 ? `  pending ${pending}` : ""}`;
  return [...marksOf(side).map((row) => row.join(" ")), figures];
}

/** The held piece, the well, and the pieces that are not in it yet. */
function marksOf({ position: { rules, board, queue, hold }, falling }: Side): Mark[][] {
  const left = 1 + (hasHold(rules) ? PANEL.columns : 0);
  const height = Math.max(board.height + 1, PANEL.rows * (1 + rules.previews));
  const marks = Array.from(
    { length: height },
    (_, y) =>
      Array.from({ length: left + board.width + 1 + PANEL.columns }, (_, column): Mark => {
        const x = column - left;
        if (x < -1 || x > board.width || y > board.height) return " ";
        if (y === board.height) return "-";
        return x === -1 || x === board.width ? "|" : squareAt(board, x, y);
      }),
  );
  const put = (kind: PieceKind, column: number, row: number): void => {
    const { cells, left, top } = spawnShapeOf(rules, kind);
    for (const [x, y] of cells) marks[row + y - top][column + x - left] = kind;
  };
  for (const [x, y] of falling ? cellsOf(falling) : []) {
    if (y >= 0) marks[y][left + x] = falling!.shape.kind;
  }
  queue.slice(falling ? 1 : 0).forEach((kind, at) =>
    put(kind, left + board.width + 2, PANEL.rows * at)
  );
  if (hold !== null) put(hold, 1, 0);
  return marks;
}
