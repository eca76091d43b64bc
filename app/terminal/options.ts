import { InputError } from "../../engine/errors.ts";
import type { Values } from "../cli/command.ts";
import { choice, integer, toggle, valued } from "../cli/options.ts";
import { only } from "../cli/where.ts";
import { bindKeys, LAYOUT_NAMES, parseTurnKeys, suitsLayout, withChanges } from "../player/keys.ts";
import { LOOK_CHOICES, type Settings } from "../player/settings.ts";

/** The options of every command that takes over the terminal. Each overrides a setting. */
export const SCREEN_OPTIONS = {
  keys: valued(
    "--keys <ccw,cw>",
    "the two keys that rotate the piece (default: a,s)",
    parseTurnKeys,
  ),
  layout: choice("--layout <name>", "which keys do what", LAYOUT_NAMES),
  noGhost: toggle("--no-ghost", "do not show where the piece would land"),
  colors: choice("--colors <depth>", "the colours that the terminal has", LOOK_CHOICES.colors),
  palette: choice("--palette <name>", "the pieces' colours", LOOK_CHOICES.palette),
  ascii: toggle("--ascii", "draw with ASCII only"),
  bell: toggle("--bell", "ring the bell for lines, levels and the game's end"),
};

/** For a command that takes a stored game or a file. */
export const ID_OPTION = only(
  integer("--id <n>", "a game by the id that `scores` gives it", {
    min: 1,
    max: Number.MAX_SAFE_INTEGER,
  }),
  { place: "stored games", obstacle: ({ operands }) => operands?.length === 1 && "a file" },
);

const MAX_SPEED = 10_000;

/** For games that play by themselves. */
export const SPEED_OPTION = valued("--speed <x>", 'times the real speed, or "max"', parseSpeed);

/** The settings with these options laid over them. */
export function withFlags(settings: Settings, flags: Values<typeof SCREEN_OPTIONS>): Settings {
  const layout = flags.layout ?? settings.layout;
  const rebound = suitsLayout(layout, settings.keys) ? settings.keys : {};
  const keys = withChanges(rebound, flags.keys ?? {});
  if (flags.keys) checkingKeys(() => bindKeys(layout, keys));
  return {
    ...settings,
    layout,
    keys,
    ghost: settings.ghost && !flags.noGhost,
    colors: flags.colors ?? settings.colors,
    palette: flags.palette ?? settings.palette,
    glyphs: flags.ascii ? "ascii" : settings.glyphs,
    bell: settings.bell || flags.bell,
  };
}

/** Runs a check of the key bindings, and names `--keys` in its error. */
export function checkingKeys(check: () => void): void {
  try {
    check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`--keys ${error.message}`) : error;
  }
}

function parseSpeed(text: string): number {
  const word = text.trim().toLowerCase();
  if (word === "max") return Infinity;
  const speed = /^(\d+\.?\d*|\.\d+)x?$/.test(word) ? parseFloat(word) : NaN;
  if (speed <= MAX_SPEED) return speed;
  throw new InputError(`must be a number from 0, for single steps, to ${MAX_SPEED}, or "max"`);
}
