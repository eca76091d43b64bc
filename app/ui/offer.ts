import { type Action, BACK } from "../../render/scene.ts";
import type { KeyUse } from "../player/keys.ts";

/** What comes of an action: nothing to say, or a line to show. It may also throw a player's error. */
export type Feedback = void | string | Promise<void | string>;

/** An action as a screen offers it. `KeyMap` decides which keys it gets. */
export interface Offer extends Omit<Action, "key"> {
  /** The player's keys for this use do it. */
  readonly use?: KeyUse;
  /** So do these, unless they are taken. If all are, it gets a spare letter. */
  readonly keys?: readonly string[];
  /** Whether a held key does it again and again. */
  readonly repeats?: boolean;
  /** Set for a shortcut that the scene does not list. */
  readonly isUnlisted?: boolean;
  do(): Feedback;
}

/** The offer of something that players can bind keys to. The use is also its id. */
export function bound(use: KeyUse, label: string, act: () => Feedback): Offer {
  return { id: use, use, label, do: act };
}

/** The offer of something that belongs to one screen, with the key that it would like. */
export function keyed(id: string, label: string, key: string, act: () => Feedback): Offer {
  return { id, label, keys: [key], do: act };
}

/** The offer of a screen's usual answer, which Enter gives. */
export function primary(id: string, label: string, act: () => Feedback): Offer {
  return { id, label, isPrimary: true, do: act };
}

/** The way back. A screen offers one only if going back is not simply closing it. */
export function backOffer(label: string, act: () => Feedback): Offer {
  return { id: BACK, label, use: "menu", keys: ["escape", "backspace"], do: act };
}

/** The offers, if the condition holds. */
export function when(condition: unknown, ...offers: Offer[]): Offer[] {
  return condition ? offers : [];
}
