import type { InputEvent, KeyEvent } from "../frontend.ts";
import { characterStroke, type Keystroke, sequenceStroke, win32Stroke } from "./keystrokes.ts";
import { type MouseReport, mouseReport } from "./mouse.ts";
import { type Token, Tokenizer } from "./tokenizer.ts";

/** What a terminal can tell us. `identified` is its answer to `CSI c`. */
export type TerminalInput = InputEvent | MouseReport | {
  readonly type: "suspend" | "redraw" | "identified";
};

type Sequence = Extract<Token, { kind: "sequence" }>;

const CTRL_KEYS = new Map<string, TerminalInput>([
  ["c", { type: "quit" }],
  ["l", { type: "redraw" }],
  ["z", { type: "suspend" }],
]);

/** The flags for event types and for all keys. Without both, some releases are never reported. */
const RELEASE_FLAGS = 2 | 8;

/** Turns a terminal's bytes into events. It reads no clock and does no I/O. */
export class Decoder {
  readonly #tokenizer = new Tokenizer();
  /** For text and sequences that win32-input-mode has wrapped, a UTF-16 unit to a record. */
  readonly #unwrapped = new Tokenizer();
  #highSurrogate = "";
  #reportsReleases = false;
  /** The press of each key that is down. Shift may have changed the key's name since. */
  readonly #held = new Map<string, KeyEvent>();

  /** Whether the terminal has shown that it reports keys coming up. */
  get reportsReleases(): boolean {
    return this.#reportsReleases;
  }

  /** After how long a silence `flush` should be called, if anything is unfinished. */
  get flushAfterMs(): number | undefined {
    return this.#tokenizer.flushAfterMs ?? this.#unwrapped.flushAfterMs;
  }

  /** The events that these bytes complete. */
  feed(bytes: Uint8Array): TerminalInput[] {
    return this.#decodeAll(this.#tokenizer.feed(bytes));
  }

  /** The events that are complete once no more bytes follow, such as a lone Esc. */
  flush(): TerminalInput[] {
    return this.#decodeAll([...this.#unwrapped.flush(), ...this.#tokenizer.flush()]);
  }

  /** For when the keyboard goes elsewhere, and the releases with it. */
  forgetHeldKeys(): void {
    this.#held.clear();
  }

  #decodeAll(tokens: readonly Token[]): TerminalInput[] {
    return tokens.flatMap((token) => this.#decode(token));
  }

  #decode(token: Token): TerminalInput[] {
    switch (token.kind) {
      case "character":
        return this.#character(characterStroke(token.character));
      case "paste": {
        const oneLine = token.text.toWellFormed().replace(/[\r\n\t]+/g, " ");
        return [{ type: "paste", text: oneLine.replace(/\p{Cc}/gu, "") }];
      }
      case "sequence":
        return token.body.startsWith("?") ? this.#reply(token) : this.#sequence(token);
    }
  }

  /** Even where releases are reported, none follows bare text, such as an input method's. */
  #character(stroke: Keystroke): TerminalInput[] {
    return [...this.#stroke(stroke), ...this.#stroke({ ...stroke, motion: "release" })];
  }

  #reply({ body, final }: Sequence): TerminalInput[] {
    if (final === "u") {
      this.#reportsReleases = (Number(body.slice(1)) & RELEASE_FLAGS) === RELEASE_FLAGS;
    }
    return final === "c" ? [{ type: "identified" }] : [];
  }

  #sequence({ body, final }: Sequence): TerminalInput[] {
    if (body === "" && final === "O") {
      this.forgetHeldKeys();
      return [{ type: "blur" }];
    }
    if (body.startsWith("<")) return mouseReport(body, final);
    if (!/^[\d:;]*$/.test(body)) return [];
    if (final === "_") return this.#win32(body.split(";").map(Number));
    return this.#stroke(sequenceStroke(body, final));
  }

  #win32(fields: readonly number[]): TerminalInput[] {
    const [virtualKey, , unit, down] = fields;
    this.#reportsReleases = true;
    const character = String.fromCharCode(unit);
    const isWrapped = virtualKey === 0 || !character.isWellFormed() ||
      this.#unwrapped.flushAfterMs !== undefined;
    if (!down || !isWrapped) return this.#stroke(win32Stroke(fields));
    const text = this.#highSurrogate + character;
    this.#highSurrogate = /[\ud800-\udbff]/.test(character) ? character : "";
    if (!unit || this.#highSurrogate) return [];
    return this.#decodeAll(this.#unwrapped.feed(new TextEncoder().encode(text)));
  }

  #stroke({ id, motion, name, chord }: Keystroke): TerminalInput[] {
    const pressed = this.#held.get(id);
    if (motion === "release") {
      this.#held.delete(id);
      return pressed ? [{ ...pressed, motion, text: undefined }] : [];
    }
    if (name === undefined) return [];
    if (chord) return chord === "ctrl" && CTRL_KEYS.has(name.key) ? [CTRL_KEYS.get(name.key)!] : [];
    const press: KeyEvent = { type: "key", ...name, motion: "press" };
    if (!this.#reportsReleases) return [press];
    // Windows Terminal reports some repeats as presses.
    if (pressed || motion === "repeat") {
      return [{ ...pressed ?? press, motion: "repeat", text: name.text }];
    }
    this.#held.set(id, press);
    return [press];
  }
}
