// How often a far deeper search agrees with the answers of the tactics drill, and what they cost.
//   deno run --lock=tests/deno.lock -A tests/perf/tactics.ts [TACTICS] [SEED] [RULES]
import type { Agent, Turn } from "../../agents/agent.ts";
import { builtInAgent, defaultAgentFor } from "../../agents/built_in.ts";
import { isPolished, weightsOf } from "../../agents/maxout/kernel.ts";
import { simdKernel as kernel } from "../../agents/maxout/simd_kernel.ts";
import { TurnRater } from "../../agents/maxout/rater.ts";
import { Expectimax, ROOT_SLOT } from "../../agents/maxout/search.ts";
import { stageToPlay } from "../../agents/maxout/stage.ts";
import weights from "../../agents/maxout/weights.json" with { type: "json" };
import { gameStart, turnAtPosition } from "../../agents/turn.ts";
import { exercisePosition, isSameAnswer } from "../../app/player/drills/exercise.ts";
import { findTactics, TACTIC_GAMES, TACTIC_LIMITS } from "../../app/player/drills/find_tactics.ts";
import { TACTIC_RULES } from "../../app/player/drills/names.ts";
import type { Tactic } from "../../app/player/drills/tactics.ts";
import { reviewEffort } from "../../app/ui/coach/reviewer.ts";
import { modern, nes, RULE_SETS } from "../../engine/rules/builtin.ts";

const [count = 200, seed = 1] = Deno.args.slice(0, 2).map(Number);
const chosenRules = TACTIC_RULES.filter((name) => name === (Deno.args[2] ?? name));

/** One piece deeper than maxout's greatest effort, and along more moves. */
function deeperMaxout(): Agent["rate"] {
  const beams = [8, 8, 6, 6].map((width) => ({ width, margin: Infinity }));
  const rater = new TurnRater(
    kernel,
    weightsOf(weights),
    new Expectimax(kernel, ROOT_SLOT + 1, beams),
  );
  return (turn) => {
    const stage = stageToPlay(nes, TACTIC_LIMITS, turn.level, turn.lines, isPolished(weights));
    return rater.losses(turn, stage, beams.length).map((loss) => -loss);
  };
}

async function deeperRival(): Promise<Agent["rate"]> {
  const agent = await builtInAgent("rival", { effort: 12 * TACTIC_GAMES.modern.effort });
  await agent.start?.(gameStart({ rules: modern }, TACTIC_LIMITS));
  return agent.rate;
}

async function timed<T>(work: () => T): Promise<[Awaited<T>, number]> {
  const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  const start = cpuMs();
  return [await work(), cpuMs() - start];
}

for (const name of chosenRules) {
  const agentName = defaultAgentFor(RULE_SETS[name]);
  const usual = await builtInAgent(agentName, { effort: reviewEffort(RULE_SETS[name]) });
  const deep = await builtInAgent(agentName, { effort: TACTIC_GAMES[name].effort });
  const judge = await { modern: deeperRival, nes: deeperMaxout }[name]();
  const tactics: Tactic[] = [];
  // For players of every strength in turn.
  const finder = findTactics(name, { usual, deep }, seed, () => 700 + 100 * (tactics.length % 9));
  const total = { agreed: 0, finding: 0, confirming: 0, judging: 0 };
  while (tactics.length < count) {
    const [{ value: tactic }, finding] = await timed(() => finder.next());
    const turn = turnAtPosition(exercisePosition(tactic.exercise), TACTIC_LIMITS.tapGap) as Turn;
    const [, confirming] = await timed(() => deep.rate!(turn));
    const [ratings, judging] = await timed(() => judge!(turn));
    const best = turn.placements[ratings.indexOf(Math.max(...ratings))];
    total.agreed += Number(isSameAnswer(best, tactic.exercise.best));
    total.finding += finding;
    total.confirming += confirming;
    total.judging += judging;
    tactics.push(tactic);
    if (tactics.length % 20 === 0) console.error(`${name}: ${total.agreed} of ${tactics.length}`);
  }
  const ratings = tactics.map(({ rating }) => rating).sort((a, b) => a - b);
  const themes = [...Map.groupBy(tactics, ({ theme }) => theme)];
  console.log(
    `${name}: ${total.agreed} of ${count} agree with a search of`,
    `${(total.judging / total.confirming).toFixed(1)} times the CPU time;`,
    `${(total.finding / count).toFixed(0)} CPU-ms to find one;`,
    `ratings ${ratings[0]} to ${ratings.at(-1)}, median ${ratings[count >> 1]};`,
    themes.map(([theme, { length }]) => `${theme} ${length}`).join(", "),
  );
}
