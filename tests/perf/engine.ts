import { DEFAULT_LIMITS } from "../../agents/agent.ts";
import { playGame } from "../../agents/play_game.ts";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { createGame } from "../../engine/create.ts";
import type { Game } from "../../engine/game.ts";
import { classic, modern, nes } from "../../engine/rules/builtin.ts";
import type { FrameRules } from "../../engine/rules/rules.ts";
import { cpuSeconds, type Figure } from "./benchmark.ts";

const { tapGap } = DEFAULT_LIMITS;

/** Steps through recorded games, and lists the placements at each of their spawns. */
export default async function* (): AsyncGenerator<Figure> {
  for (const [rules, level] of [[nes, 18], [classic, 0], [modern, 1]] as const) {
    const games = await Promise.all([0, 1, 2, 3].map((game) => record(rules, level, game)));
    const frames = games.reduce((sum, { inputs }) => sum + inputs.length, 0);
    const stepping = () =>
      secondsFor(() => {
        for (const { setup, inputs } of games) {
          const game = createGame(setup);
          for (const buttons of inputs) game.step(buttons);
        }
      });
    const name = `${rules.name}: frames stepped`;
    yield { name, value: () => frames / stepping(), unit: "a CPU-second", atLeast: 5e6 };

    const spawns = games.flatMap(({ spawns }) => spawns);
    const listing = () => secondsFor(() => spawns.forEach((game) => game.placements(tapGap)));
    yield {
      name: `${rules.name}: listing a piece's placements`,
      value: () => listing() / spawns.length * 1e6,
      unit: "µs",
      atMost: rules === nes ? 20 : rules === modern ? 25 : undefined,
    };
  }
}

/** A game of an agent that fumbles now and then, so that the boards have holes and overhangs. */
async function record(rules: FrameRules, level: number, game: number) {
  const setup = { rules, level, seed: 1, game };
  const copy = createGame(setup);
  const inputs: number[] = [];
  const spawns: Game[] = [];
  const limits = { ...DEFAULT_LIMITS, misdrop: 0.05, maxLines: 150 };
  await playGame(await BUILT_IN_AGENTS.dellacherie.load(), setup, limits, {
    onFrame(buttons) {
      inputs.push(buttons);
      if (copy.step(buttons).some(({ type }) => type === "spawn")) spawns.push(copy.clone());
    },
  });
  return { setup, inputs, spawns };
}

/** The CPU time of one call of `work`, once it is compiled. */
function secondsFor(work: () => void): number {
  const repeatFor = (seconds: number) => {
    const start = cpuSeconds();
    let calls = 0;
    for (; cpuSeconds() - start < seconds; calls++) work();
    return (cpuSeconds() - start) / calls;
  };
  repeatFor(0.5);
  return repeatFor(1);
}
