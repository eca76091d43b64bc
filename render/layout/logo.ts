import { drawnCells, PIECE_KINDS } from "../../engine/piece.ts";
import { type Block, centred, type Item, type Size } from "./picture.ts";

export const NAME = "Stackwell";

/** The name's letters, in squares of half size: one column wide and half a row high. */
export const LETTERS = [
  "###/#../###/..#/###",
  "###/.#./.#./.#./.#.",
  "###/#.#/###/#.#/#.#",
  "###/#../#../#../###",
  "#.#/#.#/##./#.#/#.#",
  "#...#/#...#/#.#.#/#.#.#/#####",
  "###/#../##./#../###",
  "#../#../#../#../###",
  "#../#../#../#../###",
];

export const LOGO_SIZE: Size = { columns: 39, rows: 5 };

/** The name, built of squares in the pieces' colours. */
export function logo(width: number): Block {
  const items: Item[] = [{ type: "card", x: 0, y: 0, width, height: LOGO_SIZE.rows }];
  let x = centred(LOGO_SIZE.columns, width) + 1;
  LETTERS.forEach((drawing, i) => {
    const piece = { kind: PIECE_KINDS[i % PIECE_KINDS.length], cells: drawnCells(drawing, 0, 1) };
    items.push({ type: "mini", x, y: 1, piece });
    x += drawing.indexOf("/") + 1;
  });
  return { height: LOGO_SIZE.rows, items };
}
