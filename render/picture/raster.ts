import font from "oled-font-5x7";

/** A colour as `#rrggbb`. */
export type Hex = string;

/** The pixels from one letter to the next, and a letter's height, at size 1. */
export const LETTER = { width: font.width + 1, height: font.height } as const;

/** Pixels to draw on, row by row from the top. Each is a place in `colors`. */
export class Raster {
  readonly pixels: Uint8Array;

  /** @param colors All that may be drawn with. The first is the background. */
  constructor(readonly width: number, readonly height: number, readonly colors: readonly Hex[]) {
    this.pixels = new Uint8Array(width * height);
  }

  /** Fills a rectangle that lies inside the raster. */
  fill(x: number, y: number, width: number, height: number, color: Hex): void {
    const { pixels } = this, index = this.colors.indexOf(color);
    for (let row = y; row < y + height; row++) {
      // For runs this short, a loop is far quicker than the array's own `fill`.
      for (let at = row * this.width + x, end = at + width; at < end; at++) pixels[at] = index;
    }
  }

  /** A copy in which each pixel is a square of `scale` pixels a side. */
  enlarged(scale: number): Raster {
    const copy = new Raster(this.width * scale, this.height * scale, this.colors);
    const { pixels, width } = copy;
    for (let row = 0, from = 0, to = 0; row < this.height; row++) {
      for (let x = 0; x < this.width; x++, from++) {
        for (let i = 0; i < scale; i++) pixels[to++] = this.pixels[from];
      }
      for (let i = 1; i < scale; i++, to += width) pixels.copyWithin(to, to - width, to);
    }
    return copy;
  }

  /** Writes a line from its top left corner. Accents are dropped, and unknown letters become `?`. */
  write(x: number, y: number, text: string, color: Hex, size: number): void {
    [...text.normalize("NFD").replace(/\p{M}/gu, "")].forEach((letter, place) => {
      const glyph = font.lookup.indexOf(font.lookup.includes(letter) ? letter : "?");
      for (let column = 0; column < font.width; column++) {
        const dots = font.fontData[glyph * font.width + column];
        const left = x + (place * LETTER.width + column) * size;
        for (let row = 0; row < font.height; row++) {
          if (dots >> row & 1) this.fill(left, y + row * size, size, size, color);
        }
      }
    });
  }

  /** The colours as numbers, `0xRRGGBB`. */
  get palette(): number[] {
    return this.colors.map((hex) => parseInt(hex.slice(1), 16));
  }

  /** Three bytes a pixel: red, green and blue. */
  rgb(): Uint8Array {
    const { palette, pixels } = this;
    const bytes = new Uint8Array(3 * pixels.length);
    for (let at = 0; at < pixels.length; at++) {
      const color = palette[pixels[at]];
      bytes[3 * at] = color >> 16;
      bytes[3 * at + 1] = color >> 8;
      bytes[3 * at + 2] = color;
    }
    return bytes;
  }
}
