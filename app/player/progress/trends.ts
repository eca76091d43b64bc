import * as v from "valibot";
import { FIGURES } from "../../../engine/figures/registry.ts";
import { MODES } from "../../../engine/modes/registry.ts";
import { sum } from "../../../engine/sum.ts";
import { timeText } from "../clock_time.ts";
import { Notebook } from "../notebook.ts";
import { isByTime, isOfTwoSeats, listTitle } from "../scores/score_list.ts";
import type { PastGame, ScoreList } from "../store.ts";

/** The figures of a shorter game are luck, unless it is a race that was run to its goal. */
const FEWEST_PIECES = 25;
/** The latest games that are averaged, and compared with as many before them. */
const RECENT_GAMES = 10;
/** A plot goes by weeks, or else by days, once it has this many of them. */
const FEWEST_PERIODS = 4;

const REVIEWED = v.object({
  /** The length of the game when it was reviewed. A game that has gone on since is reviewed again. */
  frames: v.nullable(v.number()),
  /** Null for a game that cannot be reviewed. */
  accuracy: v.nullable(v.pipe(v.number(), v.minValue(0), v.maxValue(1))),
});

export type Reviewed = v.InferOutput<typeof REVIEWED>;

/** The games that the coach has been through, by their ids. */
export const REVIEWS = new Notebook("reviews", REVIEWED);

/** Something to get better at. */
export interface TrendMeasure {
  readonly label: string;
  readonly help: string;
  readonly isLessBetter?: boolean;
  text(value: number): string;
}

/** A measure's value in one game. */
export interface TrendPoint {
  readonly game: PastGame;
  readonly value: number;
}

/** How one measure has gone in one kind of game. */
export interface Trend {
  readonly measure: TrendMeasure;
  /** Oldest first, and never empty. */
  readonly points: readonly TrendPoint[];
  readonly best: TrendPoint;
  /** The mean of the latest games, and how many those are. */
  readonly recent: { readonly mean: number; readonly games: number };
  /** That mean less the mean of as many games before them. One game has none. */
  readonly change?: number;
}

/** The finished games of one kind, oldest first, and the trend of each measure that they have. */
export interface Progress {
  readonly list: ScoreList;
  readonly games: readonly PastGame[];
  readonly trends: readonly Trend[];
}

interface GameMeasure extends TrendMeasure {
  of(game: PastGame, accuracy: number | undefined): number | null | undefined | false;
}

const twoDecimals = (value: number): string => value.toFixed(2);

const RESULTS: readonly GameMeasure[] = [{
  ...{ label: "Time", help: "Only races that reached their goal count.", isLessBetter: true },
  text: (seconds) => timeText(seconds, 2),
  of: ({ list, isRanked, seconds }) => isRanked && isByTime(list) && seconds,
}, {
  ...{ label: "Score", help: "Only games that were played to their end are plotted." },
  text: (score) => String(Math.round(score)),
  of: ({ list, isRanked, score }) => isRanked && !isByTime(list) && score,
}];

const SKILLS: readonly GameMeasure[] = [{
  ...{ label: FIGURES.pps.label, help: "Pieces per second.", text: twoDecimals },
  of: ({ figures }) => figures.pps,
}, {
  ...{ label: "Finesse", help: "Wasted keys per piece. The finesse drill brings it down." },
  ...{ isLessBetter: true, text: twoDecimals },
  of: ({ figures: { finesseFaults, pieces } }) => finesseFaults! / pieces!,
}, {
  ...{ label: FIGURES.apm.label, help: "Attack per minute.", text: (apm) => apm.toFixed(1) },
  of: ({ list, figures }) => !isByTime(list) && figures.apm,
}, {
  ...{ label: FIGURES.tetrisRate.label, help: "The share of your lines that tetrises cleared." },
  text: (share) => `${Math.round(100 * share)}%`,
  of: ({ figures }) => figures.tetrisRate,
}, {
  ...{ label: "Accuracy", help: "How near your moves came to the coach's, as in a review." },
  text: (share) => `${Math.floor(100 * share)}%`,
  of: (_, accuracy) => accuracy,
}];

/** The progress in each kind of game that has a result, the one that was played last first. */
export function progressOf(
  history: readonly PastGame[],
  reviews: ReadonlyMap<string, Reviewed>,
): Progress[] {
  const kinds = Map.groupBy(history.toReversed(), ({ list }) => listTitle(list));
  return [...kinds.values()].flatMap((latestFirst) => {
    const all = latestFirst.toReversed();
    const games = all.filter((game) => game.isFinished && (game.isRanked || !hasTopTen(game)));
    const points = (measure: GameMeasure, among: readonly PastGame[]): TrendPoint[] =>
      among.flatMap((game) => {
        const value = measure.of(game, accuracyOf(game, reviews));
        return Number.isFinite(value) ? { game, value: value as number } : [];
      });
    const trends = [
      // A game that was left in mid-play stands in the top ten, and so may be the best.
      ...RESULTS.flatMap((measure) =>
        trendOf(measure, points(measure, games), points(measure, all))
      ),
      ...SKILLS.flatMap((measure) => trendOf(measure, points(measure, games.filter(isLongEnough)))),
    ];
    return trends.length === 0 ? [] : { list: all[0].list, games, trends };
  });
}

/** Whether the coach has yet to go through a game, and can. */
export function awaitsReview(game: PastGame, reviews: ReadonlyMap<string, Reviewed>): boolean {
  return game.hasReplay && reviews.get(String(game.id))?.frames !== game.frames;
}

/** What a plot has one column for. */
export const PERIODS = ["game", "day", "week"] as const;

export type Period = (typeof PERIODS)[number];

/** The longest period of which these games span enough for a plot. */
export function periodFor(games: readonly Pick<PastGame, "date">[]): Period {
  const spans = (period: Period): boolean =>
    new Set(games.map(({ date }) => startOf(period, date))).size >= FEWEST_PERIODS;
  return PERIODS.findLast(spans) ?? "game";
}

/** The mean of each period that has a game, under its first one. */
export function averaged(points: readonly TrendPoint[], period: Period): TrendPoint[] {
  if (period === "game") return [...points];
  return [...Map.groupBy(points, ({ game }) => startOf(period, game.date))]
    .sort(([a], [b]) => a - b)
    .map(([, group]) => ({ game: group[0].game, value: meanOf(group) }));
}

/** Of equals, the earliest. */
export function bestPoint(
  { isLessBetter }: TrendMeasure,
  points: readonly TrendPoint[],
): TrendPoint {
  return points.reduce((a, b) => (isLessBetter ? b.value < a.value : b.value > a.value) ? b : a);
}

/** In local time. A week begins on Monday. */
function startOf(period: Period, iso: string): number {
  const date = new Date(iso);
  if (period === "week") date.setDate(date.getDate() - (date.getDay() + 6) % 7);
  return period === "game" ? date.getTime() : date.setHours(0, 0, 0, 0);
}

function trendOf(
  measure: TrendMeasure,
  points: TrendPoint[],
  candidates: TrendPoint[] = points,
): Trend | [] {
  if (points.length === 0) return [];
  const best = bestPoint(measure, candidates);
  const games = Math.max(Math.min(RECENT_GAMES, Math.floor(points.length / 2)), 1);
  const mean = meanOf(points.slice(-games));
  const before = points.slice(-2 * games, -games);
  const change = before.length > 0 ? mean - meanOf(before) : undefined;
  return { measure, points, best, recent: { mean, games }, change };
}

function accuracyOf(game: PastGame, reviews: ReadonlyMap<string, Reviewed>): number | undefined {
  const review = reviews.get(String(game.id));
  return review?.frames === game.frames ? review.accuracy ?? undefined : undefined;
}

function isLongEnough({ list, isRanked, figures: { pieces = 0 } }: PastGame): boolean {
  return isRanked && isByTime(list) || pieces >= FEWEST_PIECES;
}

function hasTopTen({ list }: PastGame): boolean {
  return !isOfTwoSeats(list) && (MODES[list.mode.split(":")[0]]?.ranking ?? "none") !== "none";
}

function meanOf(points: readonly TrendPoint[]): number {
  return sum(points.map(({ value }) => value)) / points.length;
}
