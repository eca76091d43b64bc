/** The seat that has won a duel or a race, or neither. */
export type Winner = 0 | 1 | "draw";

/** Who has won, given who has lost. Losing together is a draw. */
export function winnerOf([firstLost, secondLost]: readonly boolean[]): Winner | undefined {
  if (firstLost) return secondLost ? "draw" : 1;
  return secondLost ? 0 : undefined;
}
