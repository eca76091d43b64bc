import { integer } from "../cli/options.ts";
import { forAgents, only } from "../cli/where.ts";

/** How long a user's module or program may take over a move, unless told otherwise. */
export const DEFAULT_MOVE_TIMEOUT_MS = 5000;

/** How long a bot thinks about a move, unless told otherwise. */
export const DEFAULT_THINK_MS = 50;

/** The options that time a user's agent. They load no agents, so they do not slow `play`'s start. */
export const TIME_OPTIONS = {
  moveTimeout: only(
    integer(
      "--move-timeout <ms>",
      `the time that a module or a program has for a move (default: ${DEFAULT_MOVE_TIMEOUT_MS})`,
      { min: 1, max: 86_400_000 },
    ),
    forAgents("modules and programs", ({ family, hasOwnFeatures }) => hasOwnFeatures || !family),
  ),
  think: only(
    integer(
      "--think <ms>",
      `how long a tbp: bot thinks about a move (default: ${DEFAULT_THINK_MS})`,
      { min: 0, max: 60_000 },
    ),
    forAgents("tbp: bots", ({ botScope }) => botScope !== undefined),
  ),
};
