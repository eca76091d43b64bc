import type { InputEvent } from "../frontend.ts";
import type { Field } from "../scene.ts";

/**
 * An input that mirrors a scene's field. A phone's keyboard and an input method report no keys, and
 * may rewrite a whole word; so each edit sends the whole text.
 */
export class TextField {
  #field: Field | undefined;
  #isRetyping = false;

  constructor(
    private readonly input: HTMLInputElement,
    private readonly stage: HTMLElement,
    private readonly send: (event: InputEvent) => void,
  ) {
    input.addEventListener("input", () => this.#retype());
  }

  show(field: Field | undefined): void {
    const { input, stage } = this;
    const before = this.#field;
    this.#field = field;
    if (this.#isRetyping && field || before?.value === field?.value) return;
    const hasKeyboard = stage.contains(document.activeElement);
    input.value = field?.value ?? "";
    input.ariaLabel = input.placeholder = field?.label ?? "";
    input.hidden = field === undefined;
    if (hasKeyboard) (field ? input : stage).focus();
    // What a field opens with is only an offer, which typing replaces.
    if (field && before === undefined) input.setSelectionRange(0, input.value.length);
  }

  #retype(): void {
    this.#isRetyping = true;
    if (this.#field) this.send({ type: "text", id: this.#field.id, text: this.input.value });
    this.#isRetyping = false;
  }
}
