import { counted } from "../../../engine/counted.ts";
import { InputError, quote } from "../../../engine/errors.ts";
import type { GameView } from "../../../engine/game.ts";
import { hasHalfTurn } from "../../../engine/rules/rules.ts";
import { holesOf } from "../../player/stack.ts";
import {
  fallingPiece,
  makeMove,
  type MoveResult,
  type TypedMove,
} from "../../player/untimed/moves.ts";
import type { History } from "../../player/untimed/history.ts";
import { bare, type Handler, type TextCommand } from "./command.ts";
import {
  columnSpan,
  describePiece,
  describePieces,
  describeScore,
  describeStack,
} from "./describe.ts";
import { drawWell } from "./draw.ts";

/** What the commands that move pieces need of a session: a free game's or a puzzle's. */
export interface TypedSession {
  readonly history: History;
  /** Why no piece can be moved now, if none can. */
  stopped(): string | undefined;
  /** Called when a piece has been dropped or held. Says what that has led to. */
  afterTurn(): Promise<string[]>;
  /** Called when something has been taken back. */
  afterUndo?(undone: "moves" | "turn"): void;
}

const MAX_COUNT = 99;
const ALL_THE_WAY = ["all", "wall", "max"];
const COUNTER_CLOCKWISE = ["ccw", "back", "left", "l", "counterclockwise", "anticlockwise"];
const CLOCKWISE = ["", "cw", "right", "r", "clockwise"];

/** The commands that free games and puzzles share. */
export const MOVE_COMMANDS: readonly TextCommand<TypedSession>[] = [
  {
    name: "look",
    aliases: ["board"],
    help: "Draw and describe the board: @ is the piece, + its landing.",
    read: bare(({ history }) => look(history.game)),
  },
  shift("left", "Move the piece left."),
  shift("right", "Move it right."),
  {
    name: "rotate",
    aliases: ["t", "tu", "tur", "turn", "cw"],
    argument: "[back] [N]",
    help: "Rotate it clockwise, or back the other way.",
    read: readTurn,
  },
  {
    name: "ccw",
    argument: "[N]",
    help: 'The same as "rotate back".',
    read: (argument) => steer("counterClockwise", readCount(argument)),
  },
  {
    name: "flip",
    aliases: ["f", "half", "half turn"],
    help: 'The same as "rotate 180", where the rules have that.',
    read: bare(flip),
  },
  shift("down", "Soft drop: lower it without locking it."),
  {
    name: "drop",
    aliases: ["x", "hard drop"],
    help: "Hard drop: drop it and lock it.",
    read: bare(drop),
  },
  { name: "hold", aliases: ["c"], help: "Swap it for the held piece.", read: bare(hold) },
  {
    name: "undo",
    help: "Take back this piece's moves or, if none, the last piece.",
    read: bare(undo),
  },
  {
    name: "score",
    aliases: ["s"],
    help: "Tell the score, lines and level.",
    read: bare(({ history }) => [describeScore(history.game)]),
  },
];

/** The board as a drawing, then in words. */
export function look(game: GameView): string[] {
  return [...drawWell(game), ...describeStack(game.board), ...describePieces(game)];
}

/** The line that makes these moves. */
export function spellMoves(moves: readonly TypedMove[]): string {
  const runs: { move: TypedMove; count: number }[] = [];
  for (const move of moves) {
    if (runs.at(-1)?.move === move && move !== "halfTurn") runs.at(-1)!.count++;
    else runs.push({ move, count: 1 });
  }
  const words: Partial<Record<TypedMove, string>> = {
    clockwise: "rotate",
    counterClockwise: "rotate back",
    halfTurn: "rotate 180",
  };
  return runs.map(({ move, count }) => `${words[move] ?? move}${count > 1 ? ` ${count}` : ""}`)
    .join(", ");
}

/** The session's game. Throws an `InputError` while no piece can be moved. */
export function openHistory(session: TypedSession): History {
  const reason = session.stopped();
  if (reason !== undefined) throw new InputError(reason);
  return session.history;
}

function play(history: History, move: TypedMove): MoveResult | undefined {
  const result = makeMove(history.match, move);
  if (result) history.keep(result.match);
  return result;
}

function shift(move: "left" | "right" | "down", help: string): TextCommand<TypedSession> {
  const read = (argument: string): Handler<TypedSession> =>
    steer(move, ALL_THE_WAY.includes(argument.toLowerCase()) ? Infinity : readCount(argument));
  const aliases = [move[0], `move ${move}`, ...move === "down" ? ["soft drop"] : []];
  return { name: move, aliases, argument: "[N|all]", help, read };
}

function readCount(text: string): number {
  const count = text === "" ? 1 : Number(text);
  if (/^\d*$/.test(text) && count >= 1 && count <= MAX_COUNT) return count;
  throw new InputError(`takes a number from 1 to ${MAX_COUNT}, not ${quote(text)}`);
}

function readTurn(argument: string): Handler<TypedSession> {
  if (["half", "180"].includes(argument.toLowerCase())) return flip;
  const [, way, count] = /^(\D*)(.*)$/s.exec(argument)!;
  const word = way.toLowerCase().replace(/[ -](?!$)/g, "").trim();
  if (CLOCKWISE.includes(word)) return steer("clockwise", readCount(count));
  if (COUNTER_CLOCKWISE.includes(word)) return steer("counterClockwise", readCount(count));
  throw new InputError(`takes "back", a number or both, not ${quote(argument)}`);
}

function flip(session: TypedSession): ReturnType<Handler<TypedSession>> {
  if (hasHalfTurn(session.history.game.rules)) return steer("halfTurn", 1)(session);
  throw new InputError('These rules have no 180; "rotate 2" rotates twice');
}

function steer(move: TypedMove, count: number): Handler<TypedSession> {
  return (session) => {
    const history = openHistory(session);
    let made = 0;
    while (made < count && play(history, move)) made++;
    const { board } = history.game;
    const piece = fallingPiece(history.game)!;
    const notes = [
      made === 0 && `It cannot ${/wise|Turn/.test(move) ? "rotate" : `go ${move}`}.`,
      made > 0 && made < count && count < Infinity && `Blocked after ${made}.`,
      made > 0 && move === "down" &&
      `Lowered to row ${board.height - piece.y - piece.shape.bottom}.`,
    ];
    return [[...notes.filter(Boolean), describePiece(board, piece)].join(" ")];
  };
}

async function drop(session: TypedSession): Promise<string[]> {
  const history = openHistory(session);
  const before = history.game;
  const report = describeDrop(before, play(history, "drop")!);
  return [report, ...await session.afterTurn()];
}

function describeDrop(before: GameView, { match: { game }, events }: MoveResult): string {
  const lines = game.lines - before.lines;
  const holes = holesOf(game.board).length - holesOf(before.board).length;
  const locks = events.flatMap((event) => {
    if (event.type !== "lock") return [];
    const columns = columnSpan("column", event.cells.map(([x]) => x + 1));
    const rows = columnSpan("row", event.cells.map(([, y]) => game.board.height - y));
    const spin = { none: "", mini: " Mini T-spin!", full: " T-spin!" }[event.spin];
    return [`${event.kind} locks in ${columns}, ${rows}.${spin}`];
  });
  return [
    ...locks,
    ...lines > 0 ? [`${counted(lines, "line")} cleared${lines === 4 ? ": a tetris!" : "."}`] : [],
    ...holes > 0 ? [`That makes ${counted(holes, "hole")}.`] : [],
    ...lines > 0 ? [describeScore(game)] : [],
  ].join(" ");
}

async function hold(session: TypedSession): Promise<string[]> {
  const history = openHistory(session);
  if (!history.game.rules.hold) throw new InputError("These rules have no hold");
  if (!play(history, "hold")) throw new InputError("You cannot hold now; drop this piece first");
  return await session.afterTurn();
}

function undo(session: TypedSession): string[] {
  const undone = session.history.undo();
  if (undone === undefined) throw new InputError("There is nothing to undo");
  session.afterUndo?.(undone);
  const what = undone === "turn" ? "the last piece" : "this piece's moves";
  return [`Took back ${what}.`, ...describePieces(session.history.game)];
}
