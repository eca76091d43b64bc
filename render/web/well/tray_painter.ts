import { paintOf, type Palette } from "../../palette.ts";
import type { Squares } from "../../scene.ts";
import { Tiles } from "./tiles.ts";

/** The room for one piece, in squares. The style sheet gives a tray's canvas the same shape. */
const SLOT = { width: 4, height: 2.75 };

/** What a tray shows. */
export interface TrayContents {
  /** From top to bottom, each with its squares counted from its own corner. */
  readonly pieces: readonly Squares[];
  /** Greys them, as a held piece that cannot be taken yet. */
  readonly isSpent?: boolean;
}

/** Paints Hold or Next on a canvas. As HTML, each lock would have the whole game laid out anew. */
export class TrayPainter {
  #tiles = new Tiles(1);
  /** What the canvas was last painted from. */
  #painted: readonly unknown[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    canvas.addEventListener("contextrestored", () => this.#tiles = new Tiles(1));
  }

  /**
   * @param width That of the canvas, in the display's pixels.
   */
  paint({ pieces, isSpent }: TrayContents, palette: Palette, width: number): void {
    const side = Math.max(Math.round(width / SLOT.width), 1);
    if (side !== this.#tiles.side) this.#tiles = new Tiles(side);
    const source = [JSON.stringify(pieces), isSpent, palette, this.#tiles];
    if (source.every((part, i) => part === this.#painted[i])) return;
    this.#painted = source;

    const { canvas } = this;
    const size = {
      width: SLOT.width * side,
      height: Math.round(Math.max(pieces.length, 1) * SLOT.height * side),
    };
    if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
    const context = canvas.getContext("2d")!;
    context.clearRect(0, 0, size.width, size.height);
    for (const [slot, { kind, cells }] of pieces.entries()) {
      const span = (axis: number): number => Math.max(...cells.map((cell) => cell[axis])) + 1;
      const left = Math.round(side * (SLOT.width - span(0)) / 2);
      const top = Math.round(side * (slot * SLOT.height + (SLOT.height - span(1)) / 2));
      const tile = this.#tiles.of(paintOf(palette, isSpent ? undefined : kind));
      for (const [x, y] of cells) context.drawImage(tile, left + x * side, top + y * side);
    }
  }
}
