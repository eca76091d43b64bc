import type { ListScene } from "../scene.ts";
import { heading, hintLines, paragraph } from "./blocks.ts";
import type { Hinted } from "./hints.ts";
import {
  type Block,
  centred,
  clipped,
  type Item,
  shifted,
  stacked,
  type Viewport,
} from "./picture.ts";

/** Wide enough for a command with a link on one line. */
const WIDTH = 76;

/** Lays out a text with a QR code under it. A code that cannot be shown whole is left out. */
export function qrItems(scene: Hinted<ListScene>, page: Viewport): Item[] {
  const { title, text = [], qr = [], status, hints } = scene;
  const width = Math.min(WIDTH, page.columns);
  const top = stacked([heading(title, width), ...text.map((line) => paragraph(line, width))]);
  const bottom = stacked([paragraph(status, width, "muted"), hintLines(hints, width, page.ascii)]);
  const height = Math.ceil(qr.length / 2);
  const fits = qr.length <= width && top.height + height + bottom.height <= page.rows;
  const code: Block = fits && !page.ascii
    ? { height, items: [{ type: "qr", x: centred(qr.length, width), y: 0, modules: qr }] }
    : paragraph(page.ascii ? "" : "A larger window shows a QR code.", width, "muted");
  const gap = top.height + code.height + bottom.height + 2 <= page.rows ? 1 : 0;
  const all = clipped(stacked([top, code, bottom], gap), page.rows);
  return shifted(all.items, centred(width, page.columns), centred(all.height, page.rows));
}
