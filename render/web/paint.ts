import type { Item, ItemOf } from "../layout/picture.ts";
import { graphemesOf, widthOf } from "../layout/text.ts";
import { COLORS, mixed, type Paint, paintOf, type Palette } from "../palette.ts";
import { type Area, areaOf, damageBetween, EVERYWHERE, overlap } from "./damage.ts";
import type { Geometry } from "./geometry.ts";

/** Left, top, width and height, in device pixels. */
type Box = readonly [number, number, number, number];

const FONT = 'ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';
const [GROUND, WALL, WHITE] = [COLORS.ground[0], COLORS.wall[0], COLORS.light[0]];
const THEME = {
  page: "#0b0c12",
  veil: "#0b0c1280",
  line: "#1f2331",
  rule: "#2c3145",
  dialog: "#1c2030",
  band: "#3d55a8",
};
const INKS = {
  plain: COLORS.ink[0],
  muted: "#8b93ab",
  strong: WHITE,
  inverse: WHITE,
  feat: "#f6d743",
  good: "#58d068",
  bad: "#f2566a",
};

/** Paints pictures on a canvas at one scale, in one palette. */
export class CanvasPainter {
  #shown: readonly Item[] | undefined;
  /** The thinnest line worth drawing at this scale. */
  readonly #hair: number;

  constructor(
    private readonly context: CanvasRenderingContext2D,
    readonly geometry: Geometry,
    readonly palette: Palette,
  ) {
    this.#hair = Math.ceil(geometry.unit / 32);
    context.textAlign = "center";
    context.textBaseline = "alphabetic";
  }

  /** Paints only where the picture differs from the last: without a GPU, a whole one is slow. */
  show(items: readonly Item[]): void {
    const damage = this.#shown ? damageBetween(this.#shown, items) : [EVERYWHERE];
    this.#shown = items;
    const areas = items.map(areaOf);
    for (const area of damage) this.#repaint(area, items.filter((_, i) => overlap(areas[i], area)));
  }

  #repaint({ left, top, right, bottom }: Area, items: readonly Item[]): void {
    const { context } = this;
    context.save();
    context.beginPath();
    context.rect(...this.#box({ x: left, y: top }, right - left, bottom - top));
    context.clip();
    this.#cover(THEME.page);
    for (const item of items) this.#draw(item);
    context.restore();
  }

  #cover(color: string): void {
    this.#fill([0, 0, this.context.canvas.width, this.context.canvas.height], color);
  }

  #draw(item: Item): void {
    const { unit } = this.geometry;
    switch (item.type) {
      case "text":
        return this.#text(item);
      case "square":
        return this.#square(item);
      case "mini":
        return this.#mini(item);
      case "well":
        return this.#well(item);
      case "card":
        return this.#card(item);
      case "dialog":
        return this.#dialog(item);
      case "meter":
        return this.#round(this.#box(item, 1, item.height), COLORS.alarm[0], unit / 6);
      case "rule":
        return this.#fill(stripe(this.#box(item, item.width, 1), this.#hair), THEME.rule);
      case "band":
        return this.#round(this.#box(item, item.width, 1), THEME.band, unit / 6);
      case "bar":
        return this.#bar(item);
      case "column":
        return this.#column(item);
    }
  }

  #text(item: ItemOf<"text">): void {
    const { context, geometry: { unit } } = this;
    const box = this.#box(item, widthOf(item.text), 1);
    if (item.tone === "inverse" || item.tone === "feat") this.#round(box, THEME.band, unit / 6);
    context.font = `${item.tone === "strong" ? "bold " : ""}${Math.round(0.76 * unit)}px ${FONT}`;
    context.fillStyle = INKS[item.tone];
    let [x] = box;
    // One by one, since no font can be trusted to keep to the columns.
    for (const glyph of graphemesOf(item.text)) {
      const width = widthOf(glyph) * unit / 2;
      context.fillText(glyph, x + width / 2, box[1] + Math.round(0.76 * unit));
      x += width;
    }
  }

  #square(item: ItemOf<"square">): void {
    const { scale = 1 } = item;
    const box = this.#box(item, 2 * scale, scale);
    const paint = paintOf(this.palette, item.kind);
    const inner = inset(box, this.#hair);
    switch (item.fill) {
      case "solid":
        return this.#tile(box, paint);
      case "spent":
        return this.#tile(box, { color: COLORS.wall });
      case "flash":
        return this.#fill(box, WHITE);
      case "ghost":
        return this.#outline(
          inner,
          mixed(paint.color[0], GROUND, 0.35),
          mixed(paint.color[0], GROUND, 0.88),
        );
      case "advice":
        this.#outline(inner, paint.color[0], GROUND);
        return this.#round(inset(box, Math.round(box[2] * 0.36)), paint.color[0], box[2]);
    }
  }

  /** A square with a lit upper edge and a shaded lower one. */
  #tile(box: Box, { color: [color], core }: Paint): void {
    const [x, y, width, height] = box;
    const side = width - this.#hair;
    const edge = Math.max(Math.round(height / 9), 1);
    const radius = height / 8;
    this.#round([x, y, side, side], mixed(color, "#000000", 0.3), radius);
    this.#round([x, y, side, side - edge], mixed(color, WHITE, 0.35), radius);
    this.#round([x, y + edge, side, side - 2 * edge], color, radius);
    if (core) this.#round(inset([x, y, side, side], Math.round(1.5 * edge)), core[0], radius / 2);
  }

  /** A little smaller than its row, or the pieces of a list would run together. */
  #mini(item: ItemOf<"mini">): void {
    const [left, rowTop, width, height] = this.#box(item, 1, 1);
    const side = Math.floor(0.85 * width);
    const top = rowTop + Math.floor(height / 2 - side);
    for (const [x, y] of item.piece.cells) {
      this.#tile([left + x * side, top + y * side, side, side], this.palette[item.piece.kind]);
    }
  }

  #well(item: ItemOf<"well">): void {
    const { unit } = this.geometry;
    const [x, y, width, height] = this.#box(
      item,
      2 * item.width * item.scale,
      item.height * item.scale,
    );
    const side = unit * item.scale;
    const wall = Math.round(unit / 5);
    this.#round([x - wall, y, width + 2 * wall, height + wall], WALL, wall / 2);
    this.#fill([x, y, width, height], GROUND);
    for (let column = 1; column < item.width; column++) {
      this.#fill([x + column * side - this.#hair, y, this.#hair, height], THEME.line);
    }
    for (let row = 1; row < item.height; row++) {
      this.#fill([x, y + row * side - this.#hair, width, this.#hair], THEME.line);
    }
  }

  /** A little taller than its rows, so that no piece touches its edge. */
  #card(item: ItemOf<"card">): void {
    const [x, y, width, height] = this.#box(item, item.width, item.height);
    const margin = Math.round(this.geometry.unit / 10);
    this.#round([x, y - margin, width, height + 3 * margin], GROUND, 2 * margin);
  }

  #dialog(item: ItemOf<"dialog">): void {
    const box = this.#box(item, item.width, item.height);
    const radius = this.geometry.unit / 3;
    if (!item.aside) this.#cover(THEME.veil);
    this.#round(box, WALL, radius);
    this.#round(inset(box, this.#hair), THEME.dialog, radius - this.#hair);
  }

  #bar(item: ItemOf<"bar">): void {
    const [x, y, width, height] = stripe(
      this.#box(item, item.width, 1),
      Math.round(this.geometry.unit / 4),
    );
    if (item.kind === undefined) this.#round([x, y, width, height], THEME.rule, height);
    const color = item.kind ? this.palette[item.kind].color[0] : INKS.plain;
    this.#round([x, y, Math.round(width * Math.min(item.share, 1)), height], color, height);
  }

  #column(item: ItemOf<"column">): void {
    const [x, y, width, height] = this.#box(item, item.width, item.height);
    const filled = Math.round(height * item.share);
    const color = item.isMarked ? WHITE : THEME.band;
    this.#fill([x, y + height - filled, width - this.#hair, filled], color);
  }

  #box({ x, y }: Pick<Item, "x" | "y">, columns: number, rows: number): Box {
    const { unit, left, top } = this.geometry;
    return [left + x * unit / 2, top + y * unit, columns * unit / 2, rows * unit];
  }

  #outline(box: Box, edge: string, inside: string): void {
    this.#round(box, edge, box[2] / 8);
    this.#round(inset(box, 2 * this.#hair), inside, box[2] / 16);
  }

  #fill(box: Box, color: string): void {
    this.context.fillStyle = color;
    this.context.fillRect(...box);
  }

  #round(box: Box, color: string, radius: number): void {
    this.context.fillStyle = color;
    this.context.beginPath();
    this.context.roundRect(...box, radius);
    this.context.fill();
  }
}

function inset([x, y, width, height]: Box, by: number): Box {
  return [x + by, y + by, width - 2 * by, height - 2 * by];
}

/** A band of this thickness along the middle of a box. */
function stripe([x, y, width, height]: Box, thickness: number): Box {
  return [x, y + Math.floor((height - thickness) / 2), width, thickness];
}
