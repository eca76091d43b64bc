import type { Action, Control } from "../scene.ts";

/** Keys that work now, under one word: `← → move`. */
export interface Hint {
  readonly label: string;
  /** Each key, with the id of the action that a click on it does. The game's buttons have none. */
  readonly keys: readonly { readonly key: string; readonly action?: string }[];
}

/** A view with the hints that are to be listed outside its box, if it has one. */
export type Hinted<View> = View & { readonly hints: readonly Hint[] };

/** One hint for each action or button that has a key. Neighbours with one word share a hint. */
export function hintsOf(entries: readonly (Action | Control)[]): Hint[] {
  const hints: Hint[] = [];
  for (const entry of entries) {
    if (entry.key === undefined) continue;
    const label = entry.group ?? entry.label;
    const key = { key: entry.key, action: "id" in entry ? entry.id : undefined };
    const earlier = hints.at(-1)?.label === label ? hints.pop()!.keys : [];
    hints.push({ label, keys: [...earlier, key] });
  }
  return hints;
}
