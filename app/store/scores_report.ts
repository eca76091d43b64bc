import { printable } from "../../engine/errors.ts";
import { textWidth } from "../../render/layout/text.ts";
import { rankingColumns, type ScoreColumn } from "../ui/scores/columns.ts";
import { listTitle } from "../player/scores/score_list.ts";
import type { Score, ScoreList } from "../player/store.ts";

/** A list with its best scores. */
export interface Ranking {
  readonly list: ScoreList;
  readonly scores: readonly Score[];
}

const JSON_FORMAT = 1;

const REPLAY_ID: ScoreColumn = {
  title: "Replay id",
  align: "right",
  of: ({ id, replayFile }) => replayFile ? id : "-",
};

/** The lists as tables, one under another. */
export function scoresText(rankings: readonly Ranking[]): string {
  if (rankings.length === 0) return "No scores yet.";
  return rankings.map(({ list, scores }) =>
    [printable(listTitle(list)), ...tableOf(list, scores)].join("\n")
  )
    .join("\n\n");
}

/** The lists as one line of JSON. */
export function scoresJson(rankings: readonly Ranking[]): string {
  const lists = rankings.map(({ list, scores }) => ({
    ...list,
    rules: printable(list.rules),
    mode: printable(list.mode),
    changes: printable(list.changes),
    scores: scores.map(({ list: _list, over: _over, winner: _winner, ...score }) => score),
  }));
  return JSON.stringify({ format: JSON_FORMAT, lists });
}

function tableOf(list: ScoreList, scores: readonly Score[]): string[] {
  const columns = [...rankingColumns(list), REPLAY_ID].map(({ title, align, of }) => {
    const texts = [title, ...scores.map((score) => String(of(score)))];
    const width = Math.max(...texts.map(textWidth));
    return texts.map((text) => {
      const padding = " ".repeat(width - textWidth(text));
      return align === "left" ? text + padding : padding + text;
    });
  });
  return columns[0].map((_, row) => columns.map((cells) => cells[row]).join("  "));
}
