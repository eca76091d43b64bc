import type { Fill, Item, ItemOf, Size, Tone } from "../layout/picture.ts";
import { graphemesOf, textWidth } from "../layout/text.ts";
import { type Color, COLORS, mixed, paintOf, type Palette } from "../palette.ts";
import type { Style } from "./ansi.ts";
import type { Glyphs } from "./glyphs.ts";
import { Grid } from "./grid.ts";

/** What a picture is painted with. */
export interface PaintOptions {
  readonly glyphs: Glyphs;
  readonly palette: Palette;
  /** For the items that belong to a side. */
  readonly sidePalettes?: readonly Palette[];
  readonly codes: (style: Style) => string;
}

const FILL_COLORS: Partial<Record<Fill, Color>> = {
  spent: COLORS.rubble,
  flash: COLORS.light,
};

/** Paints a picture's items into cells. */
export function paint(items: readonly Item[], size: Size, options: PaintOptions): Grid {
  const painter = new GridPainter(size, options);
  for (const item of items) painter.draw(item);
  return painter.grid;
}

class GridPainter {
  readonly grid: Grid;
  /** The cards drawn so far. Text on a card gets a light colour, since the theme's may be dark. */
  #cards: ItemOf<"card">[] = [];

  constructor(size: Size, private readonly options: PaintOptions) {
    this.grid = new Grid(size);
  }

  draw(item: Item): void {
    const { x, y } = item;
    switch (item.type) {
      case "text":
        return this.#text(x, y, item.text, item.tone);
      case "square":
        return this.#square(item);
      case "mini":
        return this.#mini(item);
      case "well":
        return this.#well(item);
      case "card":
        this.#cards.push(item);
        return this.#rows(x, y, item.height, " ".repeat(item.width), { ground: COLORS.ground });
      case "dialog":
        return this.#dialog(item);
      case "meter":
        return item.isIncoming
          ? this.#rows(x, y, item.height, this.options.glyphs.incoming, { ink: COLORS.warning })
          : this.#rows(x, y, item.height, this.options.glyphs.meter, { ink: COLORS.alarm });
      case "qr":
        return this.#qr(item);
      case "rule":
        return this.#row(x, y, this.options.glyphs.rule.repeat(item.width), { ink: COLORS.wall });
      case "band":
        return this.#row(x, y, " ".repeat(item.width), { tone: "inverse" });
      case "bar":
        return this.#bar(item);
      case "column":
        return this.#column(item);
    }
  }

  #text(x: number, y: number, text: string, tone: Tone): void {
    const onCard = this.#cards.some((card) =>
      x >= card.x && x < card.x + card.width && y >= card.y && y < card.y + card.height
    );
    const { codes, glyphs } = this.options;
    const style = codes(onCard ? { tone, ink: COLORS.ink, ground: COLORS.ground } : { tone });
    for (const glyph of graphemesOf(text)) {
      const width = textWidth(glyph);
      if (width > 0) this.grid.put(x, y, glyphs.substitutes.get(glyph) ?? glyph, style, width);
      x += width;
    }
  }

  #paletteOf(side: number | undefined): Palette {
    const { palette, sidePalettes } = this.options;
    return side === undefined ? palette : sidePalettes?.[side] ?? palette;
  }

  #square({ x, y, fill, kind, side, scale = 1 }: ItemOf<"square">): void {
    const { fills, blocks } = this.options.glyphs;
    const { color, core = color } = paintOf(this.#paletteOf(side), kind);
    const glyphs = fills[fill].repeat(scale);
    if (fill === "advice" && scale > 1) {
      return this.#frame(x, y, 2 * scale, scale, { ink: core, ground: COLORS.ground });
    }
    if (fill !== "solid") {
      return this.#rows(x, y, scale, glyphs, {
        ink: FILL_COLORS[fill] ?? core,
        ground: COLORS.ground,
      });
    }
    // Chequered, so that squares of one colour can be counted.
    const ground = (Math.floor(x / 2 / scale) + Math.floor(y / scale)) % 2 === 0
      ? core
      : shaded(core);
    // The background has the same colour, to fill the gaps that a font leaves between lines.
    this.#rows(x, y, scale, glyphs, { ink: blocks ? ground : COLORS.ground, ground });
  }

  #mini({ x, y, side, piece: { kind, cells } }: ItemOf<"mini">): void {
    const { color, core = color } = this.#paletteOf(side)[kind];
    const style = { ink: core, ground: COLORS.ground };
    if (!this.options.glyphs.blocks) return this.#row(x, y, cells.length > 0 ? kind : "", style);
    for (const [column, half] of cells) {
      const isWhole = cells.some((cell) => cell[0] === column && cell[1] === (half ^ 1));
      this.#row(x + column, y + (half >> 1), isWhole ? "█" : "▀▄"[half & 1], style);
    }
  }

  /** The light modules are the ink, so that the code also reads on a dark screen without colours. */
  #qr({ x, y, modules }: ItemOf<"qr">): void {
    for (let row = 0; row < modules.length; row += 2) {
      const halves = modules[row].map((top, i) =>
        "█▄▀ "[Number(top) + 2 * Number(modules[row + 1]?.[i] ?? false)]
      );
      this.#row(x, y + row / 2, halves.join(""), { ink: COLORS.light, ground: COLORS.ground });
    }
  }

  #well({ x, y, width, height, scale }: ItemOf<"well">): void {
    const { empty, walls: [left, right], floor } = this.options.glyphs;
    const wall = { ink: COLORS.wall };
    const [columns, rows] = [2 * scale * width, scale * height];
    const dots = empty.padStart(scale + 1).padEnd(2 * scale).repeat(width);
    for (let row = 0; row < rows; row++) {
      const text = row % scale === scale >> 1 ? dots : " ".repeat(columns);
      this.#row(x, y + row, text, { ink: COLORS.grid, ground: COLORS.ground });
    }
    this.#rows(x - 1, y, rows, left, wall);
    this.#rows(x + columns, y, rows, right, wall);
    this.#row(x - 1, y + rows, spanned(floor, columns + 2), wall);
  }

  #dialog({ x, y, width, height }: ItemOf<"dialog">): void {
    this.#cards = [];
    this.#frame(x, y, width, height, {});
  }

  #frame(x: number, y: number, width: number, height: number, style: Style): void {
    const [top, side, bottom] = this.options.glyphs.frame;
    this.#row(x, y, spanned(top, width), style);
    this.#rows(x, y + 1, height - 2, spanned(side, width), style);
    this.#row(x, y + height - 1, spanned(bottom, width), style);
  }

  #bar({ x, y, width, share, kind }: ItemOf<"bar">): void {
    const { glyphs: { bar, rule }, palette } = this.options;
    const filled = bar.repeat(Math.max(Math.ceil(Math.min(share, 1) * width), 0));
    if (kind) return this.#row(x, y, filled, { ink: palette[kind].color, ground: COLORS.ground });
    this.#row(x, y, rule.repeat(width), { ink: COLORS.wall });
    this.#row(x, y, filled, {});
  }

  #column({ x, y, width, height, share, isMarked, isBad }: ItemOf<"column">): void {
    const tone = isMarked ? "strong" : isBad ? "bad" : "muted";
    const { levels } = this.options.glyphs;
    for (let row = 0; row < height; row++) {
      const filled = Math.min(Math.max(share * height - (height - 1 - row), 0), 1);
      const glyph = levels[Math.ceil(filled * (levels.length - 1))];
      this.#row(x, y + row, glyph.repeat(width), { tone });
    }
  }

  #rows(x: number, y: number, height: number, text: string, style: Style): void {
    const codes = this.options.codes(style);
    for (let row = y; row < y + height; row++) {
      for (let i = 0; i < text.length; i++) this.grid.put(x + i, row, text[i], codes);
    }
  }

  #row(x: number, y: number, text: string, style: Style): void {
    this.#rows(x, y, 1, text, style);
  }
}

/** A line of this width from its two ends and its middle. */
function spanned([left, middle, right]: string, width: number): string {
  return left + middle.repeat(width - 2) + right;
}

const shades = new Map<Color, Color>();

/** A little darker in true colour, and the same with fewer colours. */
function shaded(color: Color): Color {
  const [hex, ...indexes] = color;
  if (!shades.has(color)) shades.set(color, [mixed(hex, COLORS.ground[0], 0.11), ...indexes]);
  return shades.get(color)!;
}
