import type { PieceKind } from "../../engine/piece.ts";
import type { Mark, Mood, Squares } from "../scene.ts";

/** Room, in columns and rows of text. At scale 1, a square is two columns wide and one row high. */
export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** The window that a scene is laid out in. */
export interface Viewport extends Size {
  /** Whether arrows must be spelt out. */
  readonly ascii: boolean;
  /** The row that a list starts at, if that leaves the cursor in view. Default: it is centred. */
  readonly firstRow?: number;
}

/** What a click or a tap does: an action, the picking of a row's value, or seeking. */
export interface ClickTarget {
  /** The id of an action, or of a row. */
  readonly action?: string;
  readonly value?: number;
  /** The row's place in its list. */
  readonly row?: number;
  readonly isSlider?: boolean;
}

/** How much a text stands out. */
export type Tone = "plain" | "muted" | "strong" | "inverse" | "feat" | Mood;

/** What a square stands for: a piece, or one of the things that must not look like one. */
export type Fill = "solid" | "ghost" | "spent" | "flash" | Mark["role"];

/** One thing to draw. Texts are free of control characters and fit their place. */
export type Graphic =
  | { readonly type: "text"; readonly text: string; readonly tone: Tone }
  /** It is `scale` rows high and twice as many columns wide. The scale is 1 unless given. */
  | {
    readonly type: "square";
    readonly fill: Fill;
    readonly kind?: PieceKind;
    readonly scale?: number;
  }
  /** Squares at half size, each one column wide and half a row high. */
  | { readonly type: "mini"; readonly piece: Squares }
  /** The inside of an empty well, measured in squares; its walls and floor lie just outside. */
  | {
    readonly type: "well";
    readonly width: number;
    readonly height: number;
    readonly scale: number;
  }
  /** A dark background for pieces. */
  | { readonly type: "card"; readonly width: number; readonly height: number }
  /** A framed box that hides what is under it. Unless it stands aside, it may dim the rest. */
  | {
    readonly type: "dialog";
    readonly width: number;
    readonly height: number;
    readonly aside?: boolean;
  }
  /** A bar that warns of garbage that is pending or on its way, one column wide. */
  | { readonly type: "meter"; readonly height: number; readonly isIncoming?: boolean }
  /** Not drawn: a place that can be clicked or tapped. */
  | {
    readonly type: "target";
    readonly width: number;
    readonly height: number;
    readonly target: ClickTarget;
  }
  /** A QR code, with true for dark. A module is one column wide and half a row high. */
  | { readonly type: "qr"; readonly modules: readonly (readonly boolean[])[] }
  | { readonly type: "rule"; readonly width: number }
  /** The highlight behind a list's selected row. */
  | { readonly type: "band"; readonly width: number }
  /** One column of a plot: this share of its height is filled, from the bottom. */
  | {
    readonly type: "column";
    readonly width: number;
    readonly height: number;
    readonly share: number;
    readonly isMarked: boolean;
    readonly isBad?: boolean;
  }
  /** A bar in a piece's colour; without a piece, a slider with its track. */
  | {
    readonly type: "bar";
    readonly width: number;
    readonly share: number;
    readonly kind?: PieceKind;
  };

/** A graphic and the place of its top left corner. */
export type Item = Graphic & {
  readonly x: number;
  readonly y: number;
  /** With two wells: the side that it belongs to. */
  readonly side?: number;
};

/** The items of one type. */
export type ItemOf<Type extends Item["type"]> = Extract<Item, { type: Type }>;

/** A scene laid out. Later items are painted over earlier ones. */
export interface Picture {
  readonly items: readonly Item[];
  /** The places that can be clicked or tapped. They are not among the items. */
  readonly spots: readonly ItemOf<"target">[];
  /** False if the items are only the notice that the window is too small. */
  readonly fits: boolean;
}

/** Items that belong together, placed from (0, 0), and the rows that they take. */
export interface Block {
  readonly height: number;
  readonly items: readonly Item[];
}

/** A text at a place. */
export function textAt(x: number, y: number, text: string, tone: Tone = "plain"): Item {
  return { type: "text", x, y, text, tone };
}

/** The items, moved. */
export function shifted(items: readonly Item[], dx: number, dy: number): Item[] {
  return items.map((item) => ({ ...item, x: item.x + dx, y: item.y + dy }));
}

/** One block under another, with `gap` rows between those that are not empty. */
export function stacked(blocks: readonly Block[], gap = 0): Block {
  const items: Item[] = [];
  let y = 0;
  for (const block of blocks) {
    if (block.height === 0) continue;
    items.push(...shifted(block.items, 0, y));
    y += block.height + gap;
  }
  return { height: Math.max(y - gap, 0), items };
}

/** The block without what starts below its first `height` rows. */
export function clipped(block: Block, height: number): Block {
  if (block.height <= height) return block;
  return { height: Math.max(height, 0), items: block.items.filter(({ y }) => y < height) };
}

/** The offset that centres something of this `size` in `room`. */
export function centred(size: number, room: number): number {
  return Math.max(Math.floor((room - size) / 2), 0);
}
