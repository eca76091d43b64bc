import { DEFAULT_GAMEPAD } from "../../app/player/gamepad.ts";
import { emptyBoard, withCells } from "../../engine/board.ts";
import { drawnCells, PIECE_KINDS, type PieceKind } from "../../engine/piece.ts";
import type { Looks } from "../../render/frontend.ts";
import type {
  Action,
  Control,
  DuelScene,
  GameScene,
  Interaction,
  ListScene,
  Row,
  Squares,
} from "../../render/scene.ts";

const DRAWINGS = {
  T: "###/.#.",
  J: "###/..#",
  Z: "##./.##",
  O: "##/##",
  S: ".##/##.",
  L: "###/#..",
  I: "####",
};

export const icon = (kind: PieceKind, x = 0, y = 0): Squares => ({
  kind,
  cells: drawnCells(DRAWINGS[kind], x, y),
});

export const LOOKS: Looks = {
  colors: "truecolor",
  glyphs: "unicode",
  palette: "standard",
  bell: false,
  sound: true,
  touch: "gestures",
  gamepad: DEFAULT_GAMEPAD,
};

export const tableRow = (cells: string[], place: number): Row => ({
  kind: "cells",
  id: `row ${place}`,
  cells,
  canOpen: true,
  isMarked: place === 2,
});

const ACTIONS: Action[] = Object.entries({ pause: "p", coach: "?", menu: "escape", quit: "q" })
  .map(([id, key]) => ({ id, label: id, key }));

const CONTROLS: Control[] = [
  { seat: 0, button: "left", label: "move left", group: "move", key: "left" },
  { seat: 0, button: "right", label: "move right", group: "move", key: "right" },
  { seat: 0, button: "counterClockwise", label: "rotate left", group: "rotate", key: "a" },
  { seat: 0, button: "clockwise", label: "rotate right", group: "rotate", key: "s" },
  { seat: 0, button: "softDrop", label: "soft drop", key: "down" },
  { seat: 0, button: "hardDrop", label: "hard drop", key: "space" },
];

export const CLASSIC: GameScene & Interaction = {
  kind: "game",
  title: "classic",
  level: 7,
  well: {
    board: withCells(emptyBoard(20, 2), icon("O", 0, 18).cells, "O"),
    piece: icon("T", 4, 2),
    ghost: icon("T", 4, 18),
  },
  figures: [
    { label: "Score", value: "123456789" },
    { label: "Lines", value: "4321" },
    { label: "Best", value: "987654321" },
  ],
  next: [icon("I")],
  statistics: PIECE_KINDS.map((kind, i) => ({ piece: icon(kind), count: 1000 + i })),
  status: "Keys: one tap each",
  actions: ACTIONS,
  controls: CONTROLS,
  screenId: 1,
};

export const MODERN: GameScene & Interaction = {
  ...CLASSIC,
  title: "modern",
  next: [..."IOSZL"].map((kind) => icon(kind as PieceKind)),
  hold: { piece: icon("J"), usable: true },
};

export const CROWDED: GameScene & Interaction = {
  ...MODERN,
  title: "日本語のとても長い題名 \x1b[2J that goes on and on",
  panels: [{ title: "Coach", text: ["Words ".repeat(40)], figures: CLASSIC.figures }],
  callout: { text: "Back-to-back T-spin triple", weight: 3 },
  timeline: { share: 0.5, time: "0:30", length: "1:00" },
  status: "could not save ".repeat(12),
  overlay: {
    title: "Game over",
    text: ["🙂".repeat(30)],
    figures: CLASSIC.figures,
    field: { id: "Name", label: "Name", value: "日本語".repeat(4) + "\x1b]0;x\x07" },
  },
};

export const SCORES: ListScene & Interaction = {
  kind: "list",
  title: "Scores",
  columns: [
    { title: "#", align: "right" },
    { title: "Name", align: "left" },
    { title: "Score", align: "right" },
    { title: "Date", align: "left" },
  ],
  rows: Array.from({ length: 30 }, (_, i) => [
    String(i + 1),
    i === 1 ? "日本語 e\u0301" : `Player ${i + 1}`,
    String(3_000_000 - 1000 * i),
    "2026-01-01",
  ]).map(tableRow),
  selected: 0,
  status: "Enter plays it back",
  actions: ACTIONS,
  controls: [],
  screenId: 1,
};

const SIDE = { well: MODERN.well, next: MODERN.next, hold: MODERN.hold, figures: CLASSIC.figures };

export const DUEL: DuelScene & Interaction = {
  kind: "duel",
  title: "You v rival",
  sides: [
    { ...SIDE, name: "You", pending: 4, isOwn: true },
    { ...SIDE, name: CROWDED.title, pending: 31, callout: CROWDED.callout },
  ],
  series: { wins: [1, 0], firstTo: 2 },
  actions: ACTIONS,
  controls: CONTROLS,
  screenId: 1,
};
