import { duration, measured } from "./numbers.ts";
import type { Interval, Played, Standing } from "./summary.ts";

/** A value with its 95% interval. */
export interface ShownEstimate {
  readonly mean: number;
  readonly ci95: Interval;
}

/** One column of a table. */
export interface ReportColumn {
  readonly title: string;
  readonly cells: readonly string[];
  /** A `name` is a user's text, and may be cut short. A `figure` is aligned to the right. */
  readonly kind: "name" | "text" | "figure" | "spark";
  /** For the page: an estimate for each cell, to plot beside the table on one axis. */
  readonly estimates?: readonly (ShownEstimate | undefined)[];
  /** For the page: a share for each cell, to colour it by. */
  readonly shares?: readonly (number | undefined)[];
  /** Where room is short, the columns with the highest number go first. 0 always stays. */
  readonly optional: number;
  /** Whether, when it does not fit, it moves to a second table instead of being left out. */
  readonly movable?: boolean;
}

/** Columns of equal length. The title of the first `name` column says what the table is about. */
export type ReportTable = readonly ReportColumn[];

/** What stands for a figure that there is none of. */
export const NONE = "-";
/** The most agents whose pairs are listed one by one. */
export const MOST_PAIRED = 6;

/** Gives a function that makes a column of these rows. */
export function columnsOver<Row>(rows: readonly Row[]) {
  return (
    title: string,
    cell: (row: Row) => string,
    kind: ReportColumn["kind"],
    optional = 0,
  ): ReportColumn => ({
    title,
    cells: rows.map(cell),
    kind,
    optional,
  });
}

/** An interval, with as many decimals at both ends. */
export function span([low, high]: Interval, format: typeof measured = measured): string {
  return `${format(low, high)} to ${format(high, low)}`;
}

/** The time that an agent took for a move. */
export function moveTime({ msPerMove }: Played): string {
  return msPerMove === null ? NONE : duration(msPerMove / 1000);
}

/** Attack a piece. */
export function attackRate({ app }: Played): string {
  return app?.toFixed(3) ?? NONE;
}

/**
 * A table in order of rank, with a row for every agent. A shared rank reads `2=`.
 * @param figures Columns over `agents`, which the absent ones leave blank.
 */
export function leaderboard(
  agents: readonly Standing[],
  absent: readonly Standing[],
  figures: readonly ReportColumn[],
): ReportTable {
  const all = [...agents, ...absent];
  const column = columnsOver(all);
  const rankOf = ({ rank }: Standing): string => {
    const isShared = agents.filter((other) => other.rank === rank).length > 1;
    return rank === null ? NONE : `${rank}${isShared ? "=" : ""}`;
  };
  const anyTrouble = all.some(({ status }) => status !== "ok");
  return [
    column("Rank", rankOf, "text"),
    column("agent", ({ name }) => name, "name"),
    ...figures.map((own) => ({ ...own, cells: [...own.cells, ...absent.map(() => "")] })),
    ...anyTrouble ? [column("status", ({ status }) => status === "ok" ? "" : status, "text")] : [],
  ];
}
