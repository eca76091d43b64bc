import type { Fill } from "../layout/picture.ts";

/** The characters that pictures are made of. Each fill has its own, so none needs colour. */
export interface Glyphs {
  /** Whether there are block characters. */
  readonly blocks: boolean;
  readonly fills: Readonly<Record<Fill, string>>;
  readonly empty: string;
  readonly walls: string;
  /** The left end, the middle and the right end. */
  readonly floor: string;
  /** The left end, middle and right end of a box's top row, inner rows and bottom row. */
  readonly frame: readonly string[];
  readonly rule: string;
  readonly bar: string;
  readonly meter: string;
  /** The part of a meter for garbage that is still on its way. */
  readonly incoming: string;
  /** A cell of a plot's column, from empty to full. */
  readonly levels: string;
  /** Replacements for the punctuation in our own texts. */
  readonly substitutes: ReadonlyMap<string, string>;
}

export const UNICODE: Glyphs = {
  blocks: true,
  fills: { solid: "██", ghost: "░░", spent: "▒▒", flash: "▓▓", advice: "[]" },
  empty: " ·",
  walls: "▐▌",
  floor: "▝▀▘",
  frame: ["╭─╮", "│ │", "╰─╯"],
  rule: "─",
  bar: "━",
  meter: "█",
  incoming: "▒",
  levels: " ▁▂▃▄▅▆▇█",
  substitutes: new Map(),
};

export const ASCII: Glyphs = {
  blocks: false,
  fills: { solid: "[]", ghost: "::", spent: "()", flash: "==", advice: "{}" },
  empty: " .",
  walls: "||",
  floor: "+-+",
  frame: ["+-+", "| |", "+-+"],
  rule: "-",
  bar: "=",
  meter: "!",
  incoming: ":",
  levels: " _.o#",
  substitutes: new Map(
    ["…~", "·-", "×x", "–-", "—-", "−-", "‘'", "’'", '“"', '”"', "←<", "→>", "↑^", "↓v", "\ufffd?"]
      .map(([fancy, plain]) => [fancy, plain]),
  ),
};
