import { samePlacement } from "../../engine/placement.ts";
import { nes } from "../../engine/rules/builtin.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import { type AgentOptions, type BuiltInAgent, DEFAULT_LIMITS, type Turn } from "../agent.ts";
import type { ValueModel } from "../learn/weights_file.ts";
import { reasonsFor } from "./explain.ts";
import { TurnRater } from "./rater.ts";
import { isPolished, type Kernel, weightsOf } from "./kernel.ts";
import { plainKernel } from "./plain_kernel.ts";
import { Expectimax, ROOT_SLOT, WIDE_BEAMS } from "./search.ts";
import { type Stage, stageToPlay } from "./stage.ts";

/** The pieces that it searches beyond those that it sees. */
const DEFAULT_EFFORT = 2;

/**
 * An agent that plays for score with a learned network. A rating is minus the loss that it
 * expects, in lines: one line's loss is a quarter of a tetris.
 */
export async function maxoutAgent(
  name: string,
  model: ValueModel,
  { simd = true, effort = DEFAULT_EFFORT }: AgentOptions = {},
): Promise<BuiltInAgent> {
  const kernel = await loadKernel(simd);
  // The greatest effort goes no deeper than the one before it, but wider.
  const depth = Math.min(effort, WIDE_BEAMS.length);
  const search = new Expectimax(kernel, ROOT_SLOT + 1, effort > depth ? WIDE_BEAMS : undefined);
  const rater = new TurnRater(kernel, weightsOf(model), search);
  let rules: FrameRules = nes;
  let limits = DEFAULT_LIMITS;
  const stageOf = ({ level, lines }: Turn): Stage =>
    stageToPlay(rules, limits, level, lines, isPolished(model));
  const lossesOf = (turn: Turn): number[] => rater.losses(turn, stageOf(turn), depth);

  return {
    name,
    start(game) {
      rules = game.rules as FrameRules;
      limits = game.limits;
    },
    choose(turn) {
      const losses = lossesOf(turn);
      return turn.placements[losses.indexOf(Math.min(...losses))];
    },
    rate: (turn) => lossesOf(turn).map((loss) => -loss),
    explain(turn, placement) {
      const move = turn.placements.findIndex((other) => samePlacement(other, placement));
      return reasonsFor(rater, turn, move, stageOf(turn), depth);
    },
  };
}

async function loadKernel(simd: boolean): Promise<Kernel> {
  // WebAssembly, or its SIMD, may be missing or forbidden.
  const fast = simd ? await import("./simd_kernel.ts").catch(() => undefined) : undefined;
  return fast?.simdKernel ?? plainKernel();
}
