import { IDENTIFY, WIN32_INPUT_ON } from "./ansi.ts";
import { Decoder, type TerminalInput } from "./decoder.ts";
import type { Tty } from "./tty.ts";

/** How long a terminal may take to confirm that it has sent everything, even over a slow ssh link. */
const DRAIN_MS = 1000;

/** Reads and decodes all that is typed while the terminal is ours. */
export class Reader {
  readonly #decoder = new Decoder();
  #silence: ReturnType<typeof setTimeout> | undefined;
  #draining: { readonly done: Promise<void>; finish(): void } | undefined;
  #hungUp = false;
  /** How many times the terminal has yet to identify itself. */
  #unanswered = 0;

  constructor(private readonly tty: Tty, private readonly handle: (input: TerminalInput) => void) {}

  get reportsReleases(): boolean {
    return this.#decoder.reportsReleases;
  }

  /** Takes the terminal, and finds out how it reports keys. */
  enter(): void {
    this.tty.enter();
    this.#decoder.forgetHeldKeys();
    this.#unanswered = 1;
    this.tty.write(IDENTIFY);
  }

  /** Resolves when the terminal hangs up. */
  async run(): Promise<void> {
    for (let bytes; (bytes = await this.tty.read()) !== null;) {
      clearTimeout(this.#silence);
      this.#deliver(this.#decoder.feed(bytes));
      const wait = this.#decoder.flushAfterMs;
      if (wait) this.#silence = setTimeout(() => this.#deliver(this.#decoder.flush()), wait);
    }
    this.#hungUp = true;
    this.#draining?.finish();
  }

  /**
   * Restores the terminal, after discarding pending input. Otherwise the shell would read it as a
   * command, above all the release of the key that quit.
   */
  leave(): Promise<void> {
    if (this.#draining) return this.#draining.done;
    if (this.#hungUp || !this.tty.entered) return Promise.resolve(this.tty.leave());
    const { promise: done, resolve } = Promise.withResolvers<void>();
    const finish = (): void => {
      clearTimeout(timer);
      this.#draining = undefined;
      this.tty.leave();
      resolve();
    };
    const timer = setTimeout(finish, DRAIN_MS);
    this.#draining = { done, finish };
    this.tty.leaveInput();
    this.#unanswered++;
    this.tty.write(IDENTIFY);
    return done;
  }

  #deliver(inputs: readonly TerminalInput[]): void {
    for (const input of inputs) {
      if (!this.tty.entered) return;
      if (input.type === "identified") this.#identified();
      if (this.tty.entered && this.#draining === undefined) this.handle(input);
    }
  }

  /** Any answer to the kitty protocol's query has come by now. */
  #identified(): void {
    if (--this.#unanswered > 0) return;
    if (this.#draining) this.#draining.finish();
    else if (!this.reportsReleases) this.tty.write(WIN32_INPUT_ON);
  }
}
