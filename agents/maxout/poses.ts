import { WIDTH } from "../../engine/board.ts";
import { NINTENDO_SHAPES } from "../../engine/nintendo.ts";
import { PIECE_KINDS, type Shape } from "../../engine/piece.ts";
import { nearMisses } from "../misdrop.ts";

/** The visible rows. Here rows count upward: row 0 lies on the floor. */
export const ROWS_IN_WELL = 20;
/** The row of a new piece's pivot. */
export const SPAWN_ROW = ROWS_IN_WELL - 1;
/** The most poses that a piece has. */
export const MAX_POSES = 34;

const SPAWN_COLUMN = 5;

/**
 * A piece's poses, as flat tables. A pose is an orientation and a column inside the walls:
 * a position without its row.
 */
export interface Poses {
  readonly count: number;
  readonly spawn: number;
  /** For each pose, four pairs: a square's column, and how far it lies below the pivot. */
  readonly squares: Int8Array;
  /** For each pose, its first column and the column past its last. */
  readonly spans: Int8Array;
  /** For each pose, four entries: how far each column's lowest square lies below the pivot. */
  readonly undersides: Int8Array;
  /** For each pose, the rows that it fills when its pivot is in row 1, as a bit mask. */
  readonly rows: Int8Array;
  /** Where each pose's presses start in `presses`, and where the last pose's end. */
  readonly firstPress: Int16Array;
  /** One pair a press: the pose after its shift, and the pose after its turn as well. */
  readonly presses: Int8Array;
  /** For each pose, 1 for the poses that a misdrop may turn it into. */
  readonly misdrops: readonly Uint8Array[];
}

/** The poses of each piece, by its number. */
export const POSES: readonly Poses[] = PIECE_KINDS.map((kind) => posesOf(NINTENDO_SHAPES[kind]));

function posesOf(shapes: readonly Shape[]): Poses {
  const poses = shapes.flatMap((shape) =>
    Array.from(
      { length: WIDTH - shape.right + shape.left },
      (_, i) => ({ shape, x: i - shape.left }),
    )
  );
  const indexOf = (turn: number, x: number): number =>
    poses.findIndex((pose) => pose.shape.turn === turn && pose.x === x);

  const firstPress = [0];
  const presses: number[] = [];
  for (const [from, { shape: { turn }, x }] of poses.entries()) {
    for (const newTurn of new Set([0, 1, 3].map((by) => (turn + by) % shapes.length))) {
      for (const newX of [x, x - 1, x + 1]) {
        const shifted = indexOf(turn, newX);
        const turned = indexOf(newTurn, newX);
        if (shifted >= 0 && turned >= 0 && turned !== from) presses.push(shifted, turned);
      }
    }
    firstPress.push(presses.length);
  }
  const aims = poses.map(({ shape, x }) => ({
    cells: shape.cells.map(([dx, dy]) => [x + dx, dy] as const),
    useHold: false,
  }));
  return {
    count: poses.length,
    spawn: indexOf(0, SPAWN_COLUMN),
    squares: Int8Array.from(aims.flatMap(({ cells }) => cells.flat())),
    spans: Int8Array.from(poses.flatMap(({ shape, x }) => [x + shape.left, x + shape.right + 1])),
    undersides: Int8Array.from(poses.flatMap(({ shape }) => undersideOf(shape))),
    rows: Int8Array.from(poses, ({ shape }) => (2 << 1 - shape.top) - (1 << 1 - shape.bottom)),
    firstPress: Int16Array.from(firstPress),
    presses: Int8Array.from(presses),
    misdrops: aims.map((aim) => nearMisses(aim, aims))
      .map((misses) => Uint8Array.from(aims, (aim) => Number(misses.includes(aim)))),
  };
}

function undersideOf({ cells, left }: Shape): number[] {
  return [0, 1, 2, 3].map((column) => cells.findLast(([dx]) => dx === left + column)?.[1] ?? 0);
}
