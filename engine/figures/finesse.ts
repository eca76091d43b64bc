import { type Board, emptyBoard, fits, squareAt } from "../board.ts";
import { Button } from "../buttons.ts";
import { type Cell, cellsOf, moved, type Piece, PIECE_KINDS } from "../piece.ts";
import { rotationOf, spawned, turned } from "../rotation.ts";
import type { FrameRules } from "../rules/rules.ts";
import { type BusyFrame, type Figure, isGuideline } from "./figure.ts";

/** The keys that steer a piece, in the order in which the rules act on them within a frame. */
const STEERING = ["left", "right", "clockwise", "counterClockwise", "halfTurn"] as const;
/** What a sideways key is called once it is held long enough to repeat. */
const DAS = { left: "dasLeft", right: "dasRight" } as const;

/** One press that steers a piece. */
export type FinesseKey = (typeof STEERING)[number] | (typeof DAS)[keyof typeof DAS];

interface Finesse {
  readonly faults: number;
  /** Those that were spent on the falling piece. */
  readonly keys: readonly FinesseKey[];
}

/** The shifts and turns beyond the fewest. */
export const finesseFaults: Figure<Finesse> = {
  label: "Finesse faults",
  unit: "count",
  suits: isGuideline,
  start: () => ({ faults: 0, keys: [] }),
  next(before, frame) {
    const { game, events, board } = frame;
    const keys = keysAfter(before.keys, frame);
    const lock = events.find((event) => event.type === "lock");
    const wasted = lock && isGuideline(game) ? wastedKeys(game.rules, board, lock.cells, keys) : 0;
    const isNewPiece = lock || events.some(({ type }) => type === "hold" || type === "undo");
    return { faults: before.faults + wasted, keys: isNewPiece ? [] : keys };
  },
  value: (game, { faults }) => isGuideline(game) ? faults : null,
};

/** The keys that were spent on a piece, after one more frame. */
export function keysAfter(
  keys: readonly FinesseKey[],
  { pressed, events }: Pick<BusyFrame, "pressed" | "events">,
): readonly FinesseKey[] {
  const added = STEERING.filter((key) => pressed & Button[key]);
  const repeats = !(pressed & (Button.left | Button.right)) &&
    events.some(({ type }) => type === "shift");
  const held = repeats ? keys.findLastIndex((key) => isTap(key) || isDas(key)) : -1;
  return [...keys.map((key, i) => i === held && isTap(key) ? DAS[key] : key), ...added];
}

/**
 * The keys beyond the fewest that put a piece on these cells. A half turn counts as two. A piece that
 * lies under a square could not have been dropped straight, and is not judged.
 */
export function wastedKeys(
  rules: FrameRules,
  board: Board,
  cells: readonly Cell[],
  keys: readonly FinesseKey[],
): number {
  const fewest = isCovered(board, cells) ? undefined : fewestKeys(rules, cells);
  const used = keys.length + keys.filter((key) => key === "halfTurn").length;
  return Math.max(used - (fewest?.length ?? used), 0);
}

/** The fewest taps, quarter turns and slides to a wall that give these cells' shape and columns. */
export function fewestKeys(
  rules: FrameRules,
  cells: readonly Cell[],
): readonly FinesseKey[] | undefined {
  return finessePaths(rules).get(outlineOf(cells))?.keys;
}

/** A way to steer a piece that has just spawned, and where that leaves it. */
export interface FinessePath {
  readonly piece: Piece;
  readonly keys: readonly FinesseKey[];
}

const tables = new WeakMap<FrameRules, ReadonlyMap<string, FinessePath>>();

/** A shortest path to every shape in every column of an empty board, each under a key of its own. */
export function finessePaths(rules: FrameRules): ReadonlyMap<string, FinessePath> {
  if (!tables.has(rules)) tables.set(rules, searchPaths(rules));
  return tables.get(rules)!;
}

/** Whether a square of the board lies anywhere above one of these cells. */
export function isCovered(board: Board, cells: readonly Cell[]): boolean {
  return cells.some(([x, y]) => {
    for (let above = board.height - board.rows.length; above < y; above++) {
      if (squareAt(board, x, above) !== ".") return true;
    }
    return false;
  });
}

/** Breadth first. */
function searchPaths(rules: FrameRules): Map<string, FinessePath> {
  const rotation = rotationOf(rules);
  const board = emptyBoard(rules.height, rotation.hiddenRows);
  const shortest = new Map<string, FinessePath>();
  const seen = new Set<string>();
  const queue = PIECE_KINDS.map((kind): FinessePath => ({
    piece: spawned(rotation, kind),
    keys: [],
  }));
  for (const { piece, keys } of queue) {
    const { kind, turn } = piece.shape;
    const state = [kind, turn, piece.x].join();
    if (seen.has(state)) continue;
    seen.add(state);
    const outline = outlineOf(cellsOf(piece));
    if (!shortest.has(outline)) shortest.set(outline, { piece, keys });
    const add = (key: FinesseKey, next: Piece | undefined): void => {
      if (next) queue.push({ piece: next, keys: [...keys, key] });
    };
    for (const [key, way] of [["left", -1], ["right", 1]] as const) {
      add(key, slid(board, piece, way, 1));
      add(DAS[key], slid(board, piece, way, Infinity));
    }
    for (const key of ["clockwise", "counterClockwise"] as const) {
      add(key, turned(board, piece, rotation[key][piece.shape.id])?.piece);
    }
  }
  return shortest;
}

function slid(board: Board, piece: Piece, way: number, most: number): Piece {
  const next = moved(piece, way, 0);
  return most > 0 && fits(board, next) ? slid(board, next, way, most - 1) : piece;
}

/** Sorted cells, whatever their height. */
function outlineOf(cells: readonly Cell[]): string {
  return cells.map(([x, y]) => [x, y - cells[0][1]]).join();
}

function isTap(key: FinesseKey): key is keyof typeof DAS {
  return key in DAS;
}

function isDas(key: FinesseKey): boolean {
  return key === DAS.left || key === DAS.right;
}
