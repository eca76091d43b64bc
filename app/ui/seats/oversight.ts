import type { Agent } from "../../../agents/agent.ts";
import { Random } from "../../../engine/random.ts";

/** Keeps these random numbers apart from the agent's own and from the misdrops'. */
const OVERSIGHT_STREAM = 3;

/**
 * The agent, but missing each placement by `chance`, and playing the best of those that it notices.
 * So it errs as a person does: by a move that looks sensible where there was a better one.
 */
export function overlooking<A extends Agent>(agent: A, chance = 0): A {
  if (chance === 0) return agent;
  let random = new Random();
  const careless: Pick<Agent, "start" | "choose"> = {
    start(game) {
      random = new Random(game.seed, OVERSIGHT_STREAM);
      return agent.start?.(game);
    },
    choose(turn) {
      const placements = turn.placements.filter(() => random.fraction() >= chance);
      return agent.choose(placements.length > 0 ? { ...turn, placements } : turn);
    },
  };
  return { ...agent, ...careless };
}
