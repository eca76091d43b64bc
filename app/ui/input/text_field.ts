import type { KeyEvent } from "../../../render/frontend.ts";
import type { Field } from "../../../render/scene.ts";
import { charactersOf, cleanName, MAX_PLAYER_NAME } from "../../player/scores/player_name.ts";

/** What a field holds, and how. */
export interface FieldRules {
  readonly label: string;
  readonly value: string;
  /** Whether the text on show is only a suggestion, which the first thing typed replaces. */
  readonly isSuggestion?: boolean;
  /** Whether the text on show is an earlier one, which a paste replaces and keys mend. */
  readonly isStale?: boolean;
  /** What is kept of a text as it is being typed. */
  tidy(text: string): string;
}

/** A text being typed, with the cursor at its end. */
export class TextField {
  text: string;
  /** Whether the next paste takes the place of the text. */
  isStale: boolean;
  #isSuggestion: boolean;

  constructor(private readonly rules: FieldRules) {
    this.text = rules.value;
    this.isStale = rules.isStale ?? false;
    this.#isSuggestion = rules.isSuggestion ?? false;
  }

  /** Without the joiner of a half-typed emoji, which a terminal would join to any next output. */
  get shown(): Field {
    const { label } = this.rules;
    return { id: label, label, value: this.text.replace(/\u200d$/, "") };
  }

  set(text: string): void {
    this.text = this.rules.tidy(text);
    this.#isSuggestion = this.isStale = false;
  }

  paste(text: string): void {
    if (this.isStale) this.set(text);
    else this.#append(text);
  }

  type({ key, text = "" }: KeyEvent): void {
    if (key === "backspace") this.set(charactersOf(this.text).slice(0, -1).join(""));
    else if (key === "delete") this.set("");
    else this.#append(key === "space" ? " " : text);
  }

  #append(text: string): void {
    if (this.#isSuggestion ? this.rules.tidy(text) === "" : text === "") return;
    this.set(this.#isSuggestion ? text : this.text + text);
  }
}

/** The field for a player's name, which suggests the one that they have. */
export function nameField(name: string): FieldRules {
  return { label: "Name", value: name, isSuggestion: true, tidy: tidyName };
}

/** A space at the end stays while there is room for a word after it. */
function tidyName(typed: string): string {
  const name = cleanName(typed);
  const hasRoom = name !== "" && charactersOf(name).length < MAX_PLAYER_NAME;
  return typed.endsWith(" ") && hasRoom ? `${name} ` : name;
}
