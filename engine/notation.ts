import { type Board, FULL_ROW, withCells, withRows } from "./board.ts";
import { Button, type Buttons } from "./buttons.ts";
import { InputError, quote } from "./errors.ts";
import { PIECE_KINDS, type PieceKind } from "./piece.ts";

/** The same buttons, held for some frames. */
export interface HeldButtons {
  readonly buttons: Buttons;
  readonly frames: number;
}

/** The most frames that one text of inputs may hold: 46 hours of play. */
const MAX_FRAMES = 10_000_000;

const BUTTON_LETTERS: Readonly<Record<string, Buttons>> = {
  L: Button.left,
  R: Button.right,
  D: Button.down,
  A: Button.clockwise,
  B: Button.counterClockwise,
  H: Button.hardDrop,
  C: Button.hold,
  S: Button.start,
  F: Button.halfTurn,
  U: Button.undo,
  W: Button.wait,
};

/** Each row's text by width, made when first needed: every turn of an agent spells out its board. */
const ROW_TEXTS: (string | undefined)[][] = [];

/** Reads rows such as `"####.#####"`, top first, onto an empty board. */
export function parseBoard(rows: readonly string[], empty: Board): Board {
  const room = empty.height + empty.hiddenRows;
  if (rows.length > room) {
    throw new InputError(`the board has ${rows.length} rows; at most ${room} fit`);
  }
  let board = withRows(empty, []);
  for (const [index, text] of rows.entries()) {
    const y = empty.height - rows.length + index;
    for (const [x, mark] of [...checkedRow(text, index, empty.width)].entries()) {
      if (mark !== ".") board = withCells(board, [[x, y]], isPieceKind(mark) ? mark : undefined);
    }
  }
  return board;
}

function checkedRow(text: string, index: number, width: number): string {
  const row = text.trim().toUpperCase();
  const place = `board row ${index + 1}, ${quote(text)},`;
  if (row.length !== width) {
    throw new InputError(`${place} has ${row.length} squares; it needs ${width}`);
  }
  const stray = [...row].find((mark) => mark !== "." && mark !== "#" && !isPieceKind(mark));
  if (stray === undefined) return row;
  throw new InputError(`${place} holds ${quote(stray)}; allowed: . # ${PIECE_KINDS.join(" ")}`);
}

/** A board as rows of `#` and `.`, top first, without the empty rows above the stack. */
export function formatBoard({ rows, width }: Pick<Board, "rows" | "width">): string[] {
  const texts = ROW_TEXTS[width] ??= new Array(FULL_ROW + 1);
  return rows.map((row) => texts[row] ??= formatRow(row, width)).reverse();
}

function formatRow(row: number, width: number): string {
  return Array.from({ length: width }, (_, x) => row >> x & 1 ? "#" : ".").join("");
}

/** Reads a sequence of pieces such as `"TJZI"`. */
export function parsePieces(text: string): PieceKind[] {
  return [...text.replace(/[\s,]/g, "").toUpperCase()].map((letter, index) => {
    if (isPieceKind(letter)) return letter;
    const allowed = PIECE_KINDS.join(" ");
    throw new InputError(`piece ${index + 1} is ${quote(letter)}; allowed: ${allowed}`);
  });
}

/** Reads a set of pieces, such as `"SZ"`, into the order of `PIECE_KINDS`. */
export function parsePieceSet(text: string): PieceKind[] {
  const given = parsePieces(text);
  const twice = given.find((kind, index) => given.indexOf(kind) < index);
  if (twice !== undefined) throw new InputError(`${twice} is there twice; name each piece once`);
  if (given.length === 0) throw new InputError("no piece is named; write letters, such as SZ");
  return PIECE_KINDS.filter((kind) => given.includes(kind));
}

function isPieceKind(letter: string): letter is PieceKind {
  return (PIECE_KINDS as readonly string[]).includes(letter);
}

/** Reads inputs such as `"R*16 . A LD*3"`. */
export function parseInputs(text: string): HeldButtons[] {
  const runs = (text.match(/\S+/g) ?? []).map(parseRun);
  if (framesIn(runs) <= MAX_FRAMES) return runs;
  throw new InputError(`the inputs last over ${MAX_FRAMES} frames, which is the limit`);
}

/** Reads inputs as one entry a frame. */
export function parseFrames(text: string): Uint16Array {
  const runs = parseInputs(text);
  const buttons = new Uint16Array(framesIn(runs));
  let frame = 0;
  for (const run of runs) buttons.fill(run.buttons, frame, frame += run.frames);
  return buttons;
}

function framesIn(runs: readonly HeldButtons[]): number {
  return runs.reduce((sum, { frames }) => sum + frames, 0);
}

function parseRun(token: string, index: number): HeldButtons {
  const [, letters, count = "1"] = /^(\.|[LRDABHCSFUW]+)(?:\*(\d+))?$/.exec(token.toUpperCase()) ??
    [];
  if (letters === undefined) {
    throw new InputError(
      `input ${index + 1} is ${quote(token)}; allowed: "." or letters of ` +
        `${Object.keys(BUTTON_LETTERS).join("")}, then *n to repeat`,
    );
  }
  const buttons = [...letters].reduce((held, letter) => held | (BUTTON_LETTERS[letter] ?? 0), 0);
  return { buttons, frames: Number(count) };
}

/** Writes buttons, one entry a frame, in the form that `parseInputs` reads. */
export function formatInputs(frames: Iterable<Buttons>): string {
  let [text, held, count] = ["", 0, 0];
  for (const buttons of frames) {
    if (count > 0 && buttons !== held) {
      text += `${formatRun(held, count)} `;
      count = 0;
    }
    held = buttons;
    count++;
  }
  return count === 0 ? text : text + formatRun(held, count);
}

function formatRun(buttons: Buttons, frames: number): string {
  return frames === 1 ? tokenOf(buttons) : `${tokenOf(buttons)}*${frames}`;
}

const TOKENS: string[] = [];

function tokenOf(buttons: Buttons): string {
  return TOKENS[buttons] ??=
    Object.keys(BUTTON_LETTERS).filter((key) => buttons & BUTTON_LETTERS[key]).join("") || ".";
}
