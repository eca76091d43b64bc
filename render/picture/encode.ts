import { encode } from "fast-png";
import omggif from "omggif";
import { Raster } from "./raster.ts";

/** A GIF's palette has a power of two of colours. Its last one is kept for "as it was". */
const GIF_COLORS = 16;
const UNCHANGED = GIF_COLORS - 1;
/** The last picture stays for three seconds before the GIF starts again. */
const LAST_HUNDREDTHS = 300;
const KEEP_PREVIOUS = 1;

/** The bytes of a PNG file. */
export function pngOf(raster: Raster): Uint8Array {
  return encode({ width: raster.width, height: raster.height, data: raster.rgb(), channels: 3 });
}

/**
 * The bytes of a GIF file that shows `count` pictures of one size again and again. They are drawn
 * one at a time, since all of them might not fit in memory.
 */
export function gifOf(
  count: number,
  draw: (index: number) => Raster,
  perSecond: number,
  scale = 1,
): Uint8Array {
  const first = draw(0);
  const { width, height, palette: colors } = first;
  const palette = Array.from({ length: GIF_COLORS }, (_, index) => colors[index] ?? 0);
  const bytes: number[] = [];
  const writer = new omggif.GifWriter(bytes, width * scale, height * scale, { palette, loop: 0 });
  // Delays are whole hundredths of a second, so the times are rounded, and not each delay.
  const timeOf = (index: number): number => Math.round(100 * index / perSecond);
  let shown: Uint8Array = new Uint8Array(width * height).fill(UNCHANGED);
  for (let index = 0; index < count; index++) {
    const raster = index === 0 ? first : draw(index);
    const { x, y, patch } = changeBetween(shown, raster);
    const large = patch.enlarged(scale);
    const delay = index === count - 1 ? LAST_HUNDREDTHS : timeOf(index + 1) - timeOf(index);
    const options = { delay, disposal: KEEP_PREVIOUS, transparent: UNCHANGED };
    writer.addFrame(x * scale, y * scale, large.width, large.height, large.pixels, options);
    shown = raster.pixels;
  }
  writer.end();
  return Uint8Array.from(bytes);
}

interface Change {
  readonly x: number;
  readonly y: number;
  readonly patch: Raster;
}

/** The least rectangle, of one pixel or more, that holds all that differs. */
function changeBetween(
  before: Uint8Array,
  { pixels: after, width, height, colors }: Raster,
): Change {
  let [left, right, top, bottom] = [width - 1, 0, height - 1, 0];
  for (let at = 0; at < after.length; at++) {
    if (before[at] === after[at]) continue;
    left = Math.min(left, at % width);
    right = Math.max(right, at % width);
    bottom = Math.floor(at / width);
    top = Math.min(top, bottom);
  }
  const [columns, rows] = [Math.max(right - left + 1, 1), Math.max(bottom - top + 1, 1)];
  const patch = new Raster(columns, rows, colors);
  for (let row = 0, to = 0; row < rows; row++) {
    for (let at = (top + row) * width + left, end = at + columns; at < end; at++) {
      patch.pixels[to++] = before[at] === after[at] ? UNCHANGED : after[at];
    }
  }
  return { x: left, y: top, patch };
}
