import { emptyBoardFor } from "../../engine/create.ts";
import { InputError, printable, quote } from "../../engine/errors.ts";
import type { OwnPosition } from "../../engine/replay/own_position.ts";
import type { Rules } from "../../engine/rules/rules.ts";
import type { Setup } from "../../engine/setup.ts";
import { infoOf, readText } from "../formats/read.ts";
import { type Diagram, ownPosition, parseFirstPieces } from "../player/own_position.ts";
import { naming } from "../player/errors.ts";
import type { Values } from "./command.ts";
import { text, valued } from "./options.ts";
import { warn } from "./output.ts";

const MAX_BOARD_BYTES = 64 * 1024;

/** The options that start a game from a position of the user's own. */
export const POSITION_OPTIONS = {
  board: text("--board <board>", "a file, rows joined by /, a fumen string or link, or 200 digits"),
  pieces: valued("--pieces <letters>", "the pieces to deal first, such as TJI", parseFirstPieces),
};

/** What these options add to a game's setup. `--pieces` wins over the pieces of a fumen. */
export async function positionFrom(
  { board, pieces }: Partial<Values<typeof POSITION_OPTIONS>>,
  game: Setup,
): Promise<OwnPosition> {
  if (board === undefined) return pieces ? { firstPieces: pieces } : {};
  const diagram = await diagramFrom(board, game.rules);
  return ownPosition(game, { ...diagram, pieces: pieces ?? diagram.pieces });
}

/** Reads a value of `--board`. Without one, the board is empty. */
export async function diagramFrom(value: string | undefined, rules: Rules): Promise<Diagram> {
  if (value === undefined) return { board: emptyBoardFor(rules), pieces: [], hold: null };
  const { readBoard } = await import("../formats/boards/read_board.ts");
  const isPath = value.trim() !== "" && infoOf(value)?.isDirectory === false;
  const place = isPath ? printable(value) : "--board";
  const written = isPath ? await readText(value, MAX_BOARD_BYTES) : value;
  if (written.trim() === "") {
    const cause = isPath ? "the file is empty" : "it has no rows";
    throw new InputError(`${place}: ${cause}; for an empty board, leave --board out`);
  }
  return await naming(
    place,
    readBoard(written, rules, { warn: (message) => warn(`${place}: ${message}`) }),
  ).catch((error) => {
    if (!isPath && infoOf(value)) throw new InputError(`--board: ${quote(value)} is a folder`);
    const looksLikePath = !isPath && /^[^#@:]*\w\.[a-z]{2,4}$/.test(value);
    throw looksLikePath ? new InputError(`--board: there is no file ${quote(value)}`) : error;
  });
}
