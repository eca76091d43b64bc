import { playGame } from "../../agents/play_game.ts";
import { loadAgent } from "../../app/plugins/load.ts";
import { research } from "../../engine/rules/builtin.ts";
import { ROOT } from "../support/stackwell.ts";
import type { Figure } from "./benchmark.ts";

const SECONDS = 3;
const EXAMPLES = `${ROOT}docs/examples`;
const READS_AND_ANSWERS = `
import json, sys
for line in sys.stdin:
    if json.loads(line)["type"] == "move":
        print(json.dumps({"placement": 0}), flush=True)`;

/** One worker waits for each answer, so wall time is what counts. */
async function movesPerSecond(spec: string): Promise<number> {
  const agent = await loadAgent(spec);
  const rules = { ...research, height: 10 };
  await playGame(agent, { rules });
  const started = performance.now();
  const elapsed = (): number => (performance.now() - started) / 1000;
  let moves = 0;
  for (let game = 1; elapsed() < SECONDS; game++) {
    const { pieces, error } = await playGame(agent, { rules, game });
    if (error !== undefined) throw new Error(`${spec} failed: ${error}`);
    moves += pieces;
  }
  const rate = moves / elapsed();
  await agent.close();
  return rate;
}

export default function* (): Iterable<Figure> {
  const cases = [
    ["Python agent that only parses", `exec:python3 -c '${READS_AND_ANSWERS}'`, 5000],
    ["Python example", `exec:python3 "${EXAMPLES}/low.py"`, 5000],
  ] as const;
  for (const [name, spec, atLeast] of cases) {
    yield { name, value: () => movesPerSecond(spec), unit: "moves/s a worker", atLeast };
  }
}
