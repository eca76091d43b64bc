import type { GameButton, Scene } from "./scene.ts";

/** Keys that type no visible character. Any other key is its character in lower case: `a`, `?`. */
// deno-fmt-ignore
export const NAMED_KEYS = [
  "left", "right", "up", "down", "space", "enter", "escape", "tab", "backspace", "delete",
  "home", "end", "pageup", "pagedown", "shift",
] as const;

/** A key went down, repeated or came up. Shortcuts, and modifiers but Shift, are not reported. */
export interface KeyEvent {
  readonly type: "key";
  /** One of `NAMED_KEYS` or a lower-case character. A release has the name that its press had. */
  readonly key: string;
  /** Where it has several: every name that a binding may know it by, the most exact first. */
  readonly names?: readonly string[];
  /** Always `press` where releases are not reported. */
  readonly motion: "press" | "repeat" | "release";
  /** What the key types, in its own case and script. */
  readonly text?: string;
}

/** One of the game's buttons went down or came up. A `tap` is a press whose release will not come. */
export interface ButtonEvent {
  readonly type: "button";
  readonly seat: number;
  readonly button: GameButton;
  readonly motion: "press" | "release" | "tap";
  /** Tells apart the keys, fingers or pads that may hold one button at the same time. */
  readonly source?: string;
}

/** Changes something that the scene shows. An id that is no longer in the scene does nothing. */
export type EditEvent =
  /** Puts a list's cursor on a row. */
  | { readonly type: "select"; readonly id: string }
  /** Picks one of a choice's values. */
  | { readonly type: "value"; readonly id: string; readonly index: number }
  /** Gives a field's whole text. */
  | { readonly type: "text"; readonly id: string; readonly text: string }
  | { readonly type: "paste"; readonly text: string }
  /** A gamepad's input went down while the scene `wantsPadInput`. */
  | { readonly type: "padInput"; readonly input: string }
  /** The scene's `timeline` was clicked or dragged to this share, from 0 to 1. */
  | { readonly type: "seek"; readonly share: number };

/** Something that the player or the window did. */
export type InputEvent =
  | KeyEvent
  | ButtonEvent
  | EditEvent
  /** Does one of the scene's actions, or opens a row. The browser's Back button sends `BACK`. */
  | { readonly type: "action"; readonly id: string }
  /** The keyboard went to another window. */
  | { readonly type: "blur" }
  /** Scenes cannot be seen: the window is too small, the tab hidden or the process suspended. */
  | { readonly type: "hide" }
  /** They can be seen again. */
  | { readonly type: "show" }
  /** Ctrl-C, a signal or a hang-up. The loop saves what there is to save, then returns. */
  | { readonly type: "quit" };

/** The events that have a sound. */
export type Sound =
  | "shift"
  | "turn"
  | "hold"
  | "hardDrop"
  | "lock"
  | "clear"
  | "tetris"
  | "levelUp"
  | "garbage"
  | "over";

/** What a gamepad's inputs can be bound to. */
export type PadUse = Exclude<GameButton, "leftWall" | "rightWall" | "floor"> | "pause" | "menu";

/** The settings that a front end applies by itself. */
export interface Looks {
  readonly colors: "auto" | "truecolor" | "256" | "16" | "none";
  readonly glyphs: "auto" | "unicode" | "ascii";
  readonly palette: "standard" | "colorblind";
  readonly bell: boolean;
  readonly sound: boolean;
  readonly touch: "gestures" | "buttons";
  readonly gamepad: Readonly<Record<PadUse, readonly string[]>>;
}

/** A screen, a keyboard and a speaker. Whoever opens it also closes it, once the loop returns. */
export interface Frontend {
  /** Whether keys are reported coming up. It may turn true a moment after the start. */
  readonly reportsReleases: boolean;
  /** Whether the menu should offer Quit. A web page cannot quit. */
  readonly canQuit: boolean;
  /** Set on a phone or a tablet, until a key is pressed. Screens then say nothing of keys. */
  readonly lacksKeys?: boolean;
  /** Set while swipes and taps steer the pieces. Figures that count keys are then left out. */
  readonly playsByGestures?: boolean;
  /** The settings that have an effect on this front end. */
  readonly looksOffered: readonly (keyof Looks)[];

  /** Sets the one listener, which gets each event as it happens. */
  listen(listener: (event: InputEvent) => void): void;
  /**
   * Shows the scene until the next, even after a resize. While it has a `field`, keys type text.
   */
  draw(scene: Scene): void;
  /** Makes the sound, unless the settings turn it off. */
  play(sound: Sound): void;
  /** Puts a text on the clipboard, if the terminal or the browser allows it. */
  copy(text: string): void;
  /** Called before the first scene, and on each change. */
  setLooks(looks: Looks): void;
}

/** The time, in milliseconds from any fixed moment. */
export interface Clock {
  now(): number;
  /** Calls back once, after the delay and any pending input. Returns a function that cancels it. */
  after(delay: number, callback: () => void): () => void;
}
