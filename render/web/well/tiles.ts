import { COLORS, mixed, type Paint } from "../../palette.ts";

/** How a square is drawn: as part of a piece, as its ghost, or as a place that is pointed out. */
export type TileStyle = "solid" | "ghost" | "advice";

const WHITE = COLORS.light[0];

/** Squares of one size. Each is drawn once, and then copied. */
export class Tiles {
  readonly #made = new Map<string, ImageBitmap>();

  /** @param side In the display's pixels. */
  constructor(readonly side: number) {}

  of(paint: Paint, style: TileStyle = "solid"): ImageBitmap {
    const key = `${style} ${paint.color[0]} ${paint.core?.[0]}`;
    let tile = this.#made.get(key);
    if (tile === undefined) {
      const canvas = new OffscreenCanvas(this.side, this.side);
      const context = canvas.getContext("2d")!;
      // Drawn in a square of side 1.
      context.scale(this.side, this.side);
      STYLES[style](context, paint);
      this.#made.set(key, tile = canvas.transferToImageBitmap());
    }
    return tile;
  }
}

type Context = OffscreenCanvasRenderingContext2D;

const STYLES: Readonly<Record<TileStyle, (context: Context, paint: Paint) => void>> = {
  solid(context, { color: [color], core }): void {
    fill(context, 0.015, slope(context, mixed(color, WHITE, 0.45), mixed(color, "#000000", 0.4)));
    fill(
      context,
      0.12,
      core?.[0] ?? slope(context, mixed(color, WHITE, 0.08), mixed(color, "#000000", 0.1)),
    );
  },
  ghost(context, { color: [color] }): void {
    fill(context, 0.07, `${color}24`);
    Object.assign(context, { strokeStyle: `${color}a0`, lineWidth: 0.06 }).stroke();
  },
  advice(context, { color: [color] }): void {
    fill(context, 0.08, `${color}50`);
    Object.assign(context, { strokeStyle: mixed(color, WHITE, 0.5), lineWidth: 0.1 }).stroke();
    fill(context, 0.4, WHITE);
  },
};

function fill(context: Context, inset: number, style: string | CanvasGradient): void {
  context.beginPath();
  context.roundRect(inset, inset, 1 - 2 * inset, 1 - 2 * inset, 0.09);
  context.fillStyle = style;
  context.fill();
}

/** The light comes from above, and a little from the left. */
function slope(context: Context, lit: string, shaded: string): CanvasGradient {
  const gradient = context.createLinearGradient(0.35, 0, 0.65, 1);
  gradient.addColorStop(0, lit);
  gradient.addColorStop(1, shaded);
  return gradient;
}
