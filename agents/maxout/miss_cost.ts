/** How much more is lost, on average, when one of `misses` is played instead of the move. */
export function missCost(
  move: number,
  misses: readonly number[],
  lossOf: (move: number) => number,
): number {
  if (misses.length === 0) return 0;
  return misses.reduce((sum, miss) => sum + lossOf(miss), 0) / misses.length - lossOf(move);
}
