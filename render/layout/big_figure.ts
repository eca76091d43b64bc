import { drawnCells } from "../../engine/piece.ts";
import type { ShownFigure } from "../scene.ts";
import { NOTHING } from "./blocks.ts";
import { type Block, type Item, shifted } from "./picture.ts";
import { onCard } from "./pieces.ts";

/** Digits in squares of half size: one column wide and half a row high. */
const DRAWINGS: Readonly<Record<string, string>> = {
  "0": "###/#.#/#.#/#.#/###",
  "1": ".#./##./.#./.#./###",
  "2": "###/..#/###/#../###",
  "3": "###/..#/###/..#/###",
  "4": "#.#/#.#/###/..#/..#",
  "5": "###/#../###/..#/###",
  "6": "###/#../###/#.#/###",
  "7": "###/..#/..#/..#/..#",
  "8": "###/#.#/###/#.#/###",
  "9": "###/#.#/###/..#/###",
  ":": "./#/./#/.",
  ".": "././././#",
};
const ROWS = 3;

/** A score or a time in digits three rows high. One that is too long is left out. */
export function bigFigure(
  figure: ShownFigure | undefined,
  width: number,
  place: "right" | "middle" = "right",
): Block {
  if (figure === undefined) return NOTHING;
  const items: Item[] = [];
  let x = width;
  for (const character of [...figure.value].reverse()) {
    const drawing = DRAWINGS[character];
    x -= drawing.indexOf("/") + 1;
    items.push({ type: "mini", x, y: 0, piece: { kind: "I", cells: drawnCells(drawing, 0, 1) } });
  }
  if (x < 0) return NOTHING;
  return onCard(shifted(items, place === "middle" ? -Math.floor(x / 2) : 0, 0), width, ROWS);
}
