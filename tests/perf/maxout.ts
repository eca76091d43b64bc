import { type AgentOptions, DEFAULT_LIMITS } from "../../agents/agent.ts";
import { playGame } from "../../agents/play_game.ts";
import { maxoutLearner } from "../../agents/maxout/learner.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { nes } from "../../engine/rules/builtin.ts";
import { type Benchmark, cpuSeconds } from "./benchmark.ts";

const LIMITS = { ...DEFAULT_LIMITS, maxLines: 230 };

/** CPU time a piece in whole matches, with the engine's own search and frames included. */
async function msPerMove(options: AgentOptions, games: number): Promise<number> {
  const agent = await BUILT_IN_AGENTS.maxout.load(options);
  await playGame(agent, { rules: nes, level: 18, game: games }, LIMITS);
  const started = cpuSeconds();
  let pieces = 0;
  for (let game = 0; game < games; game++) {
    pieces += (await playGame(agent, { rules: nes, level: 18, game }, LIMITS)).pieces;
  }
  return 1000 * (cpuSeconds() - started) / pieces;
}

async function piecesLearnedPerSecond(): Promise<number> {
  const learner = maxoutLearner({ rules: nes, limits: LIMITS, level: 18, seed: 0, generations: 1 });
  const started = cpuSeconds();
  const { pieces } = await learner.step(0);
  return pieces / (cpuSeconds() - started);
}

export default (function* () {
  yield { name: "maxout, a move", value: () => msPerMove({}, 10), unit: "ms", atMost: 1 };
  const simd = () => msPerMove({ effort: 1 }, 10);
  yield { name: "maxout at effort 1, a move", value: simd, unit: "ms" };
  const gain = async () => await msPerMove({ effort: 1, simd: false }, 2) / await simd();
  yield { name: "maxout's SIMD kernel, against plain code", value: gain, unit: "x" };
  yield { name: "maxout, learning", value: piecesLearnedPerSecond, unit: "pieces/s" };
}) satisfies Benchmark;
