import { MAX_REACTION } from "../../agents/limits.ts";
import { InputError } from "../../engine/errors.ts";
import { LEAST_TAP_GAP } from "../../engine/frame_game.ts";
import { MODES } from "../../engine/modes/registry.ts";
import { RANDOMIZER_NAMES } from "../../engine/randomizers.ts";
import { RULE_SETS } from "../../engine/rules/builtin.ts";
import {
  hasFrames,
  HEIGHT_RANGE,
  MAX_PREVIEWS,
  MAX_START_LEVEL,
  type Rules,
  WIDTH_RANGE,
} from "../../engine/rules/rules.ts";
import { MAX_SEED } from "../../engine/setup.ts";
import { WHERE } from "../../engine/where.ts";
import { choice, decimal, integer, text, toggle, valued } from "./options.ts";
import { only } from "./where.ts";

/** The most lines that a cap may name. */
const MAX_LINES = 1e12;

/** The options that pick rules and change them. */
export const RULE_OPTIONS = {
  rules: text("--rules <name|file>", `${Object.keys(RULE_SETS).join(", ")}, or a rule file`),
  level: only(
    integer("--level <n>", "the level to start on", { min: 0, max: MAX_START_LEVEL }),
    ...WHERE.level,
  ),
  randomizer: choice("--randomizer <name>", "how pieces are drawn", RANDOMIZER_NAMES),
  previews: integer("--previews <n>", "next pieces on show", { min: 0, max: MAX_PREVIEWS }),
  wallKick: only(
    toggle("--wall-kick", "let a turn push the piece off a side wall (classic)"),
    ...WHERE.wallKick,
  ),
};

/** The board's size, for commands that also take rules without frames. */
export const WIDTH_OPTION = only(
  integer("--width <n>", "the board's columns (research; default: 10)", WIDTH_RANGE),
  ...WHERE.width,
);
export const HEIGHT_OPTION = only(
  integer("--height <n>", "the board's rows (research)", HEIGHT_RANGE),
  ...WHERE.height,
);

/** For commands that play whole games. */
export const MODE_OPTION = text(
  "--mode <name[:n]>",
  `${Object.keys(MODES).join(", ")}; b-type means nes unless --rules is given, the others modern`,
);

export const SEED_OPTION = integer("--seed <n>", "fixes the pieces", { min: 0, max: MAX_SEED });

/** The options that limit an agent. */
export const LIMIT_OPTIONS = {
  hz: only(
    decimal("--hz <n>", "an agent's presses a second (default: 20)", { min: 1, max: 60 }),
    ...WHERE.tapGap,
    {
      place: "rates that leave a frame between presses",
      obstacle({ rules }, hz): string | false | undefined {
        const most = framesASecond(rules) / LEAST_TAP_GAP;
        return rules && Number(hz) > most && `${hz}; ${rules.name} allows up to ${most}`;
      },
    },
  ),
  reaction: only(
    integer("--reaction <frames>", "frames until an agent sees the newest preview", {
      min: 0,
      max: MAX_REACTION,
    }),
    ...WHERE.reaction,
  ),
  misdrop: only(
    decimal("--misdrop <p>", "the chance that a piece is fumbled", { min: 0, max: 1 }),
    ...WHERE.misdrop,
  ),
  maxLines: only(
    valued("--max-lines <n>", 'stop a game at this many lines, or "none"', parseMaxLines),
    ...WHERE.maxLines,
  ),
};

/** Whether the user has sized the board. Without `--rules`, that asks for `research`. */
export function hasSize({ width, height }: { width?: number; height?: number }): boolean {
  return width !== undefined || height !== undefined;
}

/** A whole number, so that the cartridge's 60.0988 a second allow a press every fifth at 12 Hz. */
export function framesASecond(rules?: Rules): number {
  return rules && hasFrames(rules) ? Math.round(rules.framesPerSecond) : 60;
}

function parseMaxLines(text: string): number | null {
  if (text.trim().toLowerCase() === "none") return null;
  const lines = Number(text);
  if (/^\d+$/.test(text.trim()) && lines >= 1 && lines <= MAX_LINES) return lines;
  throw new InputError(`must be a whole number from 1 to ${MAX_LINES}, or "none"`);
}
