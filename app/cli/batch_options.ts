import { DEFAULT_CAPS, TALLEST_UNCAPPED } from "../../agents/family.ts";
import { HEIGHT_OPTION, LIMIT_OPTIONS, RULE_OPTIONS, WIDTH_OPTION } from "./game_options.ts";
import { integer, withDefault } from "./options.ts";

/** The default game of the commands that play many headless games. */
export const BATCH_DEFAULTS = { rules: "research", height: 10, seed: 1, capped: true } as const;

const { rules, height } = BATCH_DEFAULTS;

/** The options that say what game those commands play. */
export const BATCH_OPTIONS = {
  ...RULE_OPTIONS,
  rules: { ...RULE_OPTIONS.rules, help: `${RULE_OPTIONS.rules.help} (default: ${rules})` },
  width: WIDTH_OPTION,
  height: { ...HEIGHT_OPTION, help: `rows, for rules without frames (default: ${height})` },
  ...LIMIT_OPTIONS,
  maxLines: {
    ...LIMIT_OPTIONS.maxLines,
    help: `${LIMIT_OPTIONS.maxLines.help} (default: none in the papers' small game; ` +
      `${DEFAULT_CAPS.roomy} above height ${TALLEST_UNCAPPED}, with another randomizer, for a ` +
      `class, or for an agent that hardly loses; ${DEFAULT_CAPS.foresight} with previews, or NAME+N above ` +
      `height 10; ${DEFAULT_CAPS.frames} under rules with frames)`,
  },
};

const MAX_WORKERS = 256;

/** `--workers`, for a command that runs a pool: one a core unless told. */
export const WORKERS_OPTION = withDefault(
  integer("--workers <n>", "threads to play on", { min: 1, max: MAX_WORKERS }),
  Math.min(navigator.hardwareConcurrency, MAX_WORKERS),
);
