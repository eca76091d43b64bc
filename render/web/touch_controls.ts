import type { InputEvent } from "../frontend.ts";
import type { Action, Control, GameButton } from "../scene.ts";
import type { TouchKeys } from "./touch_keys.ts";

const FACES: Partial<Record<GameButton, string>> = {
  left: "←",
  right: "→",
  softDrop: "↓",
  counterClockwise: "↺",
  clockwise: "↻",
  hardDrop: "drop",
};

/** The buttons of a touch screen. They fill the stage's `.thumb` and `.hints` elements. */
export class TouchControls {
  /** What each element shows. Buttons that are made anew would let go of a finger. */
  readonly #shown = new Map<Element, string>();
  /** The button under each finger. */
  readonly #held = new Map<number, Control>();

  constructor(
    private readonly stage: HTMLElement,
    private readonly send: (event: InputEvent) => void,
  ) {
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => this.#release(pointerId));
    }
  }

  show({ left, right, actions }: TouchKeys): void {
    const row = (keys: readonly Control[]): HTMLElement => {
      const element = document.createElement("div");
      element.append(...keys.map((key) => this.#moveButton(key)));
      return element;
    };
    this.#fill(".thumb.left", left.filter((keys) => keys.length > 0), row);
    this.#fill(".thumb.right", right.filter((keys) => keys.length > 0), row);
    this.#fill(".hints", actions, (action) => this.#actionButton(action));
  }

  #fill<T>(selector: string, parts: readonly T[], make: (part: T) => HTMLElement): void {
    const [element, content] = [this.stage.querySelector(selector)!, JSON.stringify(parts)];
    if (this.#shown.get(element) === content) return;
    this.#shown.set(element, content);
    element.replaceChildren(...parts.map(make));
  }

  /** Held for as long as the finger is down, so that the rules run auto-shift. */
  #moveButton(control: Control): HTMLElement {
    const button = buttonFor(FACES[control.button] ?? control.label, control.label);
    button.addEventListener("pointerdown", ({ pointerId }) => {
      this.#held.set(pointerId, control);
      this.send({ type: "button", seat: control.seat, button: control.button, motion: "press" });
    });
    // Safari would zoom in on quick taps, or show its magnifier under a held one.
    button.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    return button;
  }

  #actionButton({ id, label, isPrimary }: Action): HTMLElement {
    const button = buttonFor(label, label, isPrimary);
    button.addEventListener("click", () => this.send({ type: "action", id }));
    return button;
  }

  #release(finger: number): void {
    const held = this.#held.get(finger);
    this.#held.delete(finger);
    if (held) {
      this.send({ type: "button", seat: held.seat, button: held.button, motion: "release" });
    }
  }
}

function buttonFor(face: string, name: string, isAnswer = false): HTMLElement {
  const button = document.createElement("button");
  Object.assign(button, { textContent: face, ariaLabel: name, tabIndex: -1 });
  button.classList.toggle("answer", isAnswer);
  // The keyboard stays with the game, or with the field that is being typed in.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  return button;
}
