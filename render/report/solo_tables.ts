import {
  attackRate,
  columnsOver,
  leaderboard,
  MOST_PAIRED,
  moveTime,
  NONE,
  type ReportColumn,
  type ReportTable,
  span,
} from "./columns.ts";
import { sparkline } from "./histogram.ts";
import { average, measured, percent, signed, whole } from "./numbers.ts";
import {
  type AgentSummary,
  type Comparison,
  type Difference,
  type Distribution,
  MEASURE_TITLES,
  measuresOf,
  type SoloSummary,
} from "./summary.ts";

/** Picks one of an agent's distributions, where it has that. */
type Picker = (agent: AgentSummary) => Distribution | null;

const TIME_TITLE = "Seconds";
const timeOf: Picker = ({ goal }) => goal?.time ?? null;

/** The leaderboard of agents that played alone. A few named agents need none. */
export function soloLeaderboard(summary: SoloSummary): ReportTable | undefined {
  const { agents, absent, rankedBy, isClass } = summary;
  const isRace = rankedBy === "time";
  if (!isRace && !isClass && agents.length + absent.length <= MOST_PAIRED) return undefined;
  const column = columnsOver(agents);
  // An agent that never made a move has no result to estimate.
  const pick: Picker = isRace ? timeOf : (agent) => agent.pieces > 0 ? agent[rankedBy] : null;
  const [mean, interval] = meanColumns(agents, pick);
  return leaderboard(agents, absent, [
    ...isRace ? [column("finished", ({ goal }) => percent(goal?.share ?? 0), "figure")] : [],
    { ...mean, title: isRace ? "mean seconds" : `mean ${rankedBy}` },
    { ...interval, estimates: agents.map((agent) => pick(agent) ?? undefined) },
    column("games", (agent) => whole(agent.games), "figure", 1),
    column("a move", moveTime, "figure", 2),
  ]);
}

/** The tables of agents that played alone, which the terminal and the page both show. */
export function soloTables(summary: SoloSummary): ReportTable[] {
  const { agents, comparisons, unfinished, rankedBy } = summary;
  if (agents.length === 0) return [];
  const measures = measuresOf(summary);
  const censored = unfinished.length > 0 || agents.some((agent) => agent.truncated > 0);
  const isRace = rankedBy === "time";
  const ranked = agents.flatMap(({ name, rank }) => rank === null ? [] : name);
  const pairs = ranked.length > MOST_PAIRED
    ? []
    : comparisons.filter(({ a, b }) => ranked.includes(a) && ranked.includes(b));
  const compared = isRace
    ? [comparisonTable(pairs, TIME_TITLE, ({ time }) => time, -1)]
    : measures.map((m) => comparisonTable(pairs, MEASURE_TITLES[m], (pair) => pair[m], 1));
  return [
    ...measures.map((m) => measureTable(agents, MEASURE_TITLES[m], (agent) => agent[m])),
    ...agents[0].goal ? [goalTable(agents, isRace)] : [],
    ...censored ? [survivalTable(agents)] : [],
    playTable(agents),
    ...compared.filter(([first]) => first.cells.length > 0),
  ];
}

function meanColumns(agents: readonly AgentSummary[], pick: Picker): ReportColumn[] {
  const column = columnsOver(agents.map(pick));
  return [
    column("mean", (of) => of ? average(of.mean) : NONE, "figure"),
    column("95% interval", (of) => of ? span(of.ci95) : NONE, "figure"),
  ];
}

function measureTable(
  agents: readonly AgentSummary[],
  title: string,
  pick: (agent: AgentSummary) => Distribution,
): ReportTable {
  const column = columnsOver(agents);
  const value = (title: string, read: (of: Distribution) => number, optional = 0): ReportColumn =>
    column(title, (agent) => measured(read(pick(agent)), pick(agent).mean), "figure", optional);
  return [
    column(title, (agent) => agent.name, "name"),
    ...meanColumns(agents, pick),
    value("5%", (of) => of.quantiles.p5, 2),
    value("25%", (of) => of.quantiles.p25, 3),
    value("median", (of) => of.median),
    value("75%", (of) => of.quantiles.p75, 3),
    value("95%", (of) => of.quantiles.p95, 2),
    column("0 to best", (agent) => sparkline(pick(agent).sorted), "spark"),
    value("best", (of) => of.max, 1),
  ];
}

function goalTable(agents: readonly AgentSummary[], isRace: boolean): ReportTable {
  const column = columnsOver(agents);
  const times = columnsOver(agents.map(timeOf));
  const seconds = (title: string, key: "min" | "median" | "max", optional = 0): ReportColumn =>
    times(title, (of) => of ? `${measured(of[key], of.mean)} s` : NONE, "figure", optional);
  return [
    column("Goal", (agent) => agent.name, "name"),
    column("finished", ({ goal }) => percent(goal!.share), "figure"),
    column("95% interval", ({ goal }) => span(goal!.ci95, percent), "figure"),
    ...isRace
      ? [seconds("best", "min"), seconds("median", "median"), seconds("worst", "max", 1)]
      : [],
  ];
}

function survivalTable(agents: readonly AgentSummary[]): ReportTable {
  const column = columnsOver(agents);
  const interval = ({ linesPerDeathCi95: [low, high] }: AgentSummary): string =>
    high === null ? `over ${measured(low)}` : span([low, high]);
  return [
    column("Survival", (agent) => agent.name, "name"),
    column("capped", (agent) => whole(agent.truncated), "figure"),
    column("top-outs", (agent) => percent(agent.topOutShare), "figure"),
    column(
      "lines per death",
      ({ linesPerDeath }) => linesPerDeath === null ? "no death" : measured(linesPerDeath),
      "figure",
    ),
    column("95% interval", interval, "figure"),
  ];
}

function playTable(agents: readonly AgentSummary[]): ReportTable {
  const column = columnsOver(agents);
  const anyFailed = agents.some((agent) => agent.failed > 0);
  const clears = (["singles", "doubles", "triples", "tetrises"] as const).map((size) => ({
    ...column(size, (agent) => measured(agent.clears[size]), "figure", 1),
    movable: true,
  }));
  return [
    column("Play", (agent) => agent.name, "name"),
    column("games", (agent) => whole(agent.games), "figure"),
    ...(anyFailed ? [column("failed", (agent) => whole(agent.failed), "figure")] : []),
    column("pieces", (agent) => measured(agent.pieces), "figure", 2),
    ...clears,
    column("tetris %", (agent) => percent(agent.tetrisRate), "figure"),
    ...agents.some(({ app }) => app !== null)
      ? [column("attack a piece", attackRate, "figure")]
      : [],
    column("a move", moveTime, "figure"),
  ];
}

/** @param sign 1 where more is better, and -1 where less is. The better agent comes first. */
function comparisonTable(
  comparisons: readonly Comparison[],
  title: string,
  pick: (pair: Comparison) => Difference | null | undefined,
  sign: number,
): ReportTable {
  const column = columnsOver(comparisons.flatMap((pair) => {
    const difference = pick(pair);
    if (!difference) return [];
    const { a, b } = pair;
    const { mean, ci95: [low, high], clear } = difference;
    if (sign * mean >= 0) return { a, b, ...difference };
    return { a: b, b: a, mean: -mean, ci95: [-high, -low] as const, clear };
  }));
  return [
    column(`${title} of`, (pair) => pair.a, "name"),
    column("against", (pair) => pair.b, "name"),
    column("lead", (pair) => signed(pair.mean), "figure"),
    column("95% interval", (pair) => span(pair.ci95, signed), "figure"),
    column("", (pair) => pair.clear ? "clear" : "no clear difference", "text"),
  ];
}
