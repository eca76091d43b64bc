import type { Board } from "../board.ts";
import { Button, type Buttons } from "../buttons.ts";
import type { GameView } from "../game.ts";
import { type Match, rerunOf, type Seat } from "../match.ts";
import { type FrameRules, hasHalfTurn } from "../rules/rules.ts";
import { FIGURES } from "./registry.ts";

const ALL = Object.entries(FIGURES);

/** Keeps every figure of one game, from its frames. */
export class Tally {
  private memories: readonly unknown[];
  private held: Buttons = Button.none;
  private board: Board;
  private lines: number;

  /** @param game A game before its first frame. */
  constructor(game: GameView) {
    this.memories = ALL.map(([, figure]) => figure.start?.(game));
    ({ board: this.board, lines: this.lines } = game);
  }

  /** The tally of a match's first seat so far. It plays the match again from its start. */
  static of(match: Match): Tally {
    if (match.game.frame === 0) return new Tally(match.game);
    const again = rerunOf(match);
    const tally = new Tally(again.game);
    while (again.step()) tally.follow(again);
    return tally;
  }

  /** Takes in the frame that was just played. */
  follow({ game, buttons, events }: Seat): void {
    const pressed = pressedButtons(game.rules, buttons, this.held);
    if (pressed !== Button.none || events.length > 0 || game.lines !== this.lines) {
      const frame = { game, events, pressed, board: this.board };
      this.memories = ALL.map(([, figure], index) => figure.next?.(this.memories[index], frame));
    }
    this.held = buttons;
    this.board = game.board;
    this.lines = game.lines;
  }

  /** Each figure's value by its name, for the game that was followed. */
  values(game: GameView): Record<string, number | null> {
    const entries = ALL.map((
      [name, { value }],
      index,
    ) => [name, value(game, this.memories[index])]);
    return Object.fromEntries(entries);
  }

  clone(): Tally {
    return Object.assign(Object.create(Tally.prototype), this);
  }
}

/** The buttons that have gone down since those that were `held`, of those that the rules have. */
export function pressedButtons(rules: FrameRules, buttons: Buttons, held: Buttons): Buttons {
  return buttons & ~held & ~unreadButtons(rules);
}

function unreadButtons(rules: FrameRules): Buttons {
  return (rules.hardDrop ? 0 : Button.hardDrop) | (rules.hold ? 0 : Button.hold) |
    (hasHalfTurn(rules) ? 0 : Button.halfTurn);
}
