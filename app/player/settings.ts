import { modern } from "../../engine/rules/builtin.ts";
import type { FrameRules, Rules } from "../../engine/rules/rules.ts";
import { DEFAULT_GAMEPAD, type PadBindings } from "./gamepad.ts";
import type { KeyChanges, Layout } from "./keys.ts";

/** The values that each display and sound setting may take. The first is the default. */
export const LOOK_CHOICES = {
  colors: ["auto", "truecolor", "256", "16", "none"],
  glyphs: ["auto", "unicode", "ascii"],
  palette: ["standard", "colorblind"],
  /** The terminal's bell. */
  bell: [false, true],
  /** The page's sound effects. */
  sound: [true, false],
  /** How fingers play on the page. */
  touch: ["gestures", "buttons"],
} as const;

type Looks = { readonly [Name in keyof typeof LOOK_CHOICES]: (typeof LOOK_CHOICES)[Name][number] };

/** What a player has chosen. Plain data; `config.yaml` has the same names. */
export interface Settings extends Looks {
  /** A built-in rule set's name, or the absolute path of a rule file. */
  readonly rules: string;
  /** As `--mode` spells it. */
  readonly mode: string;
  /** The start level of the game that `rules` and `mode` name, and of no other. */
  readonly level: number | null;
  /** The start level that each game remembers, by such names as `nes` and `modern sprint`. */
  readonly levels: Readonly<Record<string, number>>;
  /** The built-in agent to watch. Null means the best one for the rules. */
  readonly agent: string | null;
  /** The name on every score, as `--name` gives it. Null means that a good game asks for one. */
  readonly name: string | null;
  readonly layout: Layout;
  readonly keys: KeyChanges;
  readonly gamepad: PadBindings;
  /** Whether the ghost is drawn, where the rules allow one. */
  readonly ghost: boolean;
  /** Whether the count of each piece is shown. */
  readonly statistics: boolean;
  /** DAS: frames from a sideways press to its first repeat. Null keeps the rules' own. */
  readonly shiftDelay: number | null;
  /** ARR: frames between later repeats; 0 slides all the way. Null keeps the rules' own. */
  readonly shiftRepeat: number | null;
  /** SDF: a soft drop's speed, by TETR.IO's numbers. Null keeps the rules' own. */
  readonly softDropFactor: number | "instant" | null;
}

/** The settings of someone who has changed none. */
export const DEFAULT_SETTINGS: Settings = {
  rules: "classic",
  mode: "endless",
  level: null,
  levels: {},
  agent: null,
  name: null,
  layout: "arrows",
  keys: {},
  gamepad: DEFAULT_GAMEPAD,
  ghost: true,
  statistics: true,
  shiftDelay: null,
  shiftRepeat: null,
  softDropFactor: null,
  colors: "auto",
  glyphs: "auto",
  palette: "standard",
  bell: false,
  sound: true,
  touch: "gestures",
};

/** How held keys move a piece. */
export type Handling = Pick<Settings, keyof typeof HANDLING_RANGES>;

/** The frame in which players count their handling. */
export const FRAME_MS = 1000 / 60;

/** An SDF of this or more drops a piece at once, as in TETR.IO. */
const INSTANT_SDF = 41;

/** The numbers that each handling setting may be set to. */
export const HANDLING_RANGES = {
  shiftDelay: { min: 1, max: 60 },
  shiftRepeat: { min: 0, max: 60 },
  softDropFactor: { min: 1, max: 1200 },
} as const;

/**
 * Whether handling is the player's to set. Without a lock delay, auto-shift decides how high one
 * can stack, so there it is part of the game.
 */
export function allowsHandling(rules: Rules): boolean {
  return rules.step === "standard" && rules.lockDelay !== null;
}

/** The rules as a person plays them: with their handling, where the rules allow it. */
export function withHandling<R extends FrameRules>(rules: R, handling: Handling): R {
  if (rules.step !== "standard" || !allowsHandling(rules)) return rules;
  const sdf = "repeat" in rules.softDrop ? null : handling.softDropFactor;
  const isInstant = sdf === "instant" || sdf !== null && sdf >= INSTANT_SDF;
  return {
    ...rules,
    shiftDelay: handling.shiftDelay ?? rules.shiftDelay,
    shiftRepeat: handling.shiftRepeat ?? rules.shiftRepeat,
    ...rules.opposingShifts === "newest" && { opposingShifts: "newestCharges" },
    ...sdf !== null && { softDrop: isInstant ? { factor: "instant" } : { sdf } },
  };
}

/** The rules with the handling of `modern`. Rules that differ only in handling come out equal. */
export function withUsualHandling<R extends FrameRules>(rules: R): R {
  if (rules.step !== "standard" || !allowsHandling(rules)) return rules;
  return {
    ...rules,
    shiftDelay: modern.shiftDelay,
    shiftRepeat: modern.shiftRepeat,
    ...rules.opposingShifts !== "cancel" && { opposingShifts: modern.opposingShifts },
    ...!("repeat" in rules.softDrop) && { softDrop: modern.softDrop },
  };
}
