import type { SplitGame } from "../../../agents/splitting.ts";
import { sum } from "../../../engine/sum.ts";
import type { Lifetime } from "../../../render/report/lifetimes.ts";
import { meanInterval, studentInterval } from "../../jobs/statistics/intervals.ts";

/**
 * An interval is given only if the deaths are spread over at least this many games, by their
 * weights.
 */
const FEWEST_GAMES = 5;
/** The risk is unsteady if one half of the games clearly has over so many times the other's. */
const MOST_DRIFT = 1.3;

/** What an agent's split games say of the length of its whole games. */
export function lifetimeOf(games: readonly SplitGame[]): Lifetime {
  const lines = games.map(([early, late]) => early.lines + late.lines);
  const deaths = games.map(([early, late]) => early.deaths + late.deaths);
  const meanDeaths = sum(deaths) / games.length;
  if (!(meanDeaths > 0)) return { linesPerDeath: null, linesPerDeathCi95: null, doubt: "noDeath" };
  const linesPerDeath = sum(lines) / sum(deaths);
  // `meanInterval` is made for counts, so it is given numbers near 1.
  const relative = deaths.map((value) => value / meanDeaths);
  const effectiveGames = games.length ** 2 / sum(relative.map((value) => value ** 2));
  const doubt = effectiveGames < FEWEST_GAMES ? "fewGames" : isUnsteady(games) ? "unsteady" : null;
  if (doubt !== null) return { linesPerDeath, linesPerDeathCi95: null, doubt };
  // Lines hardly vary unless the agent dies at once, so taking both worst ends widens little.
  const [fewestLines, mostLines] = studentInterval(lines).ci95;
  const [fewest, most] = meanInterval(relative).ci95.map((bound) => bound * meanDeaths);
  const linesPerDeathCi95 = [Math.max(fewestLines, 0) / most, mostLines / fewest] as const;
  return { linesPerDeath, linesPerDeathCi95, doubt };
}

/** Whether the risk still changes after the warm-up, as it does if the stack only ever creeps up. */
function isUnsteady(games: readonly SplitGame[]): boolean {
  const exceeds = (half: number): boolean => {
    const excess = games.map((game) => game[half].deaths - MOST_DRIFT * game[1 - half].deaths);
    return studentInterval(excess).ci95[0] > 0;
  };
  return exceeds(0) || exceeds(1);
}
