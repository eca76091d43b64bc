/** Keeps one entry in the browser's history for each screen that can be left, so that Back works. */
export class ScreenHistory {
  #wanted = 0;
  /** Set from our own request to go back until the browser has done so. */
  #isTravelling = false;

  constructor(private readonly history: History, private readonly goBack: () => void) {
    history.replaceState({ depth: this.#depth }, "");
  }

  /** Adds or leaves entries until there are this many above the main menu's. */
  follow(depth: number): void {
    this.#wanted = depth;
    if (this.#isTravelling) return;
    for (let next = this.#depth + 1; next <= depth; next++) {
      this.history.pushState({ depth: next }, "");
    }
    if (this.#depth <= depth) return;
    this.#isTravelling = true;
    this.history.go(depth - this.#depth);
  }

  /** Call this on `popstate`. A screen may stay, as a running game does, and gets its entry again. */
  arrive(): void {
    // An entry that is not ours was made by a link within the page, on top of the last of ours.
    if (this.history.state === null) this.history.replaceState({ depth: this.#wanted + 1 }, "");
    const isByPlayer = !this.#isTravelling;
    this.#isTravelling = false;
    if (isByPlayer && this.#depth < this.#wanted) this.goBack();
    else this.follow(this.#wanted);
  }

  get #depth(): number {
    return this.history.state?.depth ?? 0;
  }
}
