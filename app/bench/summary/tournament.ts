import type { Duellist, PairSummary, TournamentFigures } from "../../../render/report/summary.ts";
import { shareInterval } from "../../jobs/statistics/intervals.ts";
import { type DuelGroup, fitRatings, type Pairing } from "../../jobs/statistics/ratings.ts";
import { showCommand } from "../plan.ts";
import { type SeatResult, seatsOf } from "../result_table.ts";
import type { BenchRun } from "../results.ts";
import { ranksOf } from "./ranks.ts";
import { isRanked, standingOf, Totals } from "./totals.ts";

/** The figures of agents that fought each other. */
export function tournamentFigures(run: BenchRun): TournamentFigures {
  const { totals, shortestLosses } = tally(run);
  const fighters = [...totals.keys()].filter((agent) => totals[agent].games > 0);
  if (fighters.length === 0) return { rankedBy: "elo", agents: [], duels: [] };
  const duels: PairSummary[] = [];
  const pairings: Pairing[] = [];
  for (let a = 0; a < fighters.length; a++) {
    for (let b = a + 1; b < fighters.length; b++) {
      const pair = pairOf(run, fighters[a], fighters[b]);
      if (pair === undefined) continue;
      duels.push(pair.summary);
      pairings.push({ a, b, meetings: pair.meetings });
    }
  }
  const ratings = fitRatings(fighters.length, pairings);
  const standings = fighters.map((agent) => standingOf(run, agent, totals[agent]));
  const ranks = ranksOf([...fighters.keys()].filter((i) => isRanked(standings[i])), [{
    valueOf: (i) => ratings.of(i).mean,
    isClearlyAhead: (a, b) => ratings.lead(a, b).ci95[0] > 0,
  }]);
  const agents = fighters.map((agent, i): Duellist => {
    const { ends, pieces, app, msPerMove, failures } = totals[agent];
    const { mean: elo, ci95: eloCi95 } = ratings.of(i);
    const loss = shortestLosses[agent];
    return {
      ...standings[i],
      rank: ranks.get(i) ?? null,
      ...{ wins: ends.won, draws: ends.drawn, pieces, app, msPerMove, elo, eloCi95, failures },
      worst: loss === undefined ? null : {
        game: loss.game,
        against: run.plan.agents[loss.seats.find((other) => other !== agent)!].name,
        pieces: loss.pieces,
        command: showCommand(run.plan, loss.seats, loss.game),
      },
    };
  });
  return { rankedBy: "elo", agents, duels };
}

interface Loss {
  readonly seats: readonly number[];
  readonly game: number;
  readonly pieces: number;
}

function tally({ plan, results }: BenchRun): { totals: Totals[]; shortestLosses: Loss[] } {
  const totals = plan.agents.map(() => new Totals());
  const shortestLosses: Loss[] = [];
  for (const table of results.tables) {
    const { seats } = table;
    for (const result of table) {
      seatsOf(result).forEach((side, seat) => {
        const [{ agent, end, pieces }, { game }] = [side, result];
        totals[agent].add(side, game, plan.agents[seats[1 - seat]].name);
        const isShortest = pieces < (shortestLosses[agent]?.pieces ?? Infinity);
        if (isLoss(end) && isShortest) shortestLosses[agent] = { seats, game, pieces };
      });
    }
  }
  return { totals, shortestLosses };
}

function isLoss(end: SeatResult["end"]): boolean {
  return end === "over" || end === "failed";
}

/** The two duels of a seed share their pieces, so the statistics count them as one sample. */
function pairOf(
  { plan, results }: BenchRun,
  a: number,
  b: number,
): { summary: PairSummary; meetings: DuelGroup[] } | undefined {
  const tables = [results.tableOf(a, b)!, results.tableOf(b, a)!];
  const meetings: DuelGroup[] = [];
  let [games, winsA, winsB] = [0, 0, 0];
  for (let game = 0; game < tables[0].games; game++) {
    let [duels, points] = [0, 0];
    tables.forEach((table, seatOfA) => {
      if (!table.has(game)) return;
      const [aWon, bWon] = [seatOfA, 1 - seatOfA].map((seat) => table.endOf(game, seat) === "won");
      duels++;
      points += aWon ? 1 : bWon ? 0 : 0.5;
      winsA += Number(aWon);
      winsB += Number(bWon);
    });
    games += duels;
    if (duels > 0) meetings.push({ duels, points });
  }
  if (games === 0) return undefined;
  const draws = games - winsA - winsB;
  const share = (winsA + draws / 2) / games;
  const [low, high] = shareInterval(meetings.map(({ duels, points }) => points / duels)).ci95;
  const ci95 = [Math.min(low, share), Math.max(high, share)] as const;
  const [{ name: nameOfA }, { name: nameOfB }] = [plan.agents[a], plan.agents[b]];
  const command = showCommand(plan, [a, b], 0);
  return {
    summary: { a: nameOfA, b: nameOfB, games, winsA, winsB, draws, share, ci95, command },
    meetings,
  };
}
