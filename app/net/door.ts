import type { Clock } from "../../render/frontend.ts";
import type { Link } from "../ui/friend/link.ts";
import { Allowance } from "./allowance.ts";
import { ReliableLink, turnAway } from "./reliable_link.ts";
import type { Connect } from "./wire.ts";

/** The wrong codes that one address may try. At this rate a random code lasts 35,000 years. */
const GUESS_RATE = { burst: 5, perSecond: 0.5 };
/** Past this many addresses with wrong codes, the rest share one allowance. */
const MAX_GUESSERS = 1000;

/** Decides who gets in: only those with the code, and only one guest at a time. */
export class Door {
  onGuest: ((link: Link) => void) | undefined;
  #guest: { readonly token: string; readonly link: ReliableLink } | undefined;
  readonly #guessers = new Map<string, Allowance>();

  constructor(readonly code: string, private readonly clock: Clock) {}

  /**
   * The HTTP status for a visitor. One who has guessed too often is refused even with the right
   * code, since otherwise they could go on guessing at full speed. The guest is known by a token,
   * and is exempt.
   */
  statusFor(visitor: string, code: string, token: string | null): 200 | 404 | 429 {
    const now = this.clock.now();
    const isKnown = this.#guessers.has(visitor) || this.#guessers.size < MAX_GUESSERS;
    const key = isKnown ? visitor : "";
    const guesses = this.#guessers.get(key) ?? new Allowance(GUESS_RATE, now);
    if (token !== this.#guest?.token && !guesses.allows(now)) return 429;
    if (code.toLowerCase() === this.code) return 200;
    guesses.take(now);
    this.#guessers.set(key, guesses);
    return 404;
  }

  /** Takes a wire from a visitor who has the code. */
  admit(connect: Connect, token: string, isBack: boolean): void {
    const guest = this.#guest?.link.isOver ? undefined : this.#guest;
    if (guest?.token === token) return guest.link.attach(connect);
    if (isBack) return turnAway(connect, "gone");
    if (guest || this.onGuest === undefined) return turnAway(connect, "busy");
    this.#guest = { token, link: new ReliableLink(this.clock, connect) };
    this.onGuest(this.#guest.link);
  }

  /** Lets nobody more in, and ends the guest's link. */
  async close(): Promise<void> {
    this.onGuest = undefined;
    await this.#guest?.link.close();
  }
}
