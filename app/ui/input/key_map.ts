import { modeRulesOf } from "../../../engine/modes/registry.ts";
import type { GameView } from "../../../engine/game.ts";
import { hasHalfTurn } from "../../../engine/rules/rules.ts";
import type { KeyEvent } from "../../../render/frontend.ts";
import type { Action, Control, GameButton } from "../../../render/scene.ts";
import { type Bindings, useOf } from "../../player/keys.ts";
import type { Offer } from "../offer.ts";

/** A seat that is played from this front end. */
export interface Pad {
  readonly seat: number;
  readonly game: Pick<GameView, "rules" | "mode">;
  readonly bindings: Bindings;
  /** False in a pause: its buttons are still listed, but their keys are free for actions. */
  readonly isActive: boolean;
}

/** The game's buttons in players' words, as they are listed: the last go first where room is short. */
const BUTTON_WORDS: Readonly<Record<GameButton, Pick<Control, "label" | "group">>> = {
  left: { label: "move left", group: "move" },
  right: { label: "move right", group: "move" },
  counterClockwise: { label: "rotate left", group: "rotate" },
  clockwise: { label: "rotate right", group: "rotate" },
  softDrop: { label: "soft drop" },
  hardDrop: { label: "hard drop" },
  hold: { label: "hold" },
  halfTurn: { label: "180" },
  undo: { label: "undo" },
  leftWall: { label: "to the left wall", group: "to the wall" },
  rightWall: { label: "to the right wall", group: "to the wall" },
  floor: { label: "drop without locking" },
};

const BUTTONS = Object.keys(BUTTON_WORDS) as GameButton[];

/** The keys that still do actions while a text is being typed. */
const KEYS_BESIDE_A_FIELD = ["enter", "escape", "tab"];

/**
 * Gives each key its one meaning on a screen. Both the hints and the handling of keys read it, so
 * they cannot disagree. A key goes to the first of these that wants it: the game's buttons, Enter and
 * a list's arrows, the player's bindings, and the keys that offers ask for.
 */
export class KeyMap {
  readonly #buttons = new Map<string, Pick<Control, "seat" | "button">>();
  /** In the order in which the keys were given out, so an offer's first is the one to show. */
  readonly #offers = new Map<string, Offer>();

  constructor(
    readonly offers: readonly Offer[],
    private readonly pads: readonly Pad[],
    bindings: Bindings,
    private readonly isTyping = false,
  ) {
    for (const { seat, bindings } of pads.filter(({ isActive }) => isActive)) {
      for (const button of BUTTONS) {
        for (const key of bindings[button]) this.#buttons.set(key, { seat, button });
      }
    }
    for (const offer of offers) this.#give(offer, reservedKeys(offer));
    for (const offer of offers) this.#give(offer, offer.use ? bindings[offer.use] : []);
    for (const offer of offers) this.#give(offer, offer.keys ?? []);
    for (const offer of offers) {
      if (offer.use || offer.isUnlisted || this.#keyOf(offer)) continue;
      const spare = [...offer.label.toLowerCase().replace(/[^a-z]/g, ""), ..."1234567890"]
        .find((key) => this.#isFree(key) && useOf(bindings, key) === undefined);
      if (spare) this.#give(offer, [spare]);
    }
  }

  buttonFor(key: string): Pick<Control, "seat" | "button"> | undefined {
    return this.#buttons.get(key);
  }

  offerFor(key: string): Offer | undefined {
    return this.#offers.get(key);
  }

  /** The offers as a scene lists them. */
  get actions(): Action[] {
    return this.offers.filter(({ isUnlisted }) => !isUnlisted).map((offer) => {
      const { id, label, group, isPrimary, isNavigation } = offer;
      return { id, label, key: this.#keyOf(offer), group, isPrimary, isNavigation };
    });
  }

  /** The buttons that have a use in the game. Where keys can be held, the slides are not needed. */
  controls(canHoldKeys: boolean): Control[] {
    return this.pads.flatMap(({ seat, game: { rules, mode }, bindings }) => {
      const slides = (button: GameButton): boolean => !canHoldKeys && bindings[button].length > 0;
      const has: Partial<Record<GameButton, boolean>> = {
        halfTurn: hasHalfTurn(rules),
        hardDrop: rules.hardDrop,
        hold: rules.hold,
        undo: modeRulesOf(mode).forgiving === true,
        leftWall: slides("leftWall"),
        rightWall: slides("rightWall"),
        floor: slides("floor"),
      };
      return BUTTONS.filter((button) => has[button] ?? true)
        .map((button) => ({ seat, button, ...BUTTON_WORDS[button], key: bindings[button].at(0) }));
    });
  }

  #give(offer: Offer, keys: readonly string[]): void {
    for (const key of keys) if (this.#isFree(key)) this.#offers.set(key, offer);
  }

  #isFree(key: string): boolean {
    if (this.isTyping && !KEYS_BESIDE_A_FIELD.includes(key)) return false;
    return !this.#buttons.has(key) && !this.#offers.has(key);
  }

  #keyOf(offer: Offer): string | undefined {
    for (const [key, its] of this.#offers) if (its === offer) return key;
  }
}

/**
 * Enter and a list's arrows always work, whatever they are bound to, so that the Keys menu can
 * still be reached.
 */
function reservedKeys({ isPrimary, isNavigation, keys = [] }: Offer): readonly string[] {
  return isPrimary ? ["enter"] : isNavigation ? keys.slice(0, 1) : [];
}

/** Whether the key is bound to one of the game's buttons. */
export function isGameKey(bindings: Bindings, key: string): boolean {
  return BUTTONS.some((button) => bindings[button].includes(key));
}

/**
 * The event under the name that the bindings know its key by. Shift is a modifier unless it is
 * bound: then only its release is passed on, by which the Keys menu can bind it.
 */
export function asBound(bindings: Bindings, event: KeyEvent): KeyEvent | undefined {
  const isShiftBound = useOf(bindings, "shift") !== undefined;
  if (event.key === "shift") return isShiftBound || event.motion === "release" ? event : undefined;
  const bound = (event.names ?? []).filter((name) => useOf(bindings, name));
  // Shift may still be down for its own use, and must not turn a move into a sign such as "?".
  const isSign = !/[\p{L}\p{M}]/u.test(bound[0] ?? "");
  const move = isShiftBound && isSign && bound.find((name) => isGameKey(bindings, name));
  return { ...event, key: move || (bound[0] ?? event.key) };
}
