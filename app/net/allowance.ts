/** A limit on how often something may happen: so many at once, and then so many a second. */
export class Allowance {
  #left: number;

  constructor(
    private readonly limit: { readonly burst: number; readonly perSecond: number },
    private at: number,
  ) {
    this.#left = limit.burst;
  }

  /** Whether it may happen once more at this time, in milliseconds. */
  allows(now: number): boolean {
    const { burst, perSecond } = this.limit;
    this.#left = Math.min(this.#left + (now - this.at) * perSecond / 1000, burst);
    this.at = now;
    return this.#left >= 1;
  }

  /** Counts it, if it is allowed. */
  take(now: number): boolean {
    if (!this.allows(now)) return false;
    this.#left--;
    return true;
  }
}
