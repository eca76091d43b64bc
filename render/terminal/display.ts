import type { Looks } from "../frontend.ts";
import { layOut } from "../layout/layout.ts";
import type { Size } from "../layout/picture.ts";
import type { Spot } from "../layout/targets.ts";
import { paletteFor, sidePalettesFor } from "../palette.ts";
import type { Scene } from "../scene.ts";
import { colorDepth, needsAscii, type ReadVariable } from "./abilities.ts";
import { styleCodes } from "./ansi.ts";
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
