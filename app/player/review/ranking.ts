import type { Agent, Turn } from "../../../agents/agent.ts";
import { checkedChoice, frameTurn, turnOf } from "../../../agents/turn.ts";
import { createGame } from "../../../engine/create.ts";
import type { Placement } from "../../../engine/placement.ts";
import type { Position } from "../../../engine/position.ts";
import { hasFrames } from "../../../engine/rules/rules.ts";
import type { Setup } from "../../../engine/setup.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { costsOf, gapsOf, type Grade, gradeOf } from "./grades.ts";
import { faultsOf, kindOf, meritsOf } from "./words.ts";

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

/** A turn's placements, best first. An agent that gives no ratings has only its choice. */
export async function rankPlacements(agent: Agent, turn: Turn): Promise<Ranked[]> {
  const ratings = await agent.rate?.(turn);
  if (ratings === undefined) {
    return [{ placement: checkedChoice(turn, await agent.choose(turn)), grade: "best" }];
  }
  const costs = costsOf(ratings.map((_, index) => gapsOf(ratings, index)));
  return turn.placements
    .map((placement, index) => ({
      placement,
      grade: gradeOf(costs[index]),
      rating: ratings[index],
    }))
    .sort((a, b) => b.rating - a.rating || 0);
}

/** What speaks for a placement, then what speaks against it beside the best. It may be empty. */
export function prosAndCons(
  position: Position,
  { placement, grade }: Ranked,
  best: Ranked,
): string {
  const hold = placement.useHold ? [`holds and plays the ${kindOf(position, placement)}`] : [];
  const [fault] = grade === "best" ? [] : faultsOf(position, placement, best.placement);
  // Lines that are burnt are no merit too.
  const merits = [...hold, ...meritsOf(position, placement)]
    .filter((merit) => merit !== fault?.replace(/^burns/, "clears"))
    .slice(0, MOST_MERITS).join(", ");
  return [merits, fault].filter((words) => words).join(", but ");
}
