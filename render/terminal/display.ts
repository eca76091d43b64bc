import type { Looks } from "../frontend.ts";
import { layOut } from "../layout/layout.ts";
import type { Size } from "../layout/picture.ts";
import type { Spot } from "../layout/targets.ts";
import { paletteFor, sidePalettesFor } from "../palette.ts";
import type { Scene } from "../scene.ts";
import { type ColorDepth, styleCodes } from "./ansi.ts";
import { ASCII, UNICODE } from "./glyphs.ts";
import { difference, type Grid } from "./grid.ts";
import { paint, type PaintOptions } from "./paint.ts";

/** Turns scenes into the output that shows them, remembering what is on the screen. No I/O. */
export class Display {
  readonly #options: Omit<PaintOptions, "palette">;
  #shown: Grid | undefined;

  constructor(private readonly size: Size, private readonly looks: Looks, env: ReadVariable) {
    this.#options = {
      glyphs: needsAscii(looks.glyphs, env) ? ASCII : UNICODE,
      codes: styleCodes(colorDepth(looks.colors, env)),
    };
  }

  /** The output is empty if nothing changes. Unless the scene `fits`, a notice shows instead. */
  show(scene: Scene, firstRow?: number): { output: string; fits: boolean; spots: readonly Spot[] } {
    const ascii = !this.#options.glyphs.blocks;
    const { items, fits, spots } = layOut(scene, { ...this.size, ascii, firstRow });
    const palette = paletteFor(scene, this.looks);
    const sidePalettes = sidePalettesFor(scene, this.looks);
    const grid = paint(items, this.size, { ...this.#options, palette, sidePalettes });
    const output = difference(this.#shown, grid);
    this.#shown = grid;
    return { output, fits, spots };
  }
}

/** Reads an environment variable. */
export type ReadVariable = (name: string) => string | undefined;

/** The colours to use: those asked for, or else those that the terminal announces. */
export function colorDepth(wanted: Looks["colors"], env: ReadVariable): ColorDepth {
  if (wanted !== "auto") return wanted;
  if (env("NO_COLOR")) return "none";
  // Windows Terminal sets neither of the usual variables.
  if (/^(truecolor|24bit)$/i.test(env("COLORTERM") ?? "")) return "truecolor";
  if (env("WT_SESSION") && !env("TERM")) return "truecolor";
  return env("TERM")?.includes("256color") ? "256" : "16";
}

/** Whether to keep to ASCII: on request, or under a locale that is not UTF-8. */
export function needsAscii(wanted: Looks["glyphs"], env: ReadVariable): boolean {
  if (wanted !== "auto") return wanted === "ascii";
  const locale = env("LC_ALL") || env("LC_CTYPE") || env("LANG");
  return Boolean(locale) && !/utf-?8/i.test(locale!);
}
