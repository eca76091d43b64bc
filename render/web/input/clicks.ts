/** A press this soon after a click, in milliseconds, and this near, in pixels, doubles it. */
export const DOUBLE_CLICK = { ms: 350, pixels: 32 };

/** Where and when a pointer went down or came up. */
export type Press = Pick<MouseEvent, "timeStamp" | "clientX" | "clientY">;

/** Tells the clicks that were aimed at an earlier screen: late ones, and the rest of double ones. */
export class ClickGuard {
  #down: { readonly press: Press; readonly screen: string } | undefined;
  #last: { readonly press: Press; readonly screen: string } | undefined;

  /** @param screen Any text that changes when other things come to lie under the pointer. */
  press(press: Press, screen: string): void {
    this.#down = { press, screen };
  }

  /** Whether the click that ends the last press counts. */
  admits(click: Press, screen: string): boolean {
    const [down, last] = [this.#down, this.#last];
    if (down === undefined) return true;
    if (down.screen !== screen) return false;
    if (last && last.screen !== screen && doubles(down.press, last.press)) return false;
    this.#last = { press: click, screen };
    return true;
  }
}

function doubles(second: Press, first: Press): boolean {
  const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_CLICK.ms && distance < DOUBLE_CLICK.pixels;
}
