import { InputError, orUndefined, quote } from "../../engine/errors.ts";
import { nearest } from "./suggest.ts";

/** The keys that are bound by a name, since they type no visible character. */
// deno-fmt-ignore
export const KEY_NAMES = [
  "left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "delete",
  "home", "end", "pageup", "pagedown", "shift",
] as const;

/** Everything that a key can be bound to, with its name in menus and messages. */
export const KEY_USE_LABELS = {
  left: "move left",
  right: "move right",
  softDrop: "soft drop",
  hardDrop: "hard drop",
  counterClockwise: "rotate left",
  clockwise: "rotate right",
  halfTurn: "rotate 180",
  hold: "hold",
  leftWall: "slide to the left wall",
  rightWall: "slide to the right wall",
  floor: "drop without locking",
  undo: "take a piece back (zen)",
  pause: "pause",
  restart: "restart",
  coach: "ask the coach",
  takeOver: "let the AI play, take over",
  faster: "faster",
  slower: "slower",
  stepBack: "step back",
  stepForward: "step forward",
  mute: "sound on, off",
  menu: "back, menu",
  quit: "quit",
} as const;

export type KeyUse = keyof typeof KEY_USE_LABELS;

export const KEY_USES = Object.keys(KEY_USE_LABELS) as KeyUse[];

/** The keys of each use. No key belongs to two. */
export type Bindings = Readonly<Record<KeyUse, readonly string[]>>;

/** Keys that replace a layout's own for some of their uses. */
export type KeyChanges = Partial<Bindings>;

const COMMON: Bindings = {
  left: [],
  right: [],
  softDrop: [],
  hardDrop: ["space"],
  counterClockwise: [],
  clockwise: [],
  halfTurn: ["f"],
  hold: ["c"],
  leftWall: ["[", "home"],
  rightWall: ["]", "end"],
  floor: ["v"],
  undo: ["u"],
  pause: ["p"],
  restart: ["r"],
  coach: ["?"],
  takeOver: ["tab"],
  faster: ["+", "="],
  slower: ["-"],
  stepBack: [","],
  stepForward: ["."],
  mute: ["m"],
  menu: ["escape"],
  quit: ["q"],
};

const LAYOUTS = {
  arrows: { counterClockwise: ["a"], clockwise: ["s"] },
  wasd: { left: ["a"], right: ["d"], softDrop: ["s"], counterClockwise: ["e"], clockwise: ["w"] },
  vim: { left: ["h"], right: ["l"], softDrop: ["j"], counterClockwise: ["i"], clockwise: ["k"] },
} satisfies Record<string, KeyChanges>;

export type Layout = keyof typeof LAYOUTS;

export const LAYOUT_NAMES = Object.keys(LAYOUTS) as Layout[];

/** These turn the piece in every layout, as in other games, until turning is rebound. */
const FURTHER_TURNS = { counterClockwise: "z", clockwise: "x" } as const;

/** Each arrow keeps this use unless it is given another. */
const ARROWS = { left: "left", right: "right", down: "softDrop", up: "clockwise" } as const;

/** No game can be played, or its keys put right, without these. */
const NEEDED: readonly KeyUse[] = [...Object.values(ARROWS), "counterClockwise", "menu"];

const KEY_ALIASES = new Map([
  [" ", "space"],
  ["esc", "escape"],
  ["return", "enter"],
  ["comma", ","],
  ["←", "left"],
  ["→", "right"],
  ["↑", "up"],
  ["↓", "down"],
]);

/** The key that a user means by a character or a name such as `Space`. */
export function parseKey(text: string): string {
  const word = (text.trim() || text).normalize().toLowerCase();
  const key = KEY_ALIASES.get(word) ?? word;
  if (KEY_NAMES.some((name) => name === key) || /^[\p{L}\p{N}\p{P}\p{S}]$/u.test(key)) return key;
  const guess = nearest(key, KEY_NAMES);
  const help = guess ? `did you mean "${guess}"?` : `use one character or ${KEY_NAMES.join(", ")}`;
  throw new InputError(`${quote(text)} is not a key; ${help}`);
}

/** Reads `CCW,CW`: the two keys that turn the piece. */
export function parseTurnKeys(text: string): KeyChanges {
  const words = text.split(",");
  if (words.length !== 2 || words.includes("")) {
    throw new InputError("must be two keys, counter-clockwise then clockwise, such as a,s");
  }
  const [first, second] = words.map(parseKey);
  if (first === second) throw new InputError("must be two different keys, such as a,s");
  return { counterClockwise: [first], clockwise: [second] };
}

/**
 * The layout with these changes; a key that is given a use leaves the one it had.
 * Throws an `InputError` if the changes use a key twice, or leave a needed one with none.
 */
export function bindKeys(layout: Layout, changes: KeyChanges = {}): Bindings {
  refuseDoubledKeys(changes);
  const bindings = { ...COMMON, ...withChanges(defaultsOf(layout), changes) };
  for (const [arrow, use] of Object.entries(ARROWS)) {
    if (useOf(bindings, arrow) === undefined) bindings[use] = [...bindings[use], arrow];
  }
  requireKeys(bindings, NEEDED);
  return bindings;
}

/** Whether the changes leave every needed use a key in this layout. */
export function suitsLayout(layout: Layout, changes: KeyChanges): boolean {
  return orUndefined(() => bindKeys(layout, changes)) !== undefined;
}

function defaultsOf(layout: Layout): Bindings {
  const keys: Bindings = { ...COMMON, ...LAYOUTS[layout] };
  return {
    ...keys,
    counterClockwise: [...keys.counterClockwise, FURTHER_TURNS.counterClockwise],
    clockwise: [...keys.clockwise, FURTHER_TURNS.clockwise],
  };
}

/** Lays later changes over earlier ones, which lose the keys that the later ones use. */
export function withChanges(earlier: KeyChanges, later: KeyChanges): KeyChanges {
  const taken = Object.values(later).flat();
  const kept = Object.entries(earlier)
    .map(([use, keys]) => [use, keys.filter((key) => !taken.includes(key))]);
  return { ...Object.fromEntries(kept), ...later };
}

/** Throws an `InputError` unless each of these uses has a key. */
export function requireKeys(bindings: Bindings, uses: readonly KeyUse[]): void {
  const bare = uses.find((use) => bindings[use].length === 0);
  if (bare) throw new InputError(`leaves "${KEY_USE_LABELS[bare]}" with no key`);
}

function refuseDoubledKeys(changes: KeyChanges): void {
  const keys = Object.values(changes).flatMap((keys) => [...new Set(keys)]);
  const doubled = keys.find((key, index) => keys.indexOf(key) !== index);
  if (doubled) throw new InputError(`gives the key ${quote(doubled)} two uses`);
}

/** What the key does, if anything. */
export function useOf(bindings: Bindings, key: string): KeyUse | undefined {
  return KEY_USES.find((use) => bindings[use].includes(key));
}
