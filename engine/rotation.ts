import { type Board, emptyBoard, fits, WIDTH } from "./board.ts";
import { NINTENDO_SHAPES } from "./nintendo.ts";
import { byKind, type Piece, type PieceKind, type Shape, type ShapeTable } from "./piece.ts";
import { type FrameRules, hasFrames, type Rules } from "./rules/rules.ts";
import { halfTurnKicks, SRS_SHAPES, SRS_STATES } from "./standard/srs.ts";

/** In a mask of the columns that a piece may be in, column x is bit x + `COLUMN_MARGIN`. */
export const COLUMN_MARGIN = 2;
const EVERY_COLUMN = -1;
/** A well in which no kick from row 0 meets the floor or the ceiling. */
const OPEN_AIR = emptyBoard(100, 100);

/** One offset that a turn tries. */
export interface Kick {
  readonly dx: number;
  readonly dy: number;
  /** The columns from which it is tried. */
  readonly columns: number;
}

/** What a turn leads to: a shape, at the first of the kicks that fits. */
export interface Turning {
  readonly shape: Shape;
  readonly kicks: readonly Kick[];
}

/** How pieces appear and turn under some rules. */
export interface RotationSystem {
  readonly shapes: ShapeTable;
  /** For each orientation, the first with the same outline: an upside-down S has an S's. */
  readonly twins: ShapeTable;
  readonly spawn: { readonly x: number; readonly y: number; readonly fallsAtOnce: boolean };
  readonly hiddenRows: number;
  /** The most rows below a piece's `y` in which a turn in an empty well puts one of its squares. */
  readonly turnDepth: Readonly<Record<PieceKind, number>>;
  /** By the `id` of the shape that turns. */
  readonly clockwise: readonly Turning[];
  readonly counterClockwise: readonly Turning[];
  /** Only people make half turns: no placement is listed for one. */
  readonly halfTurn: readonly Turning[];
}

const GEOMETRIES = {
  nintendo: { shapes: NINTENDO_SHAPES, spawn: { x: 5, y: 0, fallsAtOnce: false }, hiddenRows: 2 },
  srs: { shapes: SRS_SHAPES, spawn: { x: 3, y: -2, fallsAtOnce: true }, hiddenRows: 20 },
};

const byRules = new WeakMap<FrameRules, RotationSystem>();
/** Copies of a rule set share one system, and with it all that searches have kept. */
const byDescription = new Map<string, RotationSystem>();
const MOST_KEPT = 32;

/** The rotation system of these rules. */
export function rotationOf(rules: FrameRules): RotationSystem {
  let system = byRules.get(rules);
  if (system === undefined) byRules.set(rules, system = sharedSystem(rules));
  return system;
}

function sharedSystem(rules: FrameRules): RotationSystem {
  const description = rules.step === "standard"
    ? JSON.stringify([rules.rotation, rules.wallKick, rules.kicks])
    : rules.step;
  if (!byDescription.has(description)) {
    if (byDescription.size === MOST_KEPT) byDescription.clear();
    byDescription.set(description, buildSystem(rules));
  }
  return byDescription.get(description)!;
}

/** A new piece of this kind, where it appears. */
export function spawned({ shapes, spawn }: RotationSystem, kind: PieceKind): Piece {
  return { shape: shapes[kind][0], x: spawn.x, y: spawn.y };
}

/** How a piece lies when it appears, and so in a preview. Without frames, as on the cartridge. */
export function spawnShapeOf(rules: Rules, kind: PieceKind): Shape {
  return (hasFrames(rules) ? rotationOf(rules).shapes : NINTENDO_SHAPES)[kind][0];
}

/** The turned piece and the index of the kick that it took, unless none fits. */
export function turned(
  board: Board,
  { x, y }: Piece,
  { shape, kicks }: Turning,
): { piece: Piece; kick: number } | undefined {
  for (let kick = 0; kick < kicks.length; kick++) {
    const { dx, dy, columns } = kicks[kick];
    const piece = { shape, x: x + dx, y: y + dy };
    if ((columns >> (x + COLUMN_MARGIN) & 1) === 1 && fits(board, piece)) return { piece, kick };
  }
}

function buildSystem(rules: FrameRules): RotationSystem {
  const geometry = GEOMETRIES[rules.step === "standard" ? rules.rotation : "nintendo"];
  const turnings = (direction: number): Turning[] => {
    const table: Turning[] = [];
    for (const from of Object.values(geometry.shapes).flat()) {
      const all = geometry.shapes[from.kind];
      const shape = all[(from.turn + direction + all.length) % all.length];
      table[from.id] = { shape, kicks: kicksOf(rules, from, shape) };
    }
    return table;
  };
  const [clockwise, counterClockwise] = [turnings(1), turnings(-1)];
  return {
    ...geometry,
    twins: byKind((kind) =>
      geometry.shapes[kind].map(({ rows }, _, all) => all.find((s) => `${s.rows}` === `${rows}`)!)
    ),
    turnDepth: byKind((kind) =>
      Math.max(
        ...geometry.shapes[kind].flatMap((from) =>
          [clockwise, counterClockwise].map((table) => depthOf(from, table[from.id]))
        ),
      )
    ),
    clockwise,
    counterClockwise,
    halfTurn: turnings(2),
  };
}

/** The lowest row, counted from a piece's `y`, that it fills before or after a turn between walls. */
function depthOf(from: Shape, turning: Turning): number {
  let depth = from.bottom;
  // A single piece at -0 would have V8 box the `x` of every piece.
  for (let x = 0 - from.left; x + from.right < WIDTH; x++) {
    const after = turned(OPEN_AIR, { shape: from, x, y: 0 }, turning)?.piece;
    if (after !== undefined) depth = Math.max(depth, after.y + after.shape.bottom);
  }
  return depth;
}

function kicksOf(rules: FrameRules, from: Shape, to: Shape): Kick[] {
  const inPlace = { dx: 0, dy: 0, columns: EVERY_COLUMN };
  if (rules.step !== "standard" || from === to) return [inPlace];
  if (rules.kicks === null) return rules.wallKick ? [inPlace, ...wallKicks(from, to)] : [inPlace];
  const table = from.kind === "I" ? rules.kicks.I : rules.kicks.others;
  const turn = SRS_STATES[from.turn] + SRS_STATES[to.turn];
  const offsets = table[turn] ?? halfTurnKicks(from.kind, turn);
  return offsets.map(([dx, dy]) => ({ dx, dy, columns: EVERY_COLUMN }));
}

/** For each column from which the turn would cross a wall, the least shift that avoids it. */
function wallKicks(from: Shape, to: Shape): Kick[] {
  const kicks: Kick[] = [];
  for (let x = -from.left; x + from.right < WIDTH; x++) {
    const dx = Math.max(0, -(x + to.left)) - Math.max(0, x + to.right - (WIDTH - 1));
    if (dx !== 0) kicks.push({ dx, dy: 0, columns: 1 << (x + COLUMN_MARGIN) });
  }
  return kicks;
}
