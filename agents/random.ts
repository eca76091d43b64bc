import { Random } from "../engine/random.ts";
import { DROPS_BY_WIDTH, restingRow, sticksOut } from "../engine/research/drops.ts";
import type { BuiltInAgent } from "./agent.ts";
import { inChunks, playDrops } from "./bulk.ts";

/** An agent that picks any placement with the same chance: the floor of every comparison. */
export function randomAgent(): BuiltInAgent {
  let random = new Random();
  const pick = <T>(choices: readonly T[]): T => choices[random.below(choices.length)];
  return {
    name: "random",
    start({ seed }) {
      random = new Random(seed);
    },
    choose: (turn) => pick(turn.placements),
    playBulk: inChunks((game, moves, lines) => {
      const pieces = game.upcoming(moves);
      return playDrops(game.board, pieces.length, lines, ({ heights, width, height }, move) => {
        const open = DROPS_BY_WIDTH[width][pieces[move]].filter((drop) =>
          !sticksOut(drop, restingRow(heights, drop), height)
        );
        return open.length === 0 ? undefined : pick(open);
      });
    }),
  };
}
