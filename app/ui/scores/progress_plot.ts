import type { Plot } from "../../../render/scene.ts";
import type { Score, ScoreList } from "../../player/store.ts";
import { resultOf, resultText } from "../../player/scores/result.ts";
import { isByTime, listTitle } from "../../player/scores/score_list.ts";

/** The results on one list among the latest games, which come newest first. It takes two. */
export function progressPlot(
  list: ScoreList,
  latest: readonly Score[],
  markedId?: number,
): Plot | undefined {
  const games = latest
    .filter((game) => listTitle(game.list) === listTitle(list))
    .filter(({ rank, unfinished }) => rank !== null && !unfinished)
    .reverse();
  if (games.length < 2) return undefined;
  const sorted = games.toSorted((a, b) => resultOf(a) - resultOf(b));
  const [low, high] = [sorted[0], sorted.at(-1)!];
  return {
    values: games.map(resultOf),
    range: [resultOf(low), resultOf(high)],
    labels: [resultText(low), resultText(high)],
    marked: games.findIndex(({ id }) => id === markedId),
    caption: `The last ${games.length} ${isByTime(list) ? "times" : "scores"}, oldest first`,
  };
}
