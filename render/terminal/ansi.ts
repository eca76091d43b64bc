import styles, { type ColorBase } from "ansi-styles";
import { beep, cursor, erase } from "sisteransi";
import type { Looks } from "../frontend.ts";
import type { Tone } from "../layout/picture.ts";
import type { Color } from "../palette.ts";

/** How many colours to use. */
export type ColorDepth = Exclude<Looks["colors"], "auto">;

const CSI = "\x1b[";

/** Disambiguated keys, event types, alternate keys, all keys, and the text that they type. */
const KITTY_FLAGS = 1 | 2 | 4 | 8 | 16;

/** Puts the cursor on a column and a row, both counted from 0. */
export const moveTo: (x: number, y: number) => string = cursor.to;
/** Has the terminal show all of the text at once. */
export const atOnce = (text: string): string => `${CSI}?2026h${text}${CSI}?2026l`;
export const BELL: string = beep;
export const RESET = `${CSI}0m`;
export const CLEAR_SCREEN: string = RESET + erase.screen;

/** Takes the screen: the alternate one, with no cursor and no wrapping. */
export const SCREEN_ON = `${CSI}?1049h${cursor.hide}${CSI}?7l`;
export const SCREEN_OFF = `${CSI}?2026l${RESET}${CSI}?7h${cursor.show}${CSI}?1049l`;
/** Reports of clicks, drags and the wheel, in the SGR form. */
const MOUSE_ON = `${CSI}?1002h${CSI}?1006h`;
const MOUSE_OFF = `${CSI}?1002l${CSI}?1006l`;
/**
 * Turns on the mouse, bracketed paste, focus reports and the kitty keyboard protocol, and queries
 * the last.
 */
export const INPUT_ON = `${MOUSE_ON}${CSI}?2004h${CSI}?1004h${CSI}>${KITTY_FLAGS}u${CSI}?u`;
/** Turns on win32-input-mode, Windows Terminal's older way to report releases. */
export const WIN32_INPUT_ON = `${CSI}?9001h`;
export const INPUT_OFF = `${CSI}?9001l${CSI}<u${CSI}?1004l${CSI}?2004l${MOUSE_OFF}`;
/** A query that every terminal answers. The answer marks the end of the input sent before it. */
export const IDENTIFY = `${CSI}c`;

/** Asks the terminal to put ASCII text on the clipboard (OSC 52). */
export function toClipboard(text: string): string {
  return `\x1b]52;c;${btoa(text)}${BELL}`;
}

/** How a cell looks. A colour that is left out is the terminal's own. */
export interface Style {
  readonly ink?: Color;
  readonly ground?: Color;
  readonly tone?: Tone;
}

const TONES: Readonly<Record<Tone, string>> = {
  plain: "",
  muted: styles.dim.open,
  strong: styles.bold.open,
  inverse: styles.inverse.open,
  feat: styles.bold.open + styles.inverse.open,
  good: styles.bold.open,
  bad: styles.bold.open,
};

/** These are the theme's own colours, which can be read on its background. */
const TONE_COLORS: Partial<Record<Tone, string>> = {
  feat: styles.yellow.open,
  good: styles.green.open,
  bad: styles.red.open,
};

/** Gives the codes that select a style, starting from no style at all. */
export function styleCodes(depth: ColorDepth): (style: Style) => string {
  const [inkCode, groundCode] = [
    colorCodes(styles.color, depth),
    colorCodes(styles.bgColor, depth),
  ];
  return ({ ink, ground, tone = "plain" }) =>
    TONES[tone] + (depth !== "none" && TONE_COLORS[tone] || inkCode(ink)) + groundCode(ground);
}

function colorCodes(layer: ColorBase, depth: ColorDepth): (color: Color | undefined) => string {
  const known = new Map<Color, string>();
  const codeOf = ([hex, of256, of16]: Color): string => {
    if (depth === "truecolor") return layer.ansi16m(...styles.hexToRgb(hex));
    return depth === "256" ? layer.ansi256(of256) : layer.ansi(styles.ansi256ToAnsi(of16));
  };
  return (color) => {
    if (color === undefined || depth === "none") return "";
    if (!known.has(color)) known.set(color, codeOf(color));
    return known.get(color)!;
  };
}
