import type { InputEvent, Looks, PadUse } from "../../frontend.ts";
import { BACK, type Scene } from "../../scene.ts";
import { heldInputs, type PadState } from "./pad_inputs.ts";

/** What a pad works: the screens, and the page's focus. */
export interface PadTarget {
  send(event: InputEvent): void;
  /** Moves the focus among the actions' buttons. */
  stepFocus(step: 1 | -1): void;
  /** Presses the button that has the focus. Answers whether there was one. */
  pressFocused(): boolean;
}

/** Outside a game, the uses that move a piece move the cursor. */
const DIRECTIONS: Partial<Record<PadUse, string>> = {
  hardDrop: "up",
  softDrop: "down",
  left: "left",
  right: "right",
};
/**
 * Outside a game, rotating right chooses and rotating left goes back, as A and B do on the NES. On a
 * standard pad these inputs mean what they do in other games' menus, whatever they are bound to.
 */
const IN_MENUS: Readonly<Record<string, PadUse>> = {
  "button 0": "clockwise",
  "button 1": "counterClockwise",
  "up": "hardDrop",
  "stick up": "hardDrop",
};
/** When a held direction first repeats in a menu, and how often then. */
const REPEAT_MS = { first: 350, later: 90 };

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"];

/** Turns the states of gamepads into events. */
export class Gamepads {
  /** By pad and input: what to do when it comes up, and when it next repeats. */
  readonly #held = new Map<string, { release?(): void; repeatsAt?: number }>();

  constructor(private readonly target: PadTarget) {}

  /** Call this each frame. With fewer pads than seats, the first seats are left to the keyboard. */
  poll(pads: readonly PadState[], scene: Scene, bindings: Looks["gamepad"], now: number): void {
    const seats = [...new Set(scene.controls.map(({ seat }) => seat))];
    const down = pads.flatMap((pad, place) => {
      const seat = seats[(place + Math.max(seats.length - pads.length, 0)) % seats.length];
      return Array.from(
        heldInputs(pad),
        (input) => ({ input, seat, pad, source: `pad ${pad.index} ${input}` }),
      );
    });
    for (const [source, { release }] of this.#held) {
      if (down.some((other) => other.source === source)) continue;
      this.#held.delete(source);
      release?.();
    }
    for (const { input, seat, pad, source } of down) {
      const held = this.#held.get(source);
      const mayRepeat = scene.kind === "list" || scene.overlay?.field !== undefined;
      if (held && !(mayRepeat && now >= (held.repeatsAt ?? Infinity))) continue;
      this.#held.set(source, {});
      const use = (Object.keys(bindings) as PadUse[]).find((use) => bindings[use].includes(input));
      if (scene.overlay?.wantsPadInput) {
        if (!held) this.target.send({ type: "padInput", input });
      } else if (seat !== undefined && !scene.overlay) this.#play(scene, use, seat, source);
      else if (this.#navigate(scene, pad.mapping === "standard" && IN_MENUS[input] || use)) {
        this.#held.set(source, { repeatsAt: now + REPEAT_MS[held ? "later" : "first"] });
      }
    }
  }

  #play(scene: Scene, use: PadUse | undefined, seat: number, source: string): void {
    if (use === "pause" || use === "menu") return void this.#navigate(scene, use);
    if (use === undefined) return;
    const { target } = this;
    const event = { type: "button", seat, button: use, source } as const;
    target.send({ ...event, motion: "press" });
    this.#held.set(source, { release: () => target.send({ ...event, motion: "release" }) });
  }

  /** Answers whether it was a step of a list's cursor or through a field's letters, which repeats. */
  #navigate({ actions, kind, overlay }: Scene, use: PadUse | undefined): boolean {
    const { target } = this;
    const act = (id?: string): void => void (id && target.send({ type: "action", id }));
    const direction = use && DIRECTIONS[use];
    const isList = kind === "list" && !overlay;
    const usual = isList ? "open" : actions.find(({ isPrimary }) => isPrimary)?.id;
    if (direction && isList) return act(direction), true;
    if (direction && overlay?.field) {
      const { id, value } = overlay.field;
      target.send({ type: "text", id, text: spelt(value, direction) });
      return direction === "up" || direction === "down";
    }
    if (direction) target.stepFocus(direction === "up" || direction === "left" ? -1 : 1);
    else if (use === "hold") target.stepFocus(1);
    else if (use === "clockwise" && !target.pressFocused()) act(usual);
    else if (use === "counterClockwise" || use === "menu") act(BACK);
    else if (use === "pause") act(actions.some(({ id }) => id === "pause") ? "pause" : usual);
    return false;
  }
}

/** As in an arcade: up and down change the last letter, right adds one and left takes one away. */
function spelt(text: string, direction: string): string {
  const letters = [...text];
  if (direction === "left") return letters.slice(0, -1).join("");
  if (direction === "right" || text === "") return text + LETTERS[0];
  const place = LETTERS.indexOf(letters.pop()!.toUpperCase()) + (direction === "up" ? 1 : -1);
  return letters.join("") + LETTERS.at(place % LETTERS.length);
}
