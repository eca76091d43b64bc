import { Environment } from "../../agents/env/environment.ts";
import { BY_PLACEMENTS, CHOICES, MAX_SIZE } from "../../agents/env/options.ts";
import { InputError } from "../../engine/errors.ts";
import type { Where } from "../../engine/where.ts";
import { BATCH_DEFAULTS, BATCH_OPTIONS } from "../cli/batch_options.ts";
import { defineCommand } from "../cli/command.ts";
import {
  HEIGHT_OPTION,
  LIMIT_OPTIONS,
  MODE_OPTION,
  RULE_OPTIONS,
  WIDTH_OPTION,
} from "../cli/game_options.ts";
import { choice, integer } from "../cli/options.ts";
import { resolveGame } from "../cli/resolve_game.ts";
import { type Facts, only } from "../cli/where.ts";
import { Channel } from "../python/server/channel.ts";
import { serve } from "../python/server/serve.ts";

const NOT_BY_BUTTONS: Where<Facts> = {
  place: BY_PLACEMENTS.place,
  obstacle: ({ flags }, value) =>
    BY_PLACEMENTS.obstacle({ actions: flags.get("--actions") }, value),
};

const OPTIONS = {
  ...RULE_OPTIONS,
  mode: MODE_OPTION,
  width: WIDTH_OPTION,
  height: { ...HEIGHT_OPTION, help: BATCH_OPTIONS.height.help },
  hz: only(LIMIT_OPTIONS.hz, NOT_BY_BUTTONS),
  maxLines: LIMIT_OPTIONS.maxLines,
  maxSteps: integer("--max-steps <n>", "stop a game after this many steps", {
    min: 1,
    max: 1e12,
  }),
  numEnvs: integer("--num-envs <n>", "games to step at once", { min: 1, max: MAX_SIZE }),
  actions: choice("--actions <kind>", "what an action is", CHOICES.actions),
  observation: choice("--observation <kind>", "what is shown", CHOICES.observation),
  reward: choice("--reward <kind>", "what a step earns", CHOICES.reward),
  illegal: only(
    choice("--illegal <outcome>", "what an illegal action does", CHOICES.illegal),
    NOT_BY_BUTTONS,
  ),
};

export default defineCommand({
  options: OPTIONS,
  examples: ["env --rules nes --actions buttons --num-envs 256"],
  async run({ numEnvs, maxSteps, actions, observation, reward, illegal, ...game }) {
    const byButtons = actions === "buttons";
    const { setup, limits } = await resolveGame(game, {
      rules: byButtons ? "nes" : BATCH_DEFAULTS.rules,
      height: BATCH_DEFAULTS.height,
      options: OPTIONS,
    });
    const tapGap = byButtons ? undefined : limits.tapGap;
    const options = {
      ...limits,
      tapGap,
      size: numEnvs,
      maxSteps,
      actions,
      observation,
      reward,
      illegal,
    };
    const environment = new Environment(setup, options);
    if (Deno.stdin.isTerminal()) {
      throw new InputError("env speaks a binary protocol, and the Python package starts it");
    }
    try {
      await serve(environment, new Channel(Deno.stdin, Deno.stdout));
    } catch (error) {
      if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
    }
  },
});
