import { InputError } from "../../engine/errors.ts";
import type { Clock } from "../../render/frontend.ts";
import { type Link, type Message, REJOIN_SECONDS } from "../ui/friend/link.ts";
import { Allowance } from "./allowance.ts";
import { parsePacket, PROTOCOL, type Refusal, type Signal } from "./protocol.ts";
import type { Connect, Wire } from "./wire.ts";

const BEAT_MS = 250;
/** A guest gives up a wire that has been silent this long, and tries another. */
const WIRE_TIMEOUT_MS = 4000;
const CLOSING_MS = 500;
/** Play takes 24 messages a second, or 84 at the highest frame rate that rules can have. */
const MESSAGE_RATE = { burst: 2000, perSecond: 200 };
/** The most messages that are kept for a side which confirms none, or before anyone listens. */
const MAX_KEPT = 4096;

const REFUSAL_TEXTS: Readonly<Record<Refusal, string>> = {
  busy: `the host is already playing someone; if that was you, try again in ${REJOIN_SECONDS} s`,
  gone: "the host has stopped waiting for you",
  broken: "the other computer could not read a message from this one",
};

/** A link that outlives its wires: it keeps each message until it is confirmed, and sends it anew. */
export class ReliableLink implements Link {
  roundTrip: number | undefined;
  /** Settles once the other side has answered, or with the reason why it has not. */
  readonly opened: Promise<string | undefined>;
  #settleOpened: (failure?: string) => void;
  #hasOpened = false;
  #isOver = false;
  #failure: string | undefined;
  #wire: Wire | undefined;
  /** Whether the wire's other end has said which messages it lacks. */
  #isInStep = false;
  /** What was sent and is not yet confirmed, and how many messages came before it. */
  readonly #outbox: string[] = [];
  #confirmed = 0;
  #got = 0;
  readonly #early: Message[] = [];
  #listener: { onMessage(message: Message): void; onFailure(why: string): void } | undefined;
  readonly #allowance: Allowance;
  #heardAt: number;
  #attachedAt = 0;
  #beatAt = -Infinity;
  /** The other side's clock minus this one's, as of its last beat. */
  #offset: number | undefined;
  #cancelTimer = (): void => {};
  #onWireClosed = (): void => {};

  /** @param redial How a guest gets a new wire. A host is given one when its guest comes back. */
  constructor(private readonly clock: Clock, first: Connect, private readonly redial?: Connect) {
    const { promise, resolve } = Promise.withResolvers<string | undefined>();
    [this.opened, this.#settleOpened] = [promise, resolve];
    this.#heardAt = clock.now();
    this.#allowance = new Allowance(MESSAGE_RATE, clock.now());
    this.attach(first);
    this.#watch();
  }

  get silence(): number {
    return this.clock.now() - this.#heardAt;
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  /** Goes on over a new wire. */
  attach(connect: Connect): void {
    this.#dropWire();
    this.#attachedAt = this.clock.now();
    const isCurrent = (): boolean => this.#wire === wire && !this.#isOver;
    const wire: Wire = this.#wire = connect({
      onOpen: () =>
        isCurrent() && this.#signal({ type: "open", protocol: PROTOCOL, got: this.#got }),
      onText: (text) => isCurrent() && this.#read(text),
      onClose: (cause) => {
        if (this.#wire !== wire) return;
        [this.#wire, this.#isInStep] = [undefined, false];
        this.#onWireClosed();
        if (!this.#hasOpened) this.#fail(cause ?? "the connection was closed");
      },
    });
  }

  send(message: Message): void {
    if (this.#isOver) return;
    const text = JSON.stringify(message);
    this.#outbox.push(text);
    if (this.#isInStep) this.#wire?.send(text);
  }

  listen(onMessage: (message: Message) => void, onFailure: (why: string) => void): void {
    this.#listener = { onMessage, onFailure };
    for (const message of this.#early.splice(0)) onMessage(message);
    if (this.#failure !== undefined) onFailure(this.#failure);
  }

  async close(): Promise<void> {
    if (this.#isOver) return;
    this.#stop();
    if (this.#wire === undefined) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    const cancel = this.clock.after(CLOSING_MS, this.#onWireClosed = resolve);
    this.#wire.close();
    await promise.finally(cancel);
  }

  #watch(): void {
    this.#cancelTimer = this.clock.after(BEAT_MS, () => this.#watch());
    const isWireSilent =
      Math.min(this.silence, this.clock.now() - this.#attachedAt) > WIRE_TIMEOUT_MS;
    if (this.silence > 1000 * REJOIN_SECONDS) return this.#fail("the connection was lost");
    if (this.#outbox.length > MAX_KEPT) return this.#refuse("it confirms no message");
    if (isWireSilent && !this.#hasOpened) return this.#fail("there was no answer");
    if (this.redial && (this.#wire === undefined || isWireSilent)) return this.attach(this.redial);
    this.#beat();
  }

  #beat(): void {
    const now = this.clock.now();
    if (!this.#isInStep || now - this.#beatAt < 0.8 * BEAT_MS) return;
    this.#beatAt = now;
    const echo = this.#offset === undefined ? undefined : Math.round(now + this.#offset);
    this.#signal({ type: "beat", got: this.#got, at: Math.round(now), echo });
  }

  #signal(signal: Signal): void {
    this.#wire?.send(JSON.stringify(signal));
  }

  #read(text: string): void {
    const now = this.#heardAt = this.clock.now();
    let message: Message | void;
    try {
      if (!this.#allowance.take(now)) throw new InputError("it sends too many messages");
      message = this.#take(parsePacket(text), now);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return this.#refuse(error.message);
    }
    if (message) this.#listener ? this.#listener.onMessage(message) : this.#early.push(message);
    // A browser slows the timers of a hidden page, but not its messages.
    if (!this.#isOver) this.#beat();
  }

  /** Acts on a signal, and gives a message back. */
  #take(packet: Message | Signal, now: number): Message | void {
    if (packet.type === "refuse") return this.#fail(REFUSAL_TEXTS[packet.why]);
    if (this.#isInStep === (packet.type === "open") || this.#early.length > MAX_KEPT) {
      throw new InputError("a message came out of turn");
    }
    if (packet.type === "open") return this.#open(packet);
    if (packet.type !== "beat") return this.#got++, packet;
    this.#confirm(packet.got);
    this.#offset = packet.at - now;
    if (packet.echo === undefined) return;
    const sample = Math.min(Math.max(now - packet.echo, 0), WIRE_TIMEOUT_MS);
    this.roundTrip = 0.8 * (this.roundTrip ?? sample) + 0.2 * sample;
  }

  #open({ protocol, got }: Extract<Signal, { type: "open" }>): void {
    if (protocol !== PROTOCOL) {
      const older = protocol < PROTOCOL ? "there" : "here";
      return this.#fail(
        `the other computer speaks protocol ${protocol}, and this one ${PROTOCOL}: ` +
          `update Stackwell ${older}, or join from a browser`,
      );
    }
    this.#confirm(got);
    [this.#isInStep, this.#hasOpened, this.#offset] = [true, true, undefined];
    for (const text of this.#outbox) this.#wire?.send(text);
    this.#settleOpened();
  }

  #confirm(got: number): void {
    const news = got - this.#confirmed;
    if (news < 0 || news > this.#outbox.length) throw new InputError("it miscounts the messages");
    this.#outbox.splice(0, news);
    this.#confirmed = got;
  }

  #refuse(cause: string): void {
    this.#signal({ type: "refuse", why: "broken" });
    this.#fail(`the other computer broke the protocol: ${cause}`);
  }

  #fail(failure: string): void {
    if (this.#isOver) return;
    this.#failure = failure;
    this.#stop();
    this.#dropWire();
    this.#listener?.onFailure(failure);
  }

  #stop(): void {
    this.#isOver = true;
    this.#cancelTimer();
    this.#settleOpened(this.#failure);
  }

  #dropWire(): void {
    const wire = this.#wire;
    [this.#wire, this.#isInStep] = [undefined, false];
    wire?.close();
  }
}

/** Tells whoever is on a new wire why they get no link. */
export function turnAway(connect: Connect, why: Refusal): void {
  const wire = connect({
    onOpen() {
      wire.send(JSON.stringify({ type: "refuse", why } satisfies Signal));
      wire.close();
    },
    onText() {},
    onClose() {},
  });
}
