import type { InputEvent } from "../../render/frontend.ts";
import type { PlayerEvent } from "./input/dispatch.ts";
import { asBound } from "./input/key_map.ts";
import { Navigator } from "./navigator.ts";
import { Pacer } from "./pacer.ts";
import type { Host } from "./host.ts";
import type { Context, Screen } from "./screen.ts";

/** The longest that ticks may keep keys waiting. */
const SLICE_MS = 8;
/** Screens that tick faster than any display are drawn only this often. */
const FAST = { pace: 130, drawGapMs: 33 };
/** The longest that a screen which is loading may keep the last scene up, and input waiting. */
const LOADING_MS = 500;

/**
 * Runs screens, from `first` or the menu, until the player quits and all is saved.
 * Resolves to what the player should be told once the front end is closed.
 */
export async function runScreens(
  host: Host,
  first?: (context: Context) => Screen | undefined,
): Promise<string[]> {
  const { promise: finished, resolve, reject } = Promise.withResolvers<void>();
  const loop = new Loop(host, resolve, reject);
  try {
    loop.start(first);
    await finished;
  } finally {
    await loop.navigator.closeAll();
  }
  return loop.navigator.reports;
}

class Loop {
  readonly navigator: Navigator;
  readonly #pacer = new Pacer();
  /** Input that no screen has had yet. */
  readonly #waiting: PlayerEvent[] = [];
  #loading: { readonly screen: Screen; readonly until: number } | undefined;
  #busy = false;
  #stale = true;
  #drawnAt = -Infinity;
  #sliceEnd = 0;
  #cancelTimer = (): void => {};

  constructor(
    private readonly host: Host,
    private readonly finish: () => void,
    private readonly fail: (error: unknown) => void,
  ) {
    this.navigator = new Navigator(host, () => this.#wake());
  }

  start(first?: (context: Context) => Screen | undefined): void {
    this.host.frontend.setLooks(this.host.settings);
    this.#turn(() => {
      const screen = first?.(this.navigator);
      if (screen) this.navigator.open(screen);
      else this.navigator.openMenu();
    });
    this.host.frontend.listen((event) => this.#turn(() => this.#handle(event)));
  }

  #handle(event: InputEvent): void {
    const { navigator } = this;
    const now = this.host.clock.now();
    if (!("motion" in event && event.motion === "release")) this.#playOverdueFrames(now);
    switch (event.type) {
      case "quit":
        navigator.closeAll().catch(this.fail);
        break;
      case "show":
        navigator.isHidden = false;
        break;
      case "hide":
      case "blur":
        navigator.isHidden ||= event.type === "hide";
        this.#waiting.length = 0;
        navigator.top?.interrupt?.(event.type);
        break;
      default: {
        const named = event.type === "key" ? asBound(navigator.bindings, event) : event;
        if (named) this.#waiting.push(named);
      }
    }
    this.#stale = true;
    this.#drawnAt = -Infinity;
    this.#sliceEnd = now + SLICE_MS;
  }

  /**
   * Plays the frames that a hitch or a sleep has left overdue. A new press comes after them and a
   * release before them, since a key that was held through them would slide the piece.
   */
  #playOverdueFrames(now: number): void {
    while (this.navigator.top?.pads?.length && this.#dueAt(now) <= now) this.#pacer.tick();
  }

  #dueAt(now: number): number {
    const { isHidden, top } = this.navigator;
    return this.#pacer.dueAt(isHidden ? undefined : top, now);
  }

  #passInput(): void {
    const { navigator } = this;
    while (navigator.top && this.#waiting.length > 0 && !this.#mustWait(this.#waiting[0])) {
      navigator.handle(this.#waiting.shift()!);
      this.#stale = true;
    }
  }

  /** A pause, an undo or a quit waits until the moves typed before it have been played. */
  #mustWait(event: PlayerEvent): boolean {
    const { navigator, navigator: { top } } = this;
    if (this.#loadingEnd() !== undefined) return true;
    if (navigator.isHidden || !top?.eager || !top.pace || event.type === "button") return false;
    if (event.type !== "key") return true;
    return event.motion === "press" && navigator.keyMap.buttonFor(event.key) === undefined;
  }

  /** While the top screen is waited for: the time at which it is shown as it is. */
  #loadingEnd(): number | undefined {
    const screen = this.navigator.top;
    if (!screen?.isLoading) return this.#loading = undefined;
    const now = this.host.clock.now();
    if (this.#loading?.screen !== screen) this.#loading = { screen, until: now + LOADING_MS };
    return now < this.#loading.until ? this.#loading.until : undefined;
  }

  #wake(): void {
    this.#pacer.wake(this.host.clock.now());
    this.#stale = true;
    if (!this.#busy) this.#turn();
  }

  /** Does `work`, then the ticks that are due, then the drawing, and sets the timer for more. */
  #turn(work?: () => void): void {
    this.#cancelTimer();
    this.#busy = true;
    try {
      work?.();
      const tickAt = this.#catchUp() + this.#pacer.stillMs();
      const screen = this.navigator.top;
      if (screen === undefined) return this.finish();
      this.#sleepUntil(Math.min(tickAt, this.#loadingEnd() ?? this.#draw(screen)));
    } catch (error) {
      this.fail(error);
    } finally {
      this.#busy = false;
    }
  }

  /** Answers with the time of the next tick. */
  #catchUp(): number {
    for (;;) {
      this.#passInput();
      const now = this.host.clock.now();
      const due = this.#dueAt(now);
      if (due > now || this.#hasUsedSlice(now)) return due;
      if (this.#pacer.tick()) this.#stale = true;
    }
  }

  /** Waking does not restart the slice, or an agent that answers at once would block the keys. */
  #hasUsedSlice(now: number): boolean {
    this.#sliceEnd ||= now + SLICE_MS;
    return now > this.#sliceEnd;
  }

  /** Answers with the time of the next drawing, if one had to be put off. */
  #draw(screen: Screen): number {
    if (!this.#stale) return Infinity;
    const now = this.host.clock.now();
    const allowedAt = this.#drawnAt + ((screen.pace ?? 0) > FAST.pace ? FAST.drawGapMs : 0);
    if (now < allowedAt) return allowedAt;
    this.#stale = false;
    this.#drawnAt = now;
    this.host.frontend.draw(this.navigator.scene());
    return Infinity;
  }

  #sleepUntil(time: number): void {
    if (time === Infinity) return;
    const { clock } = this.host;
    const delay = Math.max(time - clock.now(), 0);
    this.#cancelTimer = clock.after(delay, () => {
      this.#sliceEnd = 0;
      this.#turn();
    });
  }
}
