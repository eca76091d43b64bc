import { InputError } from "../errors.ts";
import type { SavedGame } from "../game.ts";
import { VERSUS, type Winner, winnerOf } from "../modes/versus.ts";
import type { Placement } from "../placement.ts";
import type { Rules } from "../rules/rules.ts";
import type { Setup } from "../setup.ts";
import { TurnGame, type TurnLimits } from "../turn_game.ts";

/** A duel between agents is drawn once each has placed this many pieces. */
export const MAX_DUEL_PIECES = 1000;

/** Haste counts for nothing in a duel of turns, so dropping a piece earns no points. */
function withoutDropPoints(rules: Rules): Rules {
  return rules?.step === "standard" ? { ...rules, softDropPoints: 0, hardDropPoints: 0 } : rules;
}

/**
 * Two `TurnGame`s that send each other garbage. In each turn both place a piece, and then
 * their attacks cross and are pending at once: turns have no frames for garbage to travel in.
 */
export class TurnDuel {
  readonly games: readonly [TurnGame, TurnGame];

  /** @param saved What each game's `save` gave in a duel with the same setup, to go on from there. */
  constructor(setup: Setup, { tapGap }: TurnLimits = {}, saved?: readonly SavedGame[]) {
    const rules = withoutDropPoints(setup.rules);
    if (rules?.randomizer === "lfsr" && setup.pieces === undefined) {
      throw new InputError("the lfsr randomizer counts frames, so it cannot deal turn by turn");
    }
    const gameAt = (seat: number): TurnGame =>
      new TurnGame({ ...setup, rules, mode: VERSUS, seat }, { tapGap }, saved?.[seat]);
    this.games = [gameAt(0), gameAt(1)];
  }

  /** Undefined while the duel goes on. */
  get winner(): Winner | undefined {
    const winner = winnerOf(this.games.map(({ end }) => end !== undefined));
    return winner ?? (this.games[0].placed >= MAX_DUEL_PIECES ? "draw" : undefined);
  }

  /** Plays a placement for each seat. */
  place(placements: readonly Placement[]): void {
    if (this.winner !== undefined) throw new InputError("the duel is over");
    const [first, second] = this.games;
    const [sentByFirst, sentBySecond] = [first.sent, second.sent];
    first.place(placements[0]);
    second.place(placements[1]);
    first.receive(second.sent - sentBySecond);
    second.receive(first.sent - sentByFirst);
  }
}
