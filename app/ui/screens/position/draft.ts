import { emptyBoardFor } from "../../../../engine/create.ts";
import { type FrameRules, MAX_START_LEVEL } from "../../../../engine/rules/rules.ts";
import type { Setup } from "../../../../engine/setup.ts";
import {
  type BoardFormats,
  type Diagram,
  ownPosition,
  parseFirstPieces,
} from "../../../player/own_position.ts";

/** A position being put together. A change that is refused throws an `InputError`, and is not made. */
export class Draft {
  diagram: Diagram;
  /** The text that the board was read from. */
  boardText = "";

  constructor(
    private readonly boards: BoardFormats,
    public rules: FrameRules,
    public level: number,
  ) {
    this.diagram = { board: emptyBoardFor(rules), pieces: [], hold: null };
  }

  /** The game that starts here, less its seed. */
  get setup(): Setup<FrameRules> {
    const game = { rules: this.rules, level: this.level };
    return { ...game, ...ownPosition(game, this.diagram) };
  }

  /** A fumen's pieces replace those given so far. Resolves to any warning. */
  async setBoard(text: string): Promise<string | undefined> {
    let warning: string | undefined;
    const read = await this.boards.read(text, this.rules, { warn: (message) => warning = message });
    this.diagram = read.pieces.length > 0 ? read : { ...read, pieces: this.diagram.pieces };
    this.boardText = text;
    return warning;
  }

  setPieces(text: string): void {
    this.diagram = { ...this.diagram, pieces: text.trim() === "" ? [] : parseFirstPieces(text) };
  }

  /** The board is read again, since rules differ in how many rows they have. */
  async setRules(rules: FrameRules): Promise<void> {
    const { board } = await this.boards.read(this.boardText, rules);
    this.diagram = { ...this.diagram, board };
    this.rules = rules;
    this.changeLevel(0);
  }

  changeLevel(step: number): void {
    this.level = Math.min(Math.max(this.level + step, this.rules.firstLevel), MAX_START_LEVEL);
  }
}
