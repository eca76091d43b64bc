import { type Board, WIDTH, withoutFullRows } from "../../../engine/board.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { counted } from "../../../engine/counted.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import { parseBoard } from "../../../engine/notation.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import { type BoardOptions, type Diagram, MAX_BOARD_LENGTH } from "../../player/own_position.ts";
import { isFumen, readFumen } from "./fumen.ts";

/** The length of a board of 20 rows that is written as one number. */
const DIGITS = 200;
const HEIGHT_LINE = /^\s*(?:height\s*[:=]?\s*)?(?:(?:10|[4-9])\s*x\s*|10 +)?(\d{1,2})[\s/]/i;
const BETWEEN_ROWS = /[\s/,;|"'[\]]+/;
const ROW_END = /[\r\n/\]]/;
/** An emoji may have an invisible selector after it, which belongs to it. */
const STRAY_MARKS = /[^._#XGTJZOSLI\d]\ufe0f?/giu;
const MOST_NAMED_MARKS = 8;

/** Something wrong with a row of a board. */
export interface RowMistake {
  readonly message: string;
  /** Counted from 0 at the top. */
  readonly row: number;
}

/** A board with rows that cannot be read. The message is that of the first mistake. */
export class RowsError extends InputError {
  /** @param rows All the rows, as they were written. */
  constructor(readonly mistakes: readonly RowMistake[], readonly rows: readonly string[]) {
    super(mistakes[0].message);
  }
}

/**
 * Reads a board in any form that people write one: rows, with or without a height above them; 200
 * digits; or a fumen string or link, which may name pieces too. Throws an `InputError`.
 */
export async function readBoard(
  text: string,
  rules: Rules,
  { keepsFullRows, warn }: BoardOptions = {},
): Promise<Diagram> {
  if (text.length > MAX_BOARD_LENGTH) {
    throw new InputError(`it is over the limit of ${MAX_BOARD_LENGTH} characters`);
  }
  const fumen = isFumen(text) ? await readFumen(text) : undefined;
  const empty = emptyBoardFor(rules);
  if (fumen && empty.width !== WIDTH) {
    throw new InputError(`a fumen has ${WIDTH} columns, but these rules have ${empty.width}`);
  }
  const { rows = rowsIn(text, empty.width), pieces = [], hold = null } = fumen ?? {};
  if (fumen?.rows.length === 0) warn?.("the fumen's first page has no squares");
  const board = boardOf(rows, empty);
  return { board: keepsFullRows ? board : withoutFullRows(board), pieces, hold };
}

/**
 * Only rows of ten may be run together. On a narrower board, the rows of a wider one would then be
 * cut up into other rows.
 */
function rowsIn(written: string, width: number): string[] {
  // A spreadsheet, or a program's list of lists, has each square by itself.
  const squares = written.split(BETWEEN_ROWS).filter((word) => word !== "");
  const isSpaced = squares.length % width === 0 && squares.every((word) => word.length === 1);
  const text = !isSpaced
    ? written
    : width === WIDTH
    ? squares.join("").replace(/.{10}/g, "$& ")
    : written.split(ROW_END).map((row) => row.split(BETWEEN_ROWS).join("")).join(" ");
  const [heightLine = "", height = Infinity] = HEIGHT_LINE.exec(text) ?? [];
  const words = text.slice(heightLine.length).split(BETWEEN_ROWS).filter((word) => word !== "");
  const [{ length } = ""] = words;
  const isNumber = width === WIDTH && words.length === 1 && /^\d+$/.test(words[0]);
  if (isNumber && length > 2 * WIDTH && length !== DIGITS) {
    throw new InputError(`it has ${length} digits; it needs ${DIGITS}, the top row first`);
  }
  // Rows may be run together, as the 200 digits are.
  const rows = words.flatMap((word) =>
    width === WIDTH && word.length % WIDTH === 0 && !word.match(STRAY_MARKS)
      ? word.match(/[^]{10}/g)!
      : word
  );
  if (rows.length <= Number(height)) return rows;
  throw new InputError(`it has ${counted(rows.length, "row")}, but its first line says ${height}`);
}

function boardOf(rows: readonly string[], empty: Board): Board {
  const mistakes = rows.flatMap((text, row) => {
    const fault = faultOf(text, empty.width);
    return fault ? [{ row, message: `row ${row + 1}, ${quote(text)}, ${fault}` }] : [];
  });
  if (mistakes.length > 0) throw new RowsError(mistakes, rows);
  const marked = rows.map((row) => row.replace(/[_0]/g, ".").replace(/[XG1-9]/gi, "#"));
  const top = marked.findIndex((row) => /[^.]/.test(row));
  const stack = top < 0 ? [] : marked.slice(top);
  const room = empty.height + empty.hiddenRows;
  if (stack.length <= room) return parseBoard(stack, empty);
  throw new InputError(`it has ${stack.length} rows; at most ${room} fit`);
}

function faultOf(row: string, width: number): string | undefined {
  const strays = [...new Set(row.match(STRAY_MARKS))].slice(0, MOST_NAMED_MARKS);
  if (strays.length > 0) {
    const allowed = ". _ 0 for empty, and # X 1 or a piece's letter for filled";
    return `holds ${strays.map(quote).join(", ")}; allowed: ${allowed}`;
  }
  return row.length === width
    ? undefined
    : `has ${counted(row.length, "square")}; it needs ${width}`;
}
