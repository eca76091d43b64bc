import type { Board } from "../../engine/board.ts";
import { createGame } from "../../engine/create.ts";
import { InputError } from "../../engine/errors.ts";
import { parsePieces } from "../../engine/notation.ts";
import { PIECE_KINDS, type PieceKind } from "../../engine/piece.ts";
import type { OwnPosition } from "../../engine/replay/own_position.ts";
import { hasFrames, hasHold, type Rules } from "../../engine/rules/rules.ts";
import { MAX_FIRST_PIECES, type Setup } from "../../engine/setup.ts";
import { TurnGame } from "../../engine/turn_game.ts";

/** The longest text of a board, in characters. */
export const MAX_BOARD_LENGTH = 16_384;

/** The pieces that go with a board. */
export interface Queue {
  /** The piece in play, then those to come. */
  readonly pieces: readonly PieceKind[];
  readonly hold: PieceKind | null;
}

/** A board and its pieces, as one page of a fumen shows them. */
export interface Diagram extends Queue {
  readonly board: Board;
}

/** How to read a board. */
export interface BoardOptions {
  /** By default, full rows go at once and count for nothing. */
  readonly keepsFullRows?: boolean;
  /** Told of what can be read but may not be what was meant. */
  warn?(message: string): void;
}

/** Reads and writes boards in the forms that players pass around. */
export interface BoardFormats {
  /** Reads rows, digits or a fumen. Rejects with an `InputError`. */
  read(text: string, rules: Rules, options?: BoardOptions): Promise<Diagram>;
  /** A fumen link that shows these diagrams, one a page. */
  link(diagrams: readonly Diagram[]): Promise<string>;
}

/** Reads the pieces that a game is to deal first. */
export function parseFirstPieces(text: string): PieceKind[] {
  const pieces = parsePieces(text);
  if (pieces.length > 0 && pieces.length <= MAX_FIRST_PIECES) return pieces;
  throw new InputError(`must be 1 to ${MAX_FIRST_PIECES} letters of ${PIECE_KINDS.join("")}`);
}

/**
 * The start of a game from a diagram, or an `InputError` if the game could not begin. Whatever is
 * as in any game is left out.
 */
export function ownPosition(game: Setup, { board, pieces, hold }: Diagram): OwnPosition {
  const { rules } = game;
  const own = {
    ...board.rows.length > 0 && { board },
    ...pieces.length > 0 && { firstPieces: pieces.slice(0, MAX_FIRST_PIECES) },
    ...hold !== null && hasHold(rules) && { hold },
  };
  const isOver = (first: PieceKind): boolean => {
    const setup = { ...game, ...own, firstPieces: [first] };
    return hasFrames(rules)
      ? createGame({ ...setup, rules }).phase.kind === "over"
      : new TurnGame(setup).over;
  };
  if (!(pieces.length > 0 ? [pieces[0]] : PIECE_KINDS).some(isOver)) return own;
  throw new InputError("the board leaves the first piece no room");
}
