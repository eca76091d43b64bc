import { bitsIn, WIDTH } from "../../engine/board.ts";
import type { Reason, Turn } from "../agent.ts";
import { bitLength } from "./inputs.ts";
import { meanLoss, oddsOfNext, type TurnRater } from "./rater.ts";
import { SLOT_WORDS } from "./layout.ts";
import { BURN_LOSS, type Stage } from "./stage.ts";

/** The height that a tetris needs. Only what lies above it counts as excess height. */
const TETRIS_ROWS = 4;

/**
 * The terms of a placement's rating, which add up to it. A network has no terms of its own, so
 * these come from asking it again: about the same stack with its holes filled, and then lowered.
 */
export function reasonsFor(
  rater: TurnRater,
  turn: Turn,
  move: number,
  stage: Stage,
  depth: number,
): Reason[] {
  const searched = rater.losses(turn, stage, depth)[move];
  const ply = rater.rateRoot(turn, stage);
  const at = (ply.first + move) * SLOT_WORDS;
  const columns = rater.kernel.slots.subarray(at, at + WIDTH);
  const heights = Array.from(columns, bitLength);
  const holes = heights.reduce((sum, height, x) => sum + height - bitsIn(columns[x]), 0);
  const excess = Math.max(heights.toSorted((a, b) => a - b)[1] - TETRIS_ROWS, 0);

  const odds = oddsOfNext(turn);
  const actual = meanLoss(ply, move, odds);
  const [filled, lowered] = [0, excess].map((rows) => {
    columns.set(heights.map((height) => (1 << height) - 1 >> rows));
    ply.evaluate();
    return meanLoss(ply, move, odds);
  });
  const cleared = ply.cleared[move];
  return [
    { name: "burn", value: cleared % TETRIS_ROWS, contribution: 0 - BURN_LOSS[cleared] },
    { name: "holes", value: holes, contribution: filled - actual },
    { name: "height", value: Math.max(...heights), contribution: lowered - filled },
    { name: "surface", value: bumpiness(heights), contribution: BURN_LOSS[cleared] - lowered },
    { name: "lookahead", value: depth, contribution: actual - searched },
  ];
}

function bumpiness(heights: readonly number[]): number {
  return heights.slice(1).reduce((sum, height, x) => sum + Math.abs(height - heights[x]), 0);
}
