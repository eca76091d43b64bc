/** A whole unit of terminal input. */
export type Token =
  | { readonly kind: "character"; readonly character: string }
  /** `CSI body final`, or `SS3 final` with an empty body. */
  | { readonly kind: "sequence"; readonly body: string; readonly final: string }
  | { readonly kind: "paste"; readonly text: string };

type State =
  | "ground"
  | "escape"
  | "csi"
  | "ss3"
  | "function"
  | "mouse"
  | "string"
  | "stringEnd"
  | "paste";

const ESC = "\x1b";
const BEL = "\x07";
const PASTE_END = `${ESC}[201~`;
const INTRODUCERS: Readonly<Record<string, State>> = {
  "[": "csi",
  "O": "ss3",
  "]": "string",
  "P": "string",
};

/** What is kept of a sequence. A longer one means nothing. */
const MAX_BODY = 256;
/** What is kept of a paste: more than the longest board, so that one past its limit is refused. */
const MAX_PASTE = 20_000;
/** The silence that tells the Esc key from the start of a sequence. */
const ESCAPE_WAIT_MS = 50;
/** The silence after which the rest of a sequence is given up, as after Alt and `[`. */
const SEQUENCE_WAIT_MS = 500;

/** Cuts a terminal's bytes into tokens. A read may end anywhere, even inside a character. */
export class Tokenizer {
  #utf8 = new TextDecoder();
  #state: State = "ground";
  #body = "";
  /** The last few characters of a paste, in which its end will show. */
  #tail = "";
  #tokens: Token[] = [];

  /** After how long a silence `flush` should be called, if anything is unfinished. */
  get flushAfterMs(): number | undefined {
    if (this.#state === "ground") return undefined;
    return this.#state === "escape" ? ESCAPE_WAIT_MS : SEQUENCE_WAIT_MS;
  }

  /** The tokens that these bytes complete. */
  feed(bytes: Uint8Array): Token[] {
    for (const character of this.#utf8.decode(bytes, { stream: true })) {
      if (character !== "\ufffd") this.#state = this.#step(character);
    }
    return this.#tokens.splice(0);
  }

  /** Ends whatever is unfinished. A lone `ESC` is then the Esc key. */
  flush(): Token[] {
    const wasEscape = this.#state === "escape";
    this.#state = "ground";
    return wasEscape ? [{ kind: "character", character: ESC }] : [];
  }

  #step(character: string): State {
    switch (this.#state) {
      case "ground":
        return this.#inGround(character);
      case "escape":
        return this.#afterEscape(character);
      case "csi":
      case "ss3":
        return this.#inSequence(character);
      case "function":
        return isControl(character) ? this.#inGround(character) : "ground";
      case "mouse":
        return this.#inOldMouseReport(character);
      case "string":
        return this.#inString(character);
      case "stringEnd":
        return character === "\\" ? "ground" : this.#afterEscape(character);
      case "paste":
        return this.#inPaste(character);
    }
  }

  #inGround(character: string): State {
    return character === ESC ? "escape" : this.#emit({ kind: "character", character });
  }

  #afterEscape(character: string): State {
    this.#body = "";
    if (!isControl(character)) return INTRODUCERS[character] ?? "ground"; // Alt and a key
    this.#emit({ kind: "character", character: ESC });
    return this.#inGround(character);
  }

  #inSequence(character: string): State {
    // A control character breaks any sequence off, so that Ctrl-C always gets through.
    if (isControl(character)) return this.#inGround(character);
    if (character < "@") return this.#keep(character);
    const body = this.#body;
    if (this.#state === "csi" && body === "" && character === "[") return "function";
    if (this.#state === "csi" && body === "" && character === "M") return "mouse";
    if (body === "200" && character === "~") {
      this.#body = this.#tail = "";
      return "paste";
    }
    if (body.length >= MAX_BODY) return "ground";
    return this.#emit({ kind: "sequence", body, final: character });
  }

  /** A terminal without SGR reports sends a click as `CSI M` and three bytes, which are no keys. */
  #inOldMouseReport(character: string): State {
    if (isControl(character)) return this.#inGround(character);
    return (this.#body += character).length < 3 ? "mouse" : "ground";
  }

  /** An `OSC` or `DCS` string is never a key, so nothing of it is kept. */
  #inString(character: string): State {
    if (character === BEL) return "ground";
    if (character === ESC) return "stringEnd";
    return isControl(character) ? this.#inGround(character) : "string";
  }

  #inPaste(character: string): State {
    const tail = this.#tail + character;
    const excess = Math.max(0, tail.length - PASTE_END.length);
    this.#keep(tail.slice(0, excess), MAX_PASTE);
    this.#tail = tail.slice(excess);
    return this.#tail === PASTE_END ? this.#emit({ kind: "paste", text: this.#body }) : "paste";
  }

  #keep(text: string, most = MAX_BODY): State {
    if (this.#body.length < most) this.#body += text;
    return this.#state;
  }

  #emit(token: Token): State {
    this.#tokens.push(token);
    return "ground";
  }
}

function isControl(character: string): boolean {
  return character < " ";
}
