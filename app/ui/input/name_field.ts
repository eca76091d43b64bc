import type { InputEvent } from "../../../render/frontend.ts";
import { struckKey } from "./common_keys.ts";
import { charactersOf, cleanName, MAX_NAME_LENGTH } from "../../player/scores/player_name.ts";

/** A name being typed. The one on offer stays for Enter or Backspace, and goes for a letter. */
export class NameField {
  #isOffer = true;

  constructor(public text: string) {}

  /** Without the joiner of a half-typed emoji, which a terminal would join to any next output. */
  get shown(): string {
    return this.text.replace(/\u200d$/, "");
  }

  handle(event: InputEvent): void {
    if (event.type === "paste") return this.#type(event.text);
    const key = struckKey(event);
    if (key === "backspace") {
      this.text = charactersOf(this.text).slice(0, -1).join("");
      this.#isOffer = false;
    } else if (key === "space") this.#type(" ");
    else if (key !== undefined && event.type === "key") this.#type(event.text ?? "");
  }

  #type(text: string): void {
    if (cleanName(text) === "" && (this.#isOffer || text !== " ")) return;
    const typed = (this.#isOffer ? "" : this.text) + text;
    const name = cleanName(typed);
    const hasRoom = name !== "" && charactersOf(name).length < MAX_NAME_LENGTH;
    this.text = typed.endsWith(" ") && hasRoom ? `${name} ` : name;
    this.#isOffer = false;
  }
}
