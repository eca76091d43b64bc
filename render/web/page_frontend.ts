import { h, render } from "preact";
import type { Frontend, InputEvent, Looks } from "../frontend.ts";
import { paletteFor, sidePalettesFor } from "../palette.ts";
import { BACK, type Scene } from "../scene.ts";
import { ClickGuard } from "./input/clicks.ts";
import { watchFingers } from "./input/fingers.ts";
import { FocusKeeper, stepFocus } from "./input/focus.ts";
import { Gamepads } from "./input/gamepads.ts";
import { ScreenHistory } from "./input/history.ts";
import { watchKeyboard } from "./input/keyboard.ts";
import { type PageSound, Speaker } from "./speaker.ts";
import { ScreenView } from "./view/screen.tsx";

/** What the player last used. */
type Device = "keys" | "mouse" | "finger" | "gamepad";

/** A web page as a front end: HTML with a canvas for each well, every kind of input, and a speaker. */
export class PageFrontend implements Frontend {
  readonly reportsReleases = true;
  readonly canQuit = false;
  readonly looksOffered = ["touch", "gamepad", "palette", "sound"] as const;
  lacksKeys = !matchMedia("(any-pointer: fine)").matches && matchMedia("(pointer: coarse)").matches;

  readonly #speaker = new Speaker();
  readonly #focus: FocusKeeper;
  readonly #history = new ScreenHistory(history, () => this.#send({ type: "action", id: BACK }));
  #listener: (event: InputEvent) => void = () => {};
  #looks: Looks | undefined;
  #scene: Scene | undefined;
  /** The scene that is on the page, which is up to a frame behind. */
  #shown: Scene | undefined;
  /** The last scene that had no box. */
  #under: Scene | undefined;
  /** A result is celebrated once, and only after a game that was played here. */
  #feat: "possible" | "celebrated" | undefined;
  #device: Device = matchMedia("(pointer: coarse)").matches ? "finger" : "keys";
  /** Whether a pointer made the last move in a game, or is likely to make the first. */
  #playsByPointer = this.lacksKeys;
  #drawRequest: number | undefined;

  constructor(private readonly root: HTMLElement) {
    this.#focus = new FocusKeeper(root);
    watchKeyboard(root, () => this.#scene, this.#send);
    watchFingers(root, () => this.#scene, (event) => {
      this.#playsByPointer = true;
      this.#send(event);
    });
    this.#watchDevices();
    this.#watchClicks();
    this.#watchGamepads();
    addEventListener("popstate", () => this.#history.arrive());
    addEventListener("pagehide", () => this.#send({ type: "quit" }));
    document.addEventListener("visibilitychange", () => this.refresh());
    // Whoever turns a phone has let go of the game.
    screen.orientation.addEventListener("change", () => this.#send({ type: "blur" }));
  }

  get playsByGestures(): boolean {
    return this.#playsByPointer && this.#looks?.touch === "gestures";
  }

  listen(listener: (event: InputEvent) => void): void {
    this.#listener = listener;
    if (document.hidden) queueMicrotask(() => this.refresh());
  }

  draw(scene: Scene): void {
    const count = countdownOf(scene);
    if (count && count !== countdownOf(this.#scene)) this.play("count");
    if (!scene.overlay) {
      this.#under = scene;
      this.#feat = scene.controls.length > 0 ? "possible" : undefined;
    } else if (this.#feat === "possible" && isTriumph(scene)) {
      this.#feat = "celebrated";
      this.play("fanfare");
    }
    this.#scene = scene;
    this.#history.follow(scene.depth ?? 0);
    this.#redraw();
  }

  play(sound: PageSound): void {
    if (this.#looks?.sound) this.#speaker.play(sound);
  }

  copy(text: string): void {
    // A page that is not served securely has no clipboard.
    navigator.clipboard?.writeText(text).catch(() => {});
  }

  setLooks(looks: Looks): void {
    this.#looks = looks;
    if (looks.sound && navigator.userActivation.hasBeenActive) this.#speaker.wake();
    else this.#speaker.rest();
    this.#redraw();
  }

  /** Says whether the page can be seen. The screen on top then describes itself again. */
  refresh(): void {
    this.#send({ type: document.hidden ? "hide" : "show" });
  }

  readonly #send = (event: InputEvent): void => this.#listener(event);

  readonly #redraw = (): void => {
    this.#drawRequest ??= requestAnimationFrame(this.#drawIfAsked);
  };

  readonly #drawIfAsked = (): void => {
    if (this.#drawRequest === undefined) return;
    cancelAnimationFrame(this.#drawRequest);
    this.#drawRequest = undefined;
    if (this.#scene && this.#looks) this.#render(this.#shown = this.#scene, this.#looks);
  };

  #render(scene: Scene, looks: Looks): void {
    const isTouch = this.#device === "finger";
    const page = {
      palette: paletteFor(scene, looks),
      sidePalettes: sidePalettesFor(scene, looks),
      isTouch,
      isGamepad: this.#device === "gamepad",
      send: this.#send,
      redraw: this.#redraw,
    };
    const isCelebrating = this.#feat === "celebrated";
    render(
      h(ScreenView, { scene, page, under: this.#under ?? scene, looks, isCelebrating }),
      this.root,
    );
    this.#focus.follow(this.#device === "keys" || this.#device === "gamepad");
  }

  #use(device: Device): void {
    if (this.#looks?.sound) this.#speaker.wake();
    if (device !== this.#device) this.#redraw();
    this.#device = device;
    this.lacksKeys &&= device !== "keys";
    const hasButtons = device === "keys" || device === "gamepad";
    if (hasButtons && this.#scene?.controls.length) this.#playsByPointer = false;
  }

  #watchDevices(): void {
    // Not before the pointer is lifted, since it must find things where the player saw them.
    addEventListener(
      "pointerup",
      ({ pointerType }) => this.#use(pointerType === "mouse" ? "mouse" : "finger"),
    );
    // Keys that come while a field is open may be those of a phone's own keyboard.
    addEventListener("keydown", () => this.#scene?.overlay?.field || this.#use("keys"), {
      capture: true,
    });
    addEventListener("pointermove", () => this.#device === "keys" && (this.#device = "mouse"));
  }

  #watchClicks(): void {
    const { root } = this;
    const guard = new ClickGuard();
    const screen = (): string => `${this.#shown?.screenId} ${this.#shown?.overlay?.title}`;
    root.addEventListener("pointerdown", (event) => guard.press(event, screen()));
    root.addEventListener("click", (event) => {
      // A click that a key has made has no count.
      if (event.detail === 0 || guard.admits(event, screen())) return;
      event.stopPropagation();
      event.preventDefault();
    }, { capture: true });
    // A clicked button must not take the focus, or Space would press it again and drop no piece.
    root.addEventListener("mousedown", (event) => {
      if ((event.target as Element).closest("button")) event.preventDefault();
    });
  }

  /** Browsers report no changes of a pad, so it is read each frame for as long as one is connected. */
  #watchGamepads(): void {
    const gamepads = new Gamepads({
      send: (event) => (this.#use("gamepad"), this.#send(event)),
      stepFocus: (step) => (this.#use("gamepad"), stepFocus(this.root, step)),
      pressFocused: () => {
        const button = this.root.querySelector<HTMLElement>("button.action:focus");
        button?.click();
        return button !== null;
      },
    });
    let request = 0;
    const poll = (now: number): void => {
      const pads = navigator.getGamepads().filter((pad) => pad !== null);
      // Asked for first, so that in the next frame the pads are read before the scene is drawn.
      if (pads.length > 0) request = requestAnimationFrame(poll);
      if (this.#scene && this.#looks) gamepads.poll(pads, this.#scene, this.#looks.gamepad, now);
      // What the pads have just done must show in this frame.
      this.#drawIfAsked();
    };
    addEventListener("gamepadconnected", () => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(poll);
    });
    addEventListener("gamepaddisconnected", () => this.#send({ type: "blur" }));
  }
}

function countdownOf(scene: Scene | undefined): number | undefined {
  return scene && "countdown" in scene ? scene.countdown : undefined;
}

/** Whether a scene's box tells of a win or a new best. */
function isTriumph(scene: Scene): boolean {
  return scene.overlay?.mood === "good" ||
    scene.kind === "game" && scene.overlay?.aside === true && scene.callout?.weight === 3;
}
