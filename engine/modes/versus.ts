import { rowWithHole, WIDTH } from "../board.ts";
import { garbageRulesOf } from "../versus/garbage.ts";
import type { Mode, ModeRules } from "./mode.ts";

/** The mode of a duel. */
export const VERSUS: Mode = { name: "versus" };

export const versus: ModeRules = {
  summary: () => "Send garbage to your opponent, and be the last to top out.",
  defaultRules: "modern",
  ranking: "none",
  risingRows(_, { random }, { rules, rising }) {
    const { holeChange } = garbageRulesOf(rules);
    let hole = rising > 0 ? random.below(WIDTH) : 0;
    return Array.from({ length: rising }, () => {
      if (random.fraction() < holeChange) hole = random.below(WIDTH);
      return rowWithHole(hole);
    });
  },
};

/** Whether a game of this mode sends garbage to another. */
export function isDuel(mode: Mode | undefined): boolean {
  return mode?.name === VERSUS.name;
}

/** The seat that has won a duel or a race, or neither. */
export type Winner = 0 | 1 | "draw";

/** Who has won, given who has lost. Losing together is a draw. */
export function winnerOf([firstLost, secondLost]: readonly boolean[]): Winner | undefined {
  if (firstLost) return secondLost ? "draw" : 1;
  return secondLost ? 0 : undefined;
}
