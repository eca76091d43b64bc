import type { GameView } from "../../../engine/game.ts";
import type { Match } from "../../../engine/match.ts";
import { samePlace } from "../../../engine/piece.ts";
import { fallingPiece } from "./moves.ts";

/** A match under untimed rules, whose pieces can be taken back. */
export class History {
  /** The match as each piece found it. */
  readonly #turns: Match[];

  constructor(public match: Match) {
    this.#turns = [match.clone()];
  }

  get game(): GameView {
    return this.match.game;
  }

  /** Goes on from `match`. Call this whenever a piece may have appeared, or the game ended. */
  keep(match: Match = this.match): void {
    this.match = match;
    const isNewTurn = match.game.placed > this.#turns.at(-1)!.game.placed;
    if (isNewTurn || match.end) this.#turns.push(match.clone());
  }

  /** Takes back this piece's moves or, if it has none, the piece before. Says which it was. */
  undo(): "moves" | "turn" | undefined {
    const [now, then] = [this.game, this.#turns.at(-1)!.game];
    const isUntouched = now.canHold === then.canHold &&
      samePlace(fallingPiece(now), fallingPiece(then));
    if (isUntouched && this.#turns.length === 1) return undefined;
    this.returnTo(this.#turns.length - (isUntouched ? 2 : 1));
    return isUntouched ? "turn" : "moves";
  }

  /** Goes back to the start of a turn, counted from 0. A game that was aided stays so. */
  returnTo(turn: number): void {
    this.#turns.length = turn + 1;
    this.match = Object.assign(this.#turns[turn].clone(), { aided: this.match.aided });
  }
}
