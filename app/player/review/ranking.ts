import type { Agent, Turn } from "../../../agents/agent.ts";
import { checkedChoice, frameTurn, turnOf } from "../../../agents/turn.ts";
import { createGame } from "../../../engine/create.ts";
import type { Mode } from "../../../engine/modes/mode.ts";
import type { Placement } from "../../../engine/placement.ts";
import { kindOf, type Position } from "../../../engine/position.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import type { Setup } from "../../../engine/setup.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { drawbackOf, faultsOf, gravestFault, kindestGrade, meritsOf } from "./faults.ts";
import { costOf, gapsOf, type Grade, gradeOf } from "./grades.ts";

/** The merits of a placement that are named. */
const MOST_MERITS = 3;

/** A placement as an agent judges it. */
export interface Ranked {
  readonly placement: Placement;
  readonly grade: Grade;
  /** In the agent's own units, if it gives ratings. */
  readonly rating?: number;
}

/** The decision at the start of this game, if its first piece has a placement. */
export function firstTurn(setup: Setup, tapGap: number): Turn | undefined {
  const { rules } = setup;
  if (hasFrames(rules)) return frameTurn(createGame({ ...setup, rules }), tapGap);
  const game = new TurnGame(setup);
  return game.over ? undefined : turnOf(game);
}

/** The placements of a position's turn, best first. An agent without ratings has only its choice. */
export async function rankPlacements(
  agent: Agent,
  turn: Turn,
  position: Position,
): Promise<Ranked[]> {
  const ratings = await agent.rate?.(turn);
  if (ratings === undefined) {
    return [{ placement: checkedChoice(turn, await agent.choose(turn)), grade: "best" }];
  }
  const best = turn.placements[ratings.indexOf(Math.max(...ratings))];
  return turn.placements
    .map((placement, index) => {
      const kindest = kindestGrade(gravestFault(position, placement, best));
      const cost = costOf(gapsOf(ratings, index), 0, kindest);
      return { placement, grade: gradeOf(cost), rating: ratings[index] };
    })
    .sort((a, b) => b.rating - a.rating || 0);
}

/**
 * What speaks for a placement, then what speaks against it beside the best. A mistake has only its
 * faults named. It may be empty.
 */
export function prosAndCons(
  position: Position,
  { placement, grade }: Ranked,
  best: Ranked,
  mode?: Mode,
): string {
  const faults = grade === "best" ? [] : faultsOf(position, placement, best.placement, mode);
  if (grade === "mistake" || grade === "blunder") return faults.slice(0, 2).join(", and ");
  const fault = faults[0] ?? drawbackOf(position, placement);
  const hold = placement.useHold ? [`holds and plays the ${kindOf(position, placement)}`] : [];
  // Lines that are burnt are no merit too.
  const merits = [...hold, ...meritsOf(position, placement, mode)]
    .filter((merit) => merit !== fault?.replace(/^burns/, "clears"))
    .slice(0, MOST_MERITS);
  if (fault === undefined) return new Intl.ListFormat("en").format(merits);
  return [merits.join(", "), fault].filter((words) => words).join(", but ");
}
