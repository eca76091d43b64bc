// The messages of the Tetris Bot Protocol. There y counts upward from the floor.
import * as v from "valibot";
import { AgentError } from "../../../agents/agent.ts";
import { type Board, squareAt, WIDTH } from "../../../engine/board.ts";
import { quote } from "../../../engine/errors.ts";
import { type Cell, drawnCells, PIECE_KINDS, type PieceKind } from "../../../engine/piece.ts";
import type { Position } from "../../../engine/position.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import { parseObject } from "../child/lines.ts";

const ROWS = 40;
const ORIENTATIONS = ["north", "east", "south", "west"] as const;
const RANDOMIZERS: Readonly<Record<string, string>> = { bag: "seven_bag", uniform: "uniform" };

/** Each piece facing north, around the square that a location names. */
const NORTH: Readonly<Record<PieceKind, readonly Cell[]>> = {
  T: drawnCells(".#./###", -1, -1),
  J: drawnCells("#../###", -1, -1),
  Z: drawnCells("##./.##", -1, -1),
  O: drawnCells("##/##", 0, -1),
  S: drawnCells(".##/##.", -1, -1),
  L: drawnCells("..#/###", -1, -1),
  I: drawnCells("####", -1, 0),
};

const move = v.object({
  location: v.object({
    type: v.picklist(PIECE_KINDS),
    orientation: v.picklist(ORIENTATIONS),
    x: v.number(),
    y: v.number(),
  }),
  spin: v.optional(v.unknown()),
});

/** A move as a bot names it. */
export type BotMove = v.InferOutput<typeof move>;

const BOT_MESSAGES = {
  info: v.object({ name: v.optional(v.unknown()) }),
  ready: v.object({}),
  suggestion: v.object({ moves: v.array(v.unknown()) }),
};

type BotMessage = keyof typeof BOT_MESSAGES;

/** Whether a line is a message of a type that we do not know, which the protocol says to ignore. */
export function isExtension(line: string): boolean {
  const { type } = (parseObject(line) ?? {}) as { type?: unknown };
  return typeof type === "string" && type !== "error" && !Object.hasOwn(BOT_MESSAGES, type);
}

/** Reads the message that is due. Throws an `AgentError` for any other line. */
export function readMessage<T extends BotMessage>(
  line: string,
  due: T,
): v.InferOutput<typeof BOT_MESSAGES[T]> {
  const message: { type?: unknown; reason?: unknown } = parseObject(line) ?? {};
  if (message.type === "error") throw new AgentError(`refused to play: ${quote(message.reason)}`);
  const { success, output } = v.safeParse(BOT_MESSAGES[due], message);
  if (success && message.type === due) return output;
  throw new AgentError(`printed ${quote(line)} in place of the message "${due}"`);
}

/** The well-formed moves of a suggestion. */
export function movesAmong(moves: readonly unknown[]): BotMove[] {
  return moves.filter((candidate) => v.is(move, candidate));
}

export function rulesMessage({ randomizer }: Rules): object {
  return { type: "rules", randomizer: RANDOMIZERS[randomizer] ?? "unknown" };
}

/** @param bag What the bag holds after the position's queue, under rules that deal from one. */
export function startMessage(position: Position, bag: readonly PieceKind[]): object {
  const { rules, board, hold, queue, combo, backToBack } = position;
  const type = RANDOMIZERS[rules.randomizer] ?? "unknown";
  const randomizer = rules.randomizer === "bag" ? { type, bag_state: bag } : { type };
  const rows = rowsOf(board);
  return { type: "start", hold, queue, combo, back_to_back: backToBack, board: rows, randomizer };
}

function rowsOf(board: Board): (string | null)[][] {
  return Array.from({ length: ROWS }, (_, row) =>
    Array.from({ length: WIDTH }, (_, x) => {
      const square = row < board.rows.length ? squareAt(board, x, board.height - 1 - row) : ".";
      return square === "." ? null : square === "#" ? "G" : square;
    }));
}

/** The squares that a move covers in a well of this height, as a placement lists them. */
export function cellsOfMove({ location }: BotMove, height: number): Cell[] {
  let offsets = NORTH[location.type];
  for (let turns = ORIENTATIONS.indexOf(location.orientation); turns > 0; turns--) {
    offsets = offsets.map(([x, y]) => [-y, x]);
  }
  return offsets.map(([x, y]): Cell => [location.x + x, height - 1 - location.y + y])
    .sort(([ax, ay], [bx, by]) => ay - by || ax - bx);
}
