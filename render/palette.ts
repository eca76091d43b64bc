import { byKind, type PieceKind } from "../engine/piece.ts";
import type { Looks } from "./frontend.ts";
import type { GameScene, View } from "./scene.ts";

/** A colour, and its substitutes on terminals with 256 and with 16 colours. */
export type Color = readonly [hex: string, of256: number, of16: number];

/** A piece's colours. Some NES pieces have a `core` colour, the only one that a terminal shows. */
export interface Paint {
  readonly color: Color;
  readonly core?: Color;
}

/** The paint of each piece. */
export type Palette = Readonly<Record<PieceKind, Paint>>;

/** The colours of everything but pieces. Pieces lie on `ground`, whatever the terminal's theme. */
export const COLORS = {
  ground: ["#14161f", 233, 0],
  grid: ["#343a4f", 238, 8],
  wall: ["#5b6480", 60, 8],
  rubble: ["#9aa0b0", 247, 7],
  alarm: ["#ff4040", 196, 9],
  warning: ["#f8c83a", 220, 11],
  light: ["#ffffff", 231, 15],
  ink: ["#d5d9e6", 253, 7],
} as const satisfies Record<string, Color>;

/** The guideline's colours. */
export const STANDARD_PALETTE = plain({
  I: ["#38d0e8", 45, 14],
  J: ["#5580f8", 69, 12],
  L: ["#f8993a", 208, 3],
  O: ["#f6d743", 220, 11],
  S: ["#58d068", 77, 10],
  T: ["#b76cf0", 135, 13],
  Z: ["#f2566a", 203, 9],
});

/** Okabe and Ito's colours. */
const COLORBLIND = plain({
  I: ["#56b4e9", 74, 14],
  J: ["#0072b2", 25, 12],
  L: ["#e69f00", 178, 3],
  O: ["#f0e442", 221, 11],
  S: ["#009e73", 35, 6],
  T: ["#cc79a7", 175, 13],
  Z: ["#d55e00", 166, 9],
});

/** The cartridge's two colours for each level, which repeat every ten levels. */
const LEVEL_COLORS: readonly (readonly [Color, Color])[] = [
  [["#3cbcfc", 39, 14], ["#0058f8", 27, 12]],
  [["#b8f818", 154, 10], ["#00a800", 34, 2]],
  [["#f878f8", 213, 13], ["#d800cc", 164, 5]],
  [["#58d854", 77, 10], ["#0058f8", 27, 12]],
  [["#58f898", 84, 10], ["#e40058", 161, 13]],
  [["#6888fc", 69, 12], ["#58f898", 84, 10]],
  [["#7c7c7c", 244, 7], ["#f83800", 202, 9]],
  [["#c01038", 124, 1], ["#6844fc", 99, 13]],
  [["#f83800", 202, 9], ["#0058f8", 27, 12]],
  [["#fca044", 215, 11], ["#f83800", 202, 9]],
];

const LEVEL_PALETTES = LEVEL_COLORS.map(([first, second]): Palette =>
  byKind((kind) => {
    if ("ZL".includes(kind)) return { color: first };
    return "JS".includes(kind) ? { color: second } : { color: second, core: COLORS.light };
  })
);

/** The pieces' colours in this scene. The colour-blind palette overrides the level colours. */
export function paletteFor(scene: View, looks: Pick<Looks, "palette">): Palette {
  return paletteAt(scene.kind === "game" ? scene : {}, looks);
}

/** Those of each side, if the scene has sides: each well of a race is at a level of its own. */
export function sidePalettesFor(scene: View, looks: Pick<Looks, "palette">): Palette[] {
  return scene.kind === "duel" ? scene.sides.map((side) => paletteAt(side, looks)) : [];
}

function paletteAt(
  { level = 0, levelColors }: Pick<GameScene, "level" | "levelColors">,
  { palette }: Pick<Looks, "palette">,
): Palette {
  if (palette === "colorblind") return COLORBLIND;
  return levelColors ? LEVEL_PALETTES[level % LEVEL_PALETTES.length] : STANDARD_PALETTE;
}

/** The paint of a piece's square, or of one that came from no piece. */
export function paintOf(palette: Palette, kind: PieceKind | undefined): Paint {
  return kind === undefined ? { color: COLORS.rubble } : palette[kind];
}

/** The colour that lies this share of the way from one `#rrggbb` to another. */
export function mixed(from: string, to: string, share: number): string {
  const channel = (at: number): string => {
    const [a, b] = [from, to].map((hex) => parseInt(hex.slice(at, at + 2), 16));
    return Math.round(a + (b - a) * share).toString(16).padStart(2, "0");
  };
  return `#${channel(1)}${channel(3)}${channel(5)}`;
}

function plain(colors: Record<PieceKind, Color>): Palette {
  return byKind((kind) => ({ color: colors[kind] }));
}
