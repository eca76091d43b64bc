import { type Board, squareAt } from "../board.ts";
import { emptyBoardFor } from "../create.ts";
import { parseBoard, parsePieces } from "../notation.ts";
import type { PieceKind } from "../piece.ts";
import type { Rules } from "../rules/rules.ts";
import type { Setup } from "../setup.ts";

/** What a game's setup gains from a position of the player's own. */
export type OwnPosition = Pick<Setup, "board" | "firstPieces" | "hold">;

/** The same in the notation of `sim`, as a replay holds it. */
export interface RecordedPosition {
  /** Rows, top first. A square that came from a piece has its letter. */
  readonly board: readonly string[];
  /** The pieces that were dealt first. */
  readonly pieces: string;
  readonly hold: PieceKind | null;
}

/** The position that a game starts from, unless it starts as any game does. */
export function recordPosition(own: OwnPosition): RecordedPosition | undefined {
  const { board, firstPieces = [], hold = null } = own;
  const rows = board ? paintedRows(board) : [];
  if (rows.length === 0 && firstPieces.length === 0 && hold === null) return undefined;
  return { board: rows, pieces: firstPieces.join(""), hold };
}

/** Reads a recorded position back. Throws an `InputError` if it is none. */
export function restorePosition(
  { board, pieces, hold }: RecordedPosition,
  rules: Rules,
): OwnPosition {
  return { board: parseBoard(board, emptyBoardFor(rules)), firstPieces: parsePieces(pieces), hold };
}

/** A board's rows, top first, with the letter of the piece that each square came from. */
export function paintedRows(board: Board): string[] {
  const rowAt = (y: number): string =>
    Array.from({ length: board.width }, (_, x) => squareAt(board, x, y)).join("");
  return board.rows.map((_, row) => rowAt(board.height - 1 - row)).reverse();
}
