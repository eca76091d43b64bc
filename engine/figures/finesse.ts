import { type Board, emptyBoard, fits, squareAt } from "../board.ts";
import { Button } from "../buttons.ts";
import { type Cell, cellsOf, moved, type Piece, PIECE_KINDS } from "../piece.ts";
import { rotationOf, spawned, turned } from "../rotation.ts";
import type { FrameRules } from "../rules/rules.ts";
import { type Figure, isGuideline } from "./figure.ts";
import { countButtons } from "./speed.ts";

const STEERING = Button.left | Button.right | Button.clockwise | Button.counterClockwise;
const HALF_TURN_KEYS = 2;

interface Finesse {
  readonly faults: number;
  /** For the falling piece: the keys spent on it. */
  readonly used: number;
}

/** The shifts and turns beyond the fewest. A piece that lies under a square is not judged. */
export const finesseFaults: Figure<Finesse> = {
  label: "Finesse faults",
  unit: "count",
  suits: isGuideline,
  start: () => afresh(0),
  next(before, { game, events, pressed, board }) {
    const used = before.used + countButtons(pressed & STEERING) +
      (pressed & Button.halfTurn ? HALF_TURN_KEYS : 0);
    const lock = events.find((event) => event.type === "lock");
    if (lock && isGuideline(game) && !isCovered(board, lock.cells)) {
      return afresh(before.faults + Math.max(used - leastKeys(game.rules, lock.cells), 0));
    }
    const isNewPiece = lock || events.some(({ type }) => type === "hold" || type === "undo");
    return isNewPiece ? afresh(before.faults) : { ...before, used };
  },
  value: (game, { faults }) => isGuideline(game) ? faults : null,
};

const tables = new WeakMap<FrameRules, ReadonlyMap<string, number>>();

/** The fewest taps, quarter turns and slides to a wall that give these cells' shape and columns. */
export function leastKeys(rules: FrameRules, cells: readonly Cell[]): number {
  if (!tables.has(rules)) tables.set(rules, searchLeastKeys(rules));
  return tables.get(rules)!.get(outlineOf(cells)) ?? Infinity;
}

/** Breadth first, on an empty board. */
function searchLeastKeys(rules: FrameRules): Map<string, number> {
  const rotation = rotationOf(rules);
  const board = emptyBoard(rules.height, rotation.hiddenRows);
  const least = new Map<string, number>();
  const seen = new Set<string>();
  const queue = PIECE_KINDS.map((kind) => ({ piece: spawned(rotation, kind), keys: 0 }));
  for (const { piece, keys } of queue) {
    const { kind, turn } = piece.shape;
    const state = [kind, turn, piece.x].join();
    if (seen.has(state)) continue;
    seen.add(state);
    const outline = outlineOf(cellsOf(piece));
    if (!least.has(outline)) least.set(outline, keys);
    const turns = [rotation.clockwise, rotation.counterClockwise]
      .flatMap((table) => turned(board, piece, table[kind][turn])?.piece ?? []);
    const shifts = [-1, 1].flatMap((way) =>
      [1, Infinity].map((most) => slid(board, piece, way, most))
    );
    queue.push(...[...turns, ...shifts].map((piece) => ({ piece, keys: keys + 1 })));
  }
  return least;
}

function slid(board: Board, piece: Piece, way: number, most: number): Piece {
  const next = moved(piece, way, 0);
  return most > 0 && fits(board, next) ? slid(board, next, way, most - 1) : piece;
}

/** Sorted cells, whatever their height. */
function outlineOf(cells: readonly Cell[]): string {
  return cells.map(([x, y]) => [x, y - cells[0][1]]).join();
}

function isCovered(board: Board, cells: readonly Cell[]): boolean {
  return cells.some(([x, y]) => {
    for (let above = board.height - board.rows.length; above < y; above++) {
      if (squareAt(board, x, above) !== ".") return true;
    }
    return false;
  });
}

function afresh(faults: number): Finesse {
  return { faults, used: 0 };
}
