import { builtInAgent } from "../../agents/built_in.ts";
import { frameTurn } from "../../agents/turn.ts";
import type { Controller } from "../../engine/game.ts";
import { Match } from "../../engine/match.ts";
import { Random } from "../../engine/random.ts";

/** Plays as a person might: it taps, stops to think, and one time in `slips` picks a poorer move. */
export async function person(seed: number, slips = 6, name = "dellacherie"): Promise<Controller> {
  const [agent, random] = [await builtInAgent(name), new Random(seed)];
  const below = (limit: number) => random.uint32() % limit;
  let [placed, wait, inputs] = [-1, 0, [] as number[]];
  return {
    buttons(game) {
      if (game.placed !== placed) [placed, wait, inputs] = [game.placed, below(8) ? 4 : 40, []];
      if (wait-- > 0) return 0;
      const turn = inputs.length === 0 && frameTurn(game, 4);
      if (turn) {
        const ratings = agent.rate!(turn) as number[];
        const ranked = [...ratings.keys()].sort((a, b) => ratings[b] - ratings[a]);
        const rank = below(slips) ? 0 : Math.min(below(8), ranked.length - 1);
        inputs = game.inputsFor(turn.placements[ranked[rank]] as never, 4);
      }
      return inputs.shift() ?? 0;
    },
  };
}

/** The match that these players make, to its end or for this many pieces. */
export function playedBy(setup: Match["setup"], players: Controller[], pieces = 200): Match {
  const match = new Match(setup);
  match.seats.forEach((seat, index) => seat.controller = players[index]);
  while (match.game.placed < pieces && match.step());
  return match;
}
