// What a browser needs to put an exported page on the home screen.
import type { PieceKind } from "../../engine/piece.ts";
import { NAME } from "../../render/layout/logo.ts";
import { mixed, type Paint, STANDARD_PALETTE } from "../../render/palette.ts";
import { pngOf } from "../../render/picture/encode.ts";
import { Raster } from "../../render/picture/raster.ts";

/** The page's background, as render/web/style/base.css has it. */
const NIGHT = "#0d1020";
const MANIFEST = "manifest.json";
/** In pixels. Android asks for both. */
const ICON_SIDES = [192, 512];
/** A T in its slot. It stays inside the circle that a phone may cut an icon to. */
const ICON = { rows: ["TTT", "ITL", "ILL"], side: 64, square: 12 };

/** For the head of index.html. */
export const INSTALL_TAGS = `<link rel="manifest" href="${MANIFEST}">
    <link rel="apple-touch-icon" href="icon-${ICON_SIDES[0]}.png">`;

/** The manifest and the icons, by name. */
export function installFiles(): Record<string, string | Uint8Array<ArrayBuffer>> {
  const icons = ICON_SIDES.map((side) => ({ side, src: `icon-${side}.png` }));
  const manifest = {
    name: NAME,
    description: "Stack falling pieces: sprints, the NES game, duels and a coach.",
    start_url: ".",
    display: "standalone",
    background_color: NIGHT,
    theme_color: NIGHT,
    icons: icons.flatMap(({ side, src }) =>
      ["any", "maskable"].map((purpose) => ({
        src,
        sizes: `${side}x${side}`,
        type: "image/png",
        purpose,
      }))
    ),
  };
  return {
    [MANIFEST]: JSON.stringify(manifest),
    ...Object.fromEntries(icons.map(({ side, src }) => [src, icon(side)])),
  };
}

function icon(pixels: number): Uint8Array<ArrayBuffer> {
  const { rows, side, square } = ICON;
  const shadesOf = (
    { color: [color] }: Paint,
  ): string[] => [mixed(color, "#000000", 0.35), mixed(color, "#ffffff", 0.4), color];
  const colors = [NIGHT, ...Object.values(STANDARD_PALETTE).flatMap(shadesOf)];
  const raster = new Raster(side, side, colors);
  const margin = (side - rows.length * square) / 2;
  rows.forEach((row, y) =>
    [...row].forEach((kind, x) => {
      if (kind === ".") return;
      const [shade, light, face] = shadesOf(STANDARD_PALETTE[kind as PieceKind]);
      const [left, top] = [margin + x * square, margin + y * square];
      raster.fill(left, top, square, square, shade);
      raster.fill(left, top, square - 1, square - 1, light);
      raster.fill(left + 1, top + 1, square - 2, square - 2, face);
    })
  );
  return new Uint8Array(pngOf(raster.enlarged(pixels / side)));
}
