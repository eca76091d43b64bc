import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { TurnGame } from "../../engine/turn_game.ts";
import { research } from "../../engine/rules/builtin.ts";
import { cpuSeconds, type Figure } from "./benchmark.ts";

const SECONDS = 2;
const BUDGET_US = 50;

async function microsecondsAMove(effort: number, simd: boolean): Promise<number> {
  const agent = await BUILT_IN_AGENTS.ace.load({ effort, simd });
  const rules = { ...research, height: 10 };
  let game = new TurnGame({ rules });
  let games = 0;
  const playFor = async (seconds: number): Promise<number> => {
    const started = cpuSeconds();
    let moves = 0;
    while (cpuSeconds() < started + seconds) {
      if (game.over) game = new TurnGame({ rules, game: ++games });
      const before = game.placed;
      await agent.playBulk!(game, 512, Infinity);
      moves += game.placed - before;
    }
    return (cpuSeconds() - started) * 1e6 / moves;
  };
  await playFor(SECONDS / 4);
  return playFor(SECONDS);
}

export default function* (): Iterable<Figure> {
  const unit = "µs a move";
  for (const effort of [0, 1, 2]) {
    const value = () => microsecondsAMove(effort, true);
    yield {
      name: `ace, effort ${effort}`,
      value,
      unit,
      atMost: effort < 2 ? BUDGET_US : undefined,
    };
  }
  yield { name: "ace, effort 0, without SIMD", value: () => microsecondsAMove(0, false), unit };
}
