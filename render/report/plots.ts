import { countBelow, edgesUpTo, sharesBetween } from "./histogram.ts";
import { type Measure, MEASURE_TITLES, measuresOf, type SoloSummary } from "./summary.ts";

/** One plot, as the page's script draws it. Plain data. */
export interface ReportPlot {
  readonly title: string;
  readonly xLabel: string;
  readonly yLabel: string;
  readonly logX: boolean;
  readonly x: readonly number[];
  /** Each is a step function: a share that holds from its `x` to the next. */
  readonly series: readonly Series[];
  readonly filled: boolean;
}

interface Series {
  readonly name: string;
  /** The agent's place in the run, which picks its colour. */
  readonly agent: number;
  readonly shares: readonly number[];
}

const HISTOGRAM_BINS = 30;
const SURVIVAL_POINTS = 400;
/** Agents whose medians are further apart than this factor need a logarithmic axis to be seen. */
const WIDE_RANGE = 20;
/** As many curves as there are colours. */
const MOST_CURVES = 7;

/** For each measure, the share of the first agents' games that reach each value. */
export function survivalPlots(summary: SoloSummary): ReportPlot[] {
  const shown = { ...summary, agents: summary.agents.slice(0, MOST_CURVES) };
  const which = summary.agents.length > MOST_CURVES ? `, for the best ${MOST_CURVES} agents` : "";
  const plots = summary.rankedBy === "time"
    ? finishingPlots(shown)
    : measuresOf(summary).map((measure) => survivalPlot(shown, measure));
  return plots.map((plot) => ({ ...plot, title: plot.title + which }));
}

/** For each measure and agent, a histogram on an axis of its own. */
export function histogramPlots(summary: SoloSummary): ReportPlot[] {
  return measuresOf(summary).flatMap((measure) =>
    summary.agents.map(({ name, [measure]: { sorted, max } }, agent) => {
      const x = edgesUpTo(max, Math.min(HISTOGRAM_BINS, max + 1));
      const series = [{ name, agent, shares: [...sharesBetween(sorted, x), 0] }];
      return {
        title: name,
        xLabel: MEASURE_TITLES[measure],
        yLabel: "Games",
        logX: false,
        x,
        series,
        filled: true,
      };
    })
  );
}

function survivalPlot({ agents, limits }: SoloSummary, measure: Measure): ReportPlot {
  const medians = agents.map((agent) => agent[measure].median).filter((median) => median > 0);
  const logX = medians.some((median) => median > WIDE_RANGE * Math.min(...medians));
  // Nothing is known beyond the cap, so the curves must not fall there.
  const cap = measure === "lines" ? limits.maxLines ?? Infinity : Infinity;
  const end = Math.min(cap, Math.max(...agents.map((agent) => agent[measure].max)) + 1);
  const points = Array.from({ length: SURVIVAL_POINTS + 1 }, (_, point) => {
    const along = point / SURVIVAL_POINTS;
    return Math.round(logX ? end ** along : end * along);
  });
  const x = [...new Set(points)];
  const series = agents.map(({ name, [measure]: { sorted } }, agent) => ({
    name,
    agent,
    shares: x.map((value) => 1 - countBelow(sorted, value) / sorted.length),
  }));
  const title = `Games that reach ${measure === "lines" ? "so many lines" : "each score"}`;
  return {
    title,
    xLabel: MEASURE_TITLES[measure],
    yLabel: "Games",
    logX,
    x,
    series,
    filled: false,
  };
}

function finishingPlots({ agents }: SoloSummary): ReportPlot[] {
  const times = agents.flatMap(({ goal }) => goal?.time ?? []);
  if (times.length === 0) return [];
  const start = Math.min(...times.map(({ min }) => min)) * 0.98;
  const end = Math.max(...times.map(({ max }) => max)) * 1.02;
  const x = Array.from(
    { length: SURVIVAL_POINTS + 1 },
    (_, point) => start + (end - start) * point / SURVIVAL_POINTS,
  );
  const series = agents.map(({ name, games, goal }, agent) => ({
    name,
    agent,
    shares: x.map((seconds) => goal?.time ? countBelow(goal.time.sorted, seconds) / games : 0),
  }));
  const title = "Games finished by each time";
  return [{ title, xLabel: "Seconds", yLabel: "Games", logX: false, x, series, filled: false }];
}
