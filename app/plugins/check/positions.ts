import { DEFAULT_LIMITS, type GameStart, type Turn } from "../../../agents/agent.ts";
import { gameStart, turnOf } from "../../../agents/turn.ts";
import { emptyBoardFor } from "../../../engine/create.ts";
import { parseBoard, parsePieces } from "../../../engine/notation.ts";
import { hasFrames, type Rules, widthOf } from "../../../engine/rules/rules.ts";
import { TurnGame } from "../../../engine/turn_game.ts";

/** A board that agents tend to trip over, and the pieces to try on it. */
export interface TestBoard {
  readonly name: string;
  /** The rows, top first, for a well of this height. */
  readonly rows: (height: number) => readonly string[];
  readonly pieces: string;
  readonly level?: number;
}

const repeated = (row: string, count: number): string[] => Array(count).fill(row);

export const POSITIONS: readonly TestBoard[] = [
  { name: "an empty board", rows: () => [], pieces: "TJZOSLI" },
  {
    name: "holes and overhangs",
    rows: () => ["##.......#", "#...##..##", "##.#######", "#.#.#.#.#.", ".########."],
    pieces: "TSJ",
  },
  { name: "four rows to clear", rows: () => repeated("#########.", 4), pieces: "IL" },
  { name: "a clear that empties the board", rows: () => repeated("####..####", 2), pieces: "O" },
  {
    name: "a stack at the ceiling",
    rows: (height) => ["##.......#", "###....###", ...repeated("####.#####", height - 2)],
    pieces: "OTI",
  },
  {
    name: "a single placement",
    rows: (height) => ["####..####", "####..####", ...repeated(".#########", height - 2)],
    pieces: "O",
  },
  {
    name: "a level at which walls are out of reach",
    rows: () => repeated("#.########", 12),
    pieces: "IZ",
    level: 29,
  },
];

/** A row without its outer columns. One that has lost its only gap gets a new one at that wall. */
function narrowed(row: string, width: number): string {
  const left = row.length - width >> 1;
  const kept = row.slice(left, left + width);
  if (kept.includes(".")) return kept;
  return row.indexOf(".") < left ? `.${kept.slice(1)}` : `${kept.slice(1)}.`;
}

/** A game that opens in a position. */
export interface Opening {
  readonly start: GameStart;
  readonly turn: Turn;
}

/** One opening for each of a position's pieces that has a placement under these rules. */
export function openingsOf({ rows, pieces, level }: TestBoard, rules: Rules): Opening[] {
  if (level !== undefined && !hasFrames(rules)) return [];
  const fitted = rows(rules.height).slice(-rules.height).map((row) =>
    narrowed(row, widthOf(rules))
  );
  const board = parseBoard(fitted, emptyBoardFor(rules));
  return [...pieces].flatMap((piece, index) => {
    const setup = { rules, game: index, board, level, pieces: parsePieces(`${piece}LSTJZOI`) };
    const game = new TurnGame(setup);
    return game.end ? [] : [{ start: gameStart(setup, DEFAULT_LIMITS), turn: turnOf(game) }];
  });
}
