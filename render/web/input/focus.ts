/** Keeps the focus where the scene has its cursor: in a field, on a box, or on the selected row. */
export class FocusKeeper {
  #home: Element | undefined;

  constructor(private readonly root: HTMLElement) {}

  /** Call this after each drawing. A list must not scroll under a pointer that has just used it. */
  follow(mayScroll: boolean): void {
    const { root } = this;
    const home = root.querySelector<HTMLElement>("dialog input") ?? root.querySelector("dialog") ??
      root.querySelector<HTMLElement>("[data-cursor]") ?? root;
    const active = document.activeElement;
    const isLost = active === document.body;
    if (home === this.#home && !isLost) return;
    const isNewScreen = !this.#home?.isConnected;
    this.#home = home;
    const row = home.closest(".row");
    if (mayScroll || isNewScreen) row?.scrollIntoView({ block: "nearest" });
    const isElsewhere = !isLost && !root.contains(active);
    if (!isElsewhere && !row?.contains(active)) home.focus({ preventScroll: true });
  }
}

/** Moves the focus to the next or the last action's button. It starts from the usual answer. */
export function stepFocus(root: HTMLElement, step: 1 | -1): void {
  const buttons = [...root.querySelectorAll<HTMLElement>("button.action:enabled")]
    .filter((button) => !button.closest("[inert], .row:not(.selected)"));
  const focused = buttons.indexOf(document.activeElement as HTMLElement);
  const from = focused < 0 ? buttons.findIndex((button) => button.matches(".primary")) : focused;
  buttons.at((from < 0 ? Math.min(step, 0) : from + step) % buttons.length)?.focus();
}
