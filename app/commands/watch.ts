import { defaultAgentFor } from "../../agents/built_in.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { AGENT_HELP, AGENT_OPTIONS, type LoadOptions, loadOptionsOf } from "../plugins/options.ts";
import { findAgent, playerOf } from "../plugins/spec.ts";
import { BATCH_DEFAULTS } from "../cli/batch_options.ts";
import { defineCommand } from "../cli/command.ts";
import { Failure } from "../cli/exit.ts";
import {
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
  ],
  async run(options) {
    const load = await loadOptionsOf(options);
    const isBenched = options.game !== undefined;
    const { rules: batchRules, seed: batchSeed, height } = BATCH_DEFAULTS;
    const { game, rules, settings, store } = await prepareTerminal(
      options,
      {
        options: OPTIONS,
        height,
        ...await isUsersPolicy(options.agent, load) && { rules: batchRules },
        ...isBenched && { rules: batchRules, capped: true, hasOtherAgents: true },
      },
      async (rules, { agent }) => [
        await playerOf(
          await findAgent(options.agent ?? agent ?? defaultAgentFor(rules), load.features),
        ),
      ],
    );
    const agent = options.agent ?? settings.agent;
    const level = isBenched ? game.setup.level : startLevel(rules, settings);
    const seed = options.seed ?? (isBenched ? batchSeed : randomSeed());
    const position = await positionFrom(options, game.setup);
    const setup = { ...game.setup, ...position, level, seed, game: options.game };
    let fault: string | undefined;
    const plan: AgentPlan = {
      limits: game.limits,
      speed: options.speed,
      onFault: (message) => fault = message,
    };

    const agents = new LocalAgents(load);
    if (agent !== null) await agents.loadAhead(rules, agent).finally(() => agents.flushLog());
    const terminal = { rules, settings: { ...settings, agent }, store, agents, seed: options.seed };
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
