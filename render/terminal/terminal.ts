import { InputError } from "../../engine/errors.ts";
import type { Frontend, InputEvent, Looks, Sound } from "../frontend.ts";
import type { Scene } from "../scene.ts";
import { BELL, toClipboard } from "./ansi.ts";
import type { TerminalInput } from "./decoder.ts";
import { Display } from "./display.ts";
import { Mouse } from "./mouse.ts";
import { Reader } from "./reader.ts";
import {
  ENDING_SIGNALS,
  exitWithoutTerminal,
  groupStopper,
  onEndingSignal,
  onSignal,
} from "./signals.ts";
import { Tty } from "./tty.ts";

/** The terminal as a front end. */
export interface Terminal extends Frontend {
  /** 128 and the number of the signal that asked us to quit, or 0. Ctrl-C counts as SIGINT. */
  readonly exitCode: number;
  /** Drops the keys that are still on their way, and puts the terminal back as it was. */
  close(): Promise<void>;
}

const RUNG_FOR: readonly Sound[] = ["clear", "tetris", "levelUp", "over"];
/** Global events after which the program may be gone. `unload` does not follow the other two. */
const LAST_EVENTS = ["error", "unhandledrejection", "unload"];
/**
 * `kill %1` sends SIGCONT with SIGTERM. Resuming waits this long, so that SIGTERM is seen first.
 */
const RESUME_MS = 50;
/** How long the program may take to save and close, once it has been told to quit. */
const GRACE_MS = 10_000;

/** Takes over the terminal. Throws an `InputError` if there is none that can show a game. */
export function openTerminal(): Terminal {
  checkTerminal();
  return new OpenTerminal();
}

/** Throws an `InputError` unless there is a terminal to take over. */
export function checkTerminal(): void {
  if (!Deno.stdin.isTerminal() || !Deno.stdout.isTerminal()) {
    throw new InputError("this needs a terminal for input and output; play --text works without");
  }
  if (Deno.env.get("TERM") === "dumb") {
    throw new InputError(
      "this needs a terminal that can move its cursor, and TERM is dumb; try play --text",
    );
  }
}

class OpenTerminal implements Terminal {
  readonly canQuit = true;
  readonly looksOffered = ["colors", "glyphs", "palette", "bell"] as const;
  exitCode = 0;

  readonly #tty = new Tty();
  readonly #reader = new Reader(this.#tty, (input) => this.#handle(input));
  readonly #mouse = new Mouse(() => performance.now());
  readonly #cleanUps: (() => void)[];
  /** Events wait here until someone listens. */
  readonly #early: InputEvent[] = [];
  #listener = (event: InputEvent): void => void this.#early.push(event);
  #looks: Looks | undefined;
  #scene: Scene | undefined;
  /** Dropped whenever what is on the screen can no longer be trusted. */
  #display: Display | undefined;
  #visible = true;
  #closing = false;
  #suspended = false;

  constructor() {
    const leave = (): void => this.#tty.leave();
    for (const name of LAST_EVENTS) addEventListener(name, leave);
    this.#cleanUps = [
      () => LAST_EVENTS.forEach((name) => removeEventListener(name, leave)),
      onSignal("SIGWINCH", () => this.#repaint()),
      onSignal("SIGTSTP", () => void this.#suspend()),
      onSignal("SIGCONT", () => setTimeout(() => this.#resume(), RESUME_MS)),
      onEndingSignal((code) => this.#quit(code)),
    ];
    this.#reader.enter();
    void this.#reader.run().then(() => this.#quit(ENDING_SIGNALS.SIGHUP));
  }

  get reportsReleases(): boolean {
    return this.#reader.reportsReleases;
  }

  listen(listener: (event: InputEvent) => void): void {
    this.#listener = listener;
    queueMicrotask(() => this.#early.splice(0).forEach((event) => listener(event)));
  }

  draw(scene: Scene): void {
    this.#scene = scene;
    if (this.#suspended || !this.#tty.entered || this.#looks === undefined) return;
    this.#display ??= new Display(this.#tty.size(), this.#looks, Deno.env.get);
    const { output, fits, spots } = this.#display.show(scene, this.#mouse.firstRowOf(scene));
    this.#tty.write(output);
    this.#mouse.see(scene, spots);
    this.#setVisible(fits);
  }

  play(sound: Sound): void {
    if (this.#looks?.bell && RUNG_FOR.includes(sound)) this.#tty.write(BELL);
  }

  copy(text: string): void {
    if (!this.#suspended && this.#tty.entered) this.#tty.write(toClipboard(text));
  }

  setLooks(looks: Looks): void {
    const changed = this.looksOffered.some((name) => looks[name] !== this.#looks?.[name]);
    this.#looks = looks;
    if (changed) this.#repaint();
  }

  async close(): Promise<void> {
    if (this.#closing) return;
    this.#closing = true;
    this.#listener = () => {};
    if (this.#suspended) exitWithoutTerminal();
    await this.#reader.leave();
    for (const cleanUp of this.#cleanUps) cleanUp();
  }

  #handle(input: TerminalInput): void {
    switch (input.type) {
      case "quit":
        return this.#quit(ENDING_SIGNALS.SIGINT);
      case "suspend":
        return void this.#suspend();
      case "redraw":
        return this.#repaint();
      case "mouse":
        return this.#mouse.eventsOf(input).forEach((event) => this.#listener(event));
      case "identified":
        // The scene was made before the kind of keyboard was known, and its hints depend on that.
        return this.#visible && this.reportsReleases ? this.#listener({ type: "show" }) : undefined;
      default:
        return this.#listener(input);
    }
  }

  #quit(exitCode: number): void {
    if (this.#closing || this.exitCode !== 0) return;
    this.exitCode = exitCode;
    const timer = setTimeout(() => Deno.exit(exitCode), GRACE_MS);
    this.#cleanUps.push(() => clearTimeout(timer));
    this.#listener({ type: "quit" });
  }

  /** Where the process cannot be stopped, the game only pauses. */
  async #suspend(): Promise<void> {
    if (this.#closing || this.#suspended) return;
    this.#setVisible(false);
    const stop = groupStopper();
    if (stop === undefined) return this.#repaint();
    this.#suspended = true;
    await this.#reader.leave();
    if (!this.#closing && !stop()) this.#resume();
  }

  /** Also runs after an outside SIGSTOP, since the shell may have changed any terminal mode. */
  #resume(): void {
    if (this.#closing || this.exitCode !== 0) return;
    this.#suspended = false;
    this.#setVisible(false);
    this.#tty.leave();
    this.#reader.enter();
    this.#repaint();
  }

  #repaint(): void {
    this.#display = undefined;
    if (this.#scene) this.draw(this.#scene);
  }

  #setVisible(visible: boolean): void {
    if (visible === this.#visible) return;
    this.#visible = visible;
    // Later, so that the listener is never called from inside its own call to `draw`.
    queueMicrotask(() => this.#listener({ type: visible ? "show" : "hide" }));
  }
}
