import { counted } from "../../../engine/counted.ts";
import type { Column } from "../../../render/scene.ts";
import { resultText } from "../../player/scores/result.ts";
import { isByTime, isOfTwoSeats } from "../../player/scores/score_list.ts";
import type { Score, ScoreList } from "../../player/store.ts";
import { gameTitle } from "./titles.ts";

/** A column of a table of saved games. */
export interface ScoreColumn extends Column {
  of(score: Score): string | number;
}

const RANK: ScoreColumn = { title: "#", align: "right", of: ({ rank }) => rank ?? "-" };
const NAME: ScoreColumn = { title: "Name", align: "left", of: ({ name }) => name || "-" };
const GAME: ScoreColumn = { title: "Game", align: "left", of: ({ list }) => gameTitle(list) };
const RESULT: ScoreColumn = { title: "Result", align: "left", of: outcomeText };
const SCORE: ScoreColumn = { title: "Score", align: "right", of: ({ score }) => score };
const LINES: ScoreColumn = { title: "Lines", align: "right", of: ({ lines }) => lines };
const LEVEL: ScoreColumn = { title: "Level", align: "right", of: ({ level }) => level };
const EXACT_TIME: ScoreColumn = { title: "Time", align: "right", of: resultText };
const START: ScoreColumn = {
  title: "Start",
  align: "right",
  of: ({ startLevel }) => startLevel ?? "-",
};
const DATE: ScoreColumn = { title: "Date", align: "left", of: ({ date }) => localDay(date) };

/** For the games of one list. */
export function rankingColumns(list: ScoreList): ScoreColumn[] {
  if (isByTime(list)) return [RANK, NAME, EXACT_TIME, START, DATE];
  return [RANK, NAME, SCORE, LINES, START, LEVEL, DATE];
}

/** For games of any list. A narrow window loses the last columns. */
export const RECENT_COLUMNS: readonly ScoreColumn[] = [GAME, RESULT, NAME, DATE];

function outcomeText(game: Score): string {
  const { list, winner, rank, score, lines, unfinished } = game;
  if (isOfTwoSeats(list)) {
    return winner !== null ? `${winner} won` : game.over ? "draw" : "no result";
  }
  if (isByTime(list)) {
    return rank === null ? `stopped at ${counted(lines, "line")}` : resultText(game);
  }
  return unfinished ? `${score}, unfinished` : counted(score, "point");
}

/** The day of an ISO time in the player's own zone. */
export function localDay(iso: string): string {
  const date = new Date(iso);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}
