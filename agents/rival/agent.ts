import { PIECE_KINDS } from "../../engine/piece.ts";
import { type Placement, samePlacement } from "../../engine/placement.ts";
import { modern } from "../../engine/rules/builtin.ts";
import {
  type AgentOptions,
  type BuiltInAgent,
  DEFAULT_LIMITS,
  type GameStart,
  type Reason,
  type Turn,
} from "../agent.ts";
import type { ValueModel } from "../learn/weights_file.ts";
import { tableOf } from "../network/packing.ts";
import { gameStart, positionOf } from "../turn.ts";
import { type BeamTask, rateByBeam } from "./beam.ts";
import { discountOf, type Kernel, outlookOf, PRESS_COST, rewardOf, SHAPE } from "./kernel.ts";
import * as at from "./layout.ts";
import { PlainKernel } from "./plain_kernel.ts";
import { stateAfter } from "./state.ts";
import { styleOf } from "./style.ts";

/** The states that the search values for a move, past the move's own. */
const DEFAULT_NODES = 5000;

/**
 * The agent that plays the guideline game by a beam search over a learned value. A rating is the
 * attack that it expects, with later attack counting for less.
 */
export async function rivalAgent(
  name: string,
  model: ValueModel,
  { simd = true, effort = DEFAULT_NODES }: AgentOptions = {},
): Promise<BuiltInAgent> {
  const kernel = await kernelFor(tableOf(SHAPE, model), simd);
  const has = (table: string): boolean => Boolean(model.tables[table]?.data);
  let game: GameStart = gameStart({ rules: modern }, DEFAULT_LIMITS);
  const taskOf = (turn: Turn): BeamTask => {
    const style = styleOf(turn, game, has("fourWide"));
    const discount = discountOf(style, has("details"));
    return { ...movesOf(turn, game), style, discount, nodes: effort };
  };
  const rate = (turn: Turn): number[] =>
    rateByBeam(kernel, taskOf(turn)).map((rating) => rating / at.VALUE_ONE);
  return {
    name,
    start(next) {
      if (next.rules !== game.rules) kernel.playBy(next.rules);
      game = next;
    },
    choose(turn) {
      const ratings = rate(turn);
      return turn.placements[ratings.indexOf(Math.max(...ratings))];
    },
    rate,
    explain(turn, placement) {
      const move = turn.placements.findIndex((other) => samePlacement(other, placement));
      return reasonsFor(kernel, taskOf(turn), move, rate(turn)[move]);
    },
  };
}

async function kernelFor(table: Int16Array, simd: boolean): Promise<Kernel> {
  // WebAssembly, or its SIMD, may be missing or forbidden.
  const fast = simd ? await import("./simd_kernel.ts").catch(() => undefined) : undefined;
  return fast ? new fast.SimdKernel(table) : new PlainKernel(table);
}

function movesOf(turn: Turn, { rules, mode }: GameStart): Pick<BeamTask, "firsts" | "pieces"> {
  const position = positionOf(turn, rules, mode);
  const [piece, ...next] = position.queue;
  // With nothing held, the next piece is to hand just as a held one would be.
  // If that is unknown too, count on a plain piece and not on a second T.
  const other = position.hold ?? next.shift() ?? "O";
  const heldAfter = ({ useHold }: Placement): typeof piece => useHold ? piece : other;
  return {
    firsts: turn.placements.map((move) => stateAfter(position, move, heldAfter(move))),
    pieces: next.map((kind) => PIECE_KINDS.indexOf(kind)),
  };
}

function reasonsFor(kernel: Kernel, task: BeamTask, move: number, rating: number): Reason[] {
  const { firsts, pieces, style, discount } = task;
  const state = firsts[move];
  if (state === undefined) return [{ name: "blocksSpawn", value: 1, contribution: rating }];
  const reward = rewardOf(state, 0, style) / at.VALUE_ONE;
  const board = discount * kernel.rate(state, outlookOf(pieces, style)) / at.VALUE_ONE;
  const time = 0 - state[at.PRESSES] * PRESS_COST / at.VALUE_ONE;
  return [
    ...style === at.CLEAR
      ? [
        { name: "squares", value: state[at.SQUARES], contribution: reward - time },
        { name: "presses", value: state[at.PRESSES], contribution: time },
      ]
      : [{ name: "attack", value: state[at.ATTACK], contribution: reward }],
    { name: "board", value: 1, contribution: board },
    { name: "lookahead", value: pieces.length, contribution: rating - reward - board },
  ];
}
