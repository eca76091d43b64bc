import type { InputEvent, KeyEvent } from "../../../render/frontend.ts";
import type { Feedback } from "../offer.ts";
import type { Screen } from "../screen.ts";
import type { KeyMap } from "./key_map.ts";

/** What a player does, as opposed to what the window does. */
export type PlayerEvent = Exclude<InputEvent, { type: "blur" | "hide" | "show" | "quit" }>;

/** Hands an event to the part of a screen that it is for: a button, an offer or a field. */
export function dispatch(
  event: PlayerEvent,
  screen: Screen,
  keys: KeyMap,
  canHoldKeys: boolean,
): Feedback {
  const { field, guard } = screen;
  if (guard?.admits(event) === false) return;
  if (event.type === "key") return dispatchKey(event, screen, keys, canHoldKeys);
  if (event.type === "button") return screen.press?.(event);
  if (event.type === "action") return keys.offers.find(({ id }) => id === event.id)?.do();
  if (field && event.type === "paste") return field.paste(event.text);
  if (field && event.type === "text" && event.id === field.shown.id) return field.set(event.text);
  return screen.edit?.(event);
}

function dispatchKey(event: KeyEvent, screen: Screen, keys: KeyMap, canHold: boolean): Feedback {
  const { key, motion } = event;
  const [button, offer] = [keys.buttonFor(key), keys.offerFor(key)];
  if (button) {
    if (motion === "repeat") return;
    const isTap = motion === "press" && !canHold;
    return screen.press?.({
      type: "button",
      ...button,
      motion: isTap ? "tap" : motion,
      source: key,
    });
  }
  if (offer) {
    return motion === "press" || motion === "repeat" && offer.repeats ? offer.do() : undefined;
  }
  if (screen.field && motion !== "release") return screen.field.type(event);
  return screen.captureKey?.(event);
}
