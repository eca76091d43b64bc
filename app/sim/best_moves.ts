import type { Agent, Limits, Turn } from "../../agents/agent.ts";
import { gameStart } from "../../agents/turn.ts";
import { squareAt, WIDTH, withCells } from "../../engine/board.ts";
import { printable } from "../../engine/errors.ts";
import type { Placement } from "../../engine/placement.ts";
import { kindOf, type Position, startingPosition } from "../../engine/position.ts";
import type { Setup } from "../../engine/setup.ts";
import { wrap } from "../../render/layout/text.ts";
import type { SandboxedFeatures } from "../plugins/modules/features/sandboxed.ts";
import { fumenLink } from "../formats/boards/fumen.ts";
import { prosAndCons, type Ranked, rankPlacements } from "../player/review/ranking.ts";

const COLUMNS = 80;
const BOARDS_IN_A_ROW = 3;
const DRAWING_WIDTH = 2 * WIDTH + 5;

/** An agent's best `count` placements of a turn: drawn, explained, and as a fumen link if ten wide. */
export async function bestMoves(
  agent: Agent,
  setup: Setup,
  turn: Turn,
  { limits, count, own }: {
    readonly limits: Limits;
    readonly count: number;
    readonly own?: SandboxedFeatures;
  },
): Promise<string> {
  await agent.start?.(gameStart(setup, limits));
  const position = startingPosition(setup);
  const best = (await rankPlacements(agent, turn, position)).slice(0, count);
  const placements = best.map(({ placement }) => placement);
  const measured = await own?.measure(position.board, placements);
  const pages = placements.map((placement) => ({
    board: withCells(position.board, placement.cells, kindOf(position, placement)),
    pieces: [],
    hold: null,
  }));
  const start = { board: position.board, pieces: position.queue, hold: position.hold };
  return [
    `${printable(agent.name)}'s best ${best.length} of ${turn.placements.length} placements:`,
    drawings(position, placements),
    best.map((each, index) =>
      numbered(index + 1, explained(position, each, best[0])) + valuesOf(measured?.[index])
    ).join("\n"),
    ...position.board.width === WIDTH
      ? [await fumenLink(position.board.rows.length > 0 ? [start, ...pages] : pages)]
      : [],
  ].join("\n\n");
}

function numbered(number: number, text: string): string {
  const label = `${number}. `;
  return label + wrap(text, COLUMNS - label.length).join("\n".padEnd(label.length + 1));
}

function explained(position: Position, move: Ranked, best: Ranked): string {
  const { grade, rating } = move;
  const verdict = rating === undefined
    ? "Its choice"
    : `${grade[0].toUpperCase()}${grade.slice(1)}, rated ${Number(rating.toPrecision(4))}`;
  const reasons = prosAndCons(position, move, best);
  return reasons === "" ? `${verdict}.` : `${verdict}: ${reasons}.`;
}

/** The values of a user's features, on a line of their own. */
function valuesOf(features: Readonly<Record<string, number>> = {}): string {
  const values = Object.entries(features)
    .map(([name, value]) => `${name} ${Number(value.toPrecision(6))}`);
  return values.length === 0 ? "" : `\n   ${printable(values.join(", "))}`;
}

/** The stack is `#`, so that the letters are the piece alone. */
function drawings(position: Position, placements: readonly Placement[]): string {
  const { board } = position;
  const top = Math.min(
    board.height - board.rows.length,
    ...placements.map(({ cells }) => cells[0][1]),
  );
  const columns = [...Array(board.width).keys()];
  const blocks = placements.map((placement, index) => {
    const markAt = (x: number, y: number): string =>
      placement.cells.some((cell) => cell[0] === x && cell[1] === y)
        ? kindOf(position, placement)
        : squareAt(board, x, y).replace(/[^.]/, "#");
    const rows = Array.from(
      { length: board.height - top },
      (_, row) => `|${columns.map((x) => markAt(x, top + row)).join(" ")}|`,
    );
    return [`${index + 1}.`, ...rows, ` ${columns.map((x) => (x + 1) % 10).join(" ")}`];
  });
  const bands = [];
  while (blocks.length > 0) bands.push(sideBySide(blocks.splice(0, BOARDS_IN_A_ROW)));
  return bands.join("\n\n");
}

function sideBySide(blocks: readonly string[][]): string {
  const line = (row: number): string =>
    blocks.map((block) => block[row].padEnd(DRAWING_WIDTH)).join("").trimEnd();
  return blocks[0].map((_, row) => line(row)).join("\n");
}
