import type { Clock } from "./frontend.ts";

/** The real time, in a terminal and a page alike. */
export const systemClock: Clock = {
  now: () => performance.now(),
  after(delay, callback) {
    // Timers count whole milliseconds; one that fired early would only have to be set again.
    const timer = setTimeout(callback, Math.ceil(delay));
    return () => clearTimeout(timer);
  },
};

/** Today's UTC date, as the days since 1970. */
export function systemDay(): number {
  return Math.floor(Date.now() / 86_400_000);
}
