import { type KeyEvent, NAMED_KEYS } from "../../frontend.ts";
import { namesOf } from "../../key_names.ts";

/** What matters of a browser's `KeyboardEvent`. */
export type BrowserKey =
  & Pick<KeyboardEvent, "type" | "key" | "code">
  & Partial<Pick<KeyboardEvent, "repeat" | "shiftKey" | "ctrlKey" | "altKey" | "metaKey">>
  & Partial<Pick<KeyboardEvent, "isComposing" | "keyCode">>;

/** The code of a key that an input method has taken. The first of a word is not yet `isComposing`. */
const COMPOSING = 229;

type Name = Pick<KeyEvent, "key" | "names">;

/** Turns the browser's key events into the game's. */
export class KeyReader {
  /** The name that each key went down under, which Shift may have changed since. */
  readonly #held = new Map<string, Name>();
  /** What each key last typed by itself. Not every browser can tell a page the layout. */
  readonly #unshifted = new Map<string, string>();

  /** The game's event, or nothing for a key that is the browser's. */
  read(stroke: BrowserKey): KeyEvent | undefined {
    const held = this.#held.get(stroke.code);
    if (stroke.type === "keyup") {
      this.#held.delete(stroke.code);
      return held && { type: "key", ...held, motion: "release" };
    }
    const text = [...stroke.key].length === 1 ? stroke.key : undefined;
    if (isForBrowser(stroke, text)) return undefined;
    const name = text === undefined || text === " " ? namedKey(stroke) : this.#typed(stroke, text);
    if (name === undefined) return undefined;
    if (stroke.repeat) return { type: "key", ...held ?? name, motion: "repeat", text };
    this.#held.set(stroke.code, name);
    return { type: "key", ...name, motion: "press", text };
  }

  /** Lets go of every key that is down. */
  releaseAll(): KeyEvent[] {
    const held = [...this.#held.values()];
    this.#held.clear();
    return held.map((name) => ({ type: "key", ...name, motion: "release" }));
  }

  #typed({ code, shiftKey, altKey }: BrowserKey, text: string): Name {
    const lower = text.toLowerCase();
    if (!shiftKey && !altKey) this.#unshifted.set(code, lower);
    // A capital tells its own key, even if the layout has just been switched.
    const unshifted = lower === text ? this.#unshifted.get(code) : undefined;
    return namesOf({ text, unshifted, place: /^Key(.)$/.exec(code)?.[1].toLowerCase() });
  }
}

function namedKey(stroke: BrowserKey): Name | undefined {
  const name = stroke.key === " " ? "space" : stroke.key.replace(/^Arrow/, "").toLowerCase();
  const key = NAMED_KEYS.find((known) => known === name);
  return key && { key };
}

function isForBrowser(stroke: BrowserKey, text: string | undefined): boolean {
  if (stroke.isComposing || stroke.keyCode === COMPOSING) return true;
  // Tab may be the game's, so Shift and Tab is the way out to the page's buttons.
  if (stroke.metaKey || stroke.key === "Tab" && stroke.shiftKey) return true;
  // Windows reports AltGr, which types characters, as Ctrl and Alt.
  if (stroke.ctrlKey && stroke.altKey) return text === undefined;
  return Boolean(stroke.ctrlKey || stroke.altKey);
}
