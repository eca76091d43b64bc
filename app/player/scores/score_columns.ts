import type { Column } from "../../../render/scene.ts";
import { timeText } from "../clock_time.ts";
import { resultText } from "./result.ts";
import { isByTime, listTitle, type ScoreList } from "./score_list.ts";
import type { Score } from "../store.ts";

/** A column of a table of saved games. */
export interface ScoreColumn extends Column {
  of(score: Score): string | number;
}

const RANK: ScoreColumn = { title: "#", align: "right", of: ({ rank }) => rank ?? "-" };
const NAME: ScoreColumn = { title: "Name", align: "left", of: ({ name }) => name || "-" };
const RULES: ScoreColumn = { title: "Rules", align: "left", of: ({ list }) => listTitle(list) };
const SCORE: ScoreColumn = { title: "Score", align: "right", of: ({ score }) => score };
const LINES: ScoreColumn = { title: "Lines", align: "right", of: ({ lines }) => lines };
const LEVEL: ScoreColumn = { title: "Level", align: "right", of: ({ level }) => level };
const EXACT_TIME: ScoreColumn = { title: "Time", align: "right", of: resultText };
const TIME: ScoreColumn = {
  title: "Time",
  align: "right",
  of: ({ seconds }) => seconds === null ? "-" : timeText(seconds),
};
const START: ScoreColumn = {
  title: "Start",
  align: "right",
  of: ({ startLevel }) => startLevel ?? "-",
};
const DATE: ScoreColumn = { title: "Date", align: "left", of: ({ date }) => localDay(date) };
const STATE: ScoreColumn = {
  title: "",
  align: "left",
  of: ({ unfinished }) => unfinished ? "unfinished" : "",
};

/** For the games of one list. */
export function rankingColumns(list: ScoreList): ScoreColumn[] {
  if (isByTime(list)) return [RANK, NAME, EXACT_TIME, LINES, START, DATE];
  return [RANK, NAME, SCORE, LINES, START, LEVEL, DATE];
}

/** For games of any list. A narrow window loses the last columns. */
export const RECENT_COLUMNS: readonly ScoreColumn[] = [
  RULES,
  SCORE,
  TIME,
  LINES,
  NAME,
  DATE,
  STATE,
];

function localDay(iso: string): string {
  const date = new Date(iso);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}
