import { defaultAgentFor } from "../../agents/built_in.ts";
import { Failure, InputError } from "../../engine/errors.ts";
import { hasFrames } from "../../engine/rules/rules.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { AGENT_HELP, AGENT_OPTIONS, type LoadOptions, loadOptionsOf } from "../plugins/options.ts";
import { agentFactsOf, findAgent } from "../plugins/spec.ts";
import { BATCH_DEFAULTS } from "../cli/batch_options.ts";
import { defineCommand } from "../cli/command.ts";
import {
  hasSize,
  HEIGHT_OPTION,
  LIMIT_OPTIONS,
  MODE_OPTION,
  RULE_OPTIONS,
  SEED_OPTION,
  WIDTH_OPTION,
} from "../cli/game_options.ts";
import { integer, text, withDefault } from "../cli/options.ts";
import { POSITION_OPTIONS, positionFrom } from "../cli/position_options.ts";
import { randomSeed } from "../random_seed.ts";
import { startLevel } from "../ui/screens/new_game.ts";
import { MOST_MOVES_BACK } from "../ui/screens/watch/watched_game.ts";
import { usualAgent } from "../ui/versus/take_over.ts";
import type { AgentPlan } from "../ui/session.ts";
import { LocalAgents } from "../terminal/agents.ts";
import { runInTerminal } from "../terminal/host.ts";
import { SCREEN_OPTIONS, SPEED_OPTION } from "../terminal/options.ts";
import { prepareTerminal } from "../terminal/setup.ts";

const OPTIONS = {
  agent: text("--agent <agent>", `${AGENT_HELP} (default: the best for the rules)`),
  speed: withDefault(SPEED_OPTION, 1),
  seed: SEED_OPTION,
  game: integer("--game <i>", "show game i, from 0, of a bench run; its defaults then apply", {
    min: 0,
    max: MAX_SEED,
  }),
  from: integer("--from <n>", "start at move n; a negative n counts from the game's end", {
    min: -MOST_MOVES_BACK,
    max: Number.MAX_SAFE_INTEGER,
  }),
  ...RULE_OPTIONS,
  mode: MODE_OPTION,
  width: WIDTH_OPTION,
  height: HEIGHT_OPTION,
  ...POSITION_OPTIONS,
  ...LIMIT_OPTIONS,
  ...AGENT_OPTIONS,
  ...SCREEN_OPTIONS,
};

export default defineCommand({
  options: OPTIONS,
  examples: [
    "watch",
    "watch --mode sprint",
    "watch --rules nes --level 18 --hz 12",
    "watch --agent bcts --rules research --seed 1 --game 7 --speed max",
    "watch --agent dellacherie --game 7 --from -20",
  ],
  async run(options) {
    if (options.from === 0) {
      throw new InputError("--from 0 is no move: the first is 1, and the last is -1");
    }
    const load = await loadOptionsOf(options);
    const isBenched = options.game !== undefined;
    const { rules: batchRules, seed: batchSeed, height } = BATCH_DEFAULTS;
    const { game, rules, settings, store } = await prepareTerminal(
      options,
      {
        options: OPTIONS,
        height,
        ...(hasSize(options) || await isUsersPolicy(options.agent, load)) && { rules: batchRules },
        ...isBenched && { rules: batchRules, capped: true, hasOtherAgents: true },
      },
      async (rules, settings) => [
        await agentFactsOf(
          await findAgent(
            options.agent ?? usualAgent(settings, rules) ?? defaultAgentFor(rules),
            load.features,
          ),
        ),
      ],
    );
    const agent = options.agent ?? usualAgent(settings, rules);
    const level = isBenched ? game.setup.level : startLevel(rules, settings);
    const seed = options.seed ?? (isBenched ? batchSeed : randomSeed());
    const position = await positionFrom(options, game.setup);
    const setup = { ...game.setup, ...position, level, seed, game: options.game };
    let fault: string | undefined;
    const plan: AgentPlan = {
      agent,
      from: options.from,
      limits: game.limits,
      speed: options.speed,
      onFault: (message) => fault = message,
    };

    // Only in this thread can an agent skip through millions of pieces in bulk.
    const offThread = hasFrames(rules) || options.from === undefined;
    const agents = new LocalAgents({ ...load, offThread });
    if (agent !== undefined) await agents.loadAhead(rules, agent).finally(() => agents.flushLog());
    const terminal = { rules, settings, store, agents, seed: options.seed };
    const exitCode = await runInTerminal(terminal, (context) => context.screens.watch(setup, plan));
    if (fault !== undefined) throw new Failure(fault);
    return exitCode;
  },
});

/** A module or a program cannot say what rules it was made for, so it gets those that `bench` gives it. */
async function isUsersPolicy(agent: string | undefined, load: LoadOptions): Promise<boolean> {
  if (agent === undefined) return false;
  const spec = await findAgent(agent, load.features);
  return spec.kind === "module" || spec.kind === "program" && !spec.isBot;
}
