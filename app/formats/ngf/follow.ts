import {
  bitsIn,
  type Board,
  fits,
  fullRows,
  WIDTH,
  withCells,
  withRows,
} from "../../../engine/board.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { afterScan } from "../../../engine/nes/clearing.ts";
import { NINTENDO_SHAPES } from "../../../engine/nintendo.ts";
import {
  type Cell,
  cellsOf,
  type Piece,
  type PieceKind,
  samePlace,
  TALLEST_PIECE,
} from "../../../engine/piece.ts";
import { nes } from "../../../engine/rules/builtin.ts";
import { sum } from "../../../engine/sum.ts";
import type { Frame } from "./frames.ts";

/**
 * Tracking gives up after this many frames in a row that do not fit the known stack. A line clear
 * takes fewer.
 */
const PATIENCE = 40;
/** Tracking starts, or starts again, once this many frames in a row show the same stack. */
const CLEAN_FRAMES = 3;

const EMPTY = emptyBoardFor(nes);
/** Each shape by its rows, top first. */
const SHAPES = new Map(
  Object.values(NINTENDO_SHAPES).flat().map((shape) => [shape.rows.join(), shape]),
);

/** A stack, the piece that falls on it, and the index of the first frame that shows both. */
export interface Sighting {
  readonly board: Board;
  readonly kind: PieceKind;
  readonly frame: number;
}

/** A piece whose place is proved by the stack that followed it. */
export interface FollowedMove extends Sighting {
  readonly cells: readonly Cell[];
  readonly cleared: number;
  /** The index of the frame in which it came to rest, or else the last in which it was seen. */
  readonly lockFrame: number;
  readonly next: Sighting;
}

/** The moves that the frames prove, and the indexes of the frames after which some are missing. */
export function follow(frames: readonly Frame[]): { moves: FollowedMove[]; gaps: number[] } {
  const moves: FollowedMove[] = [];
  const gaps: number[] = [];
  let sighting = takeUp(frames, 0);
  if (sighting && squaresIn(sighting.board.rows) > squaresIn(frames[0].well)) gaps.push(0);
  while (sighting) {
    const { move, lastSeen } = followPiece(frames, sighting);
    const next = move?.next ?? takeUp(frames, lastSeen + 1);
    if (move) moves.push(move);
    else if (isGap(frames, sighting, lastSeen, next)) gaps.push(lastSeen);
    sighting = next;
  }
  return { moves, gaps };
}

/** Nothing is missing if the same stack is found again, or if no line is cleared after the last. */
function isGap(
  frames: readonly Frame[],
  lost: Sighting,
  lastSeen: number,
  next?: Sighting,
): boolean {
  if (next) return next.board.rows.join() !== lost.board.rows.join();
  return (frames.at(-1)!.lines ?? 0) > (frames[lastSeen].lines ?? Infinity);
}

/**
 * Watches a piece until a frame shows the next piece, above a stack that only one resting place of
 * this piece explains. A frame can be misread, so a second must confirm it: an earlier one with the
 * piece at rest in that place, or a later one with the same stack.
 */
function followPiece(
  frames: readonly Frame[],
  sighting: Sighting,
): { move?: FollowedMove; lastSeen: number } {
  const { board, kind } = sighting;
  const landings = landingsOf(board, kind);
  let [lastSeen, lockFrame] = [sighting.frame, sighting.frame];
  let seenAt: Piece | undefined;
  const firstSigns = new Map<Landing, Sighting>();
  for (let frame = lastSeen; frame < frames.length && frame - lastSeen <= PATIENCE; frame++) {
    const { well } = frames[frame];
    const falling = pieceOver(board, well);
    if (falling?.shape.kind === kind) {
      if (!samePlace(falling, seenAt)) lockFrame = frame;
      [seenAt, lastSeen] = [falling, frame];
      continue;
    }
    const fitting = landings.filter(({ after }) => pieceOver(after, well));
    const seen = fitting.find(({ piece }) => samePlace(piece, seenAt));
    const landing = seen ?? (fitting.length === 1 ? fitting[0] : undefined);
    if (landing === undefined) continue;
    const next = { board: landing.after, kind: pieceOver(landing.after, well)!.shape.kind, frame };
    const first = firstSigns.get(landing);
    if (seen || first?.kind === next.kind) {
      const { piece, cleared } = landing;
      const move = { ...sighting, cells: cellsOf(piece), cleared, lockFrame, next: first ?? next };
      return { move: seen ? { ...move, next } : move, lastSeen };
    }
    firstSigns.set(landing, next);
  }
  return { lastSeen };
}

interface Landing {
  readonly piece: Piece;
  readonly after: Board;
  readonly cleared: number;
}

/** Every place in which the piece would rest, whether or not it can be steered there. */
function landingsOf(board: Board, kind: PieceKind): Landing[] {
  const landings: Landing[] = [];
  for (const shape of NINTENDO_SHAPES[kind]) {
    for (let x = 0; x < WIDTH; x++) {
      for (let y = -shape.top; y < board.height; y++) {
        const piece = { shape, x, y };
        if (!fits(board, piece) || fits(board, piece, 1)) continue;
        const cells = cellsOf(piece);
        const { board: after, rows } = afterScan(withCells(board, cells, kind), kind, cells);
        landings.push({ piece, after, cleared: rows });
      }
    }
  }
  return landings;
}

/** The first stack, from this frame on, over which one piece is seen to move in clean frames. */
function takeUp(frames: readonly Frame[], from: number): Sighting | undefined {
  for (let frame = from; frame + CLEAN_FRAMES <= frames.length; frame++) {
    const { well } = frames[frame];
    // A stack has no empty row in it, so what is above one is falling.
    const board = withRows(EMPTY, well.slice(0, Math.max(well.indexOf(0), 0)));
    const piece = pieceOver(board, well);
    if (piece === undefined || fullRows(board).length > 0) continue;
    const later = frames.slice(frame + 1, frame + CLEAN_FRAMES)
      .map(({ well }) => pieceOver(board, well));
    const { kind } = piece.shape;
    if (later.every((each) => each?.shape.kind === kind)) return { board, kind, frame };
  }
}

/** The piece that a well shows, if it shows this stack, one whole piece and nothing else. */
function pieceOver({ rows, height }: Board, well: readonly number[]): Piece | undefined {
  if (rows.some((row, index) => (row & ~well[index]) !== 0)) return undefined;
  const extra = well.map((row, index) => row & ~rows[index]);
  const [low, high] = [extra.findIndex(Boolean), extra.findLastIndex(Boolean)];
  if (low < 0 || high - low >= TALLEST_PIECE) return undefined;
  const own = extra.slice(low, high + 1).reverse();
  const columns = own.reduce((all, row) => all | row);
  const left = 31 - Math.clz32(columns & -columns);
  const shape = SHAPES.get(own.map((row) => row >> left).join());
  return shape && { shape, x: left - shape.left, y: height - 1 - high - shape.top };
}

function squaresIn(rows: readonly number[]): number {
  return sum(rows.map(bitsIn));
}
