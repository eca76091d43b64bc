import { Door } from "../../app/net/door.ts";
import { ReliableLink } from "../../app/net/reliable_link.ts";
import type { Connect, WireEvents } from "../../app/net/wire.ts";
import type { Friends, Link } from "../../app/ui/friend/link.ts";
import { Random } from "../../engine/random.ts";
import type { Clock } from "../../render/frontend.ts";

/** A host's door and wires to it, which delay, stall and break on an injected clock. */
export class FakeNetwork {
  readonly door: Door;
  /** The milliseconds of one way, and the most that are added at random. */
  delay = 10;
  jitter = 0;
  /** While it is down, nothing is delivered and no new wire is made. */
  isDown = false;
  /** The characters sent, both ways together. */
  traffic = 0;
  /** Changes what the guest sends. */
  edit = (text: string) => text;
  #wires: { isCut: boolean; close(): void }[] = [];

  constructor(readonly clock: Clock, readonly random = new Random(1)) {
    this.door = new Door("the-code", clock);
  }

  /** Loses whatever is on its way. Unless `isNoticed`, neither end is told. */
  cut(isNoticed = true) {
    for (const wire of this.#wires.splice(0)) {
      wire.isCut = true;
      if (isNoticed) wire.close();
    }
  }

  dial(token = "token", isBack = false): Connect {
    return (guest) => {
      let host: WireEvents | undefined;
      const close = () => (guest.onClose(), host?.onClose());
      const wire = { isCut: this.isDown, close };
      this.#wires.push(wire);
      const [up, down] = [this.#way(wire), this.#way(wire)];
      up(() =>
        this.door.admit(
          (events) => {
            host = events;
            down(guest.onOpen);
            this.clock.after(0, events.onOpen);
            return {
              send: (text) => (this.traffic += text.length, down(() => guest.onText(text))),
              close: () => down(close),
            };
          },
          token,
          isBack,
        )
      );
      return {
        send: (text) => (this.traffic += text.length, up(() => host!.onText(this.edit(text)))),
        close: () => up(close),
      };
    };
  }

  join(token = "token") {
    return new ReliableLink(this.clock, this.dial(token), this.dial(token, true));
  }

  /** For screens. */
  get friends(): Friends {
    const { door } = this;
    let guests = 0;
    return {
      join: () => Promise.resolve(this.join(`guest ${++guests}`)),
      host: () =>
        Promise.resolve({
          ...{ links: ["http://192.0.2.1:4711/the-code"], qr: [], port: 4711, isPublic: true },
          set onGuest(onGuest: (link: Link) => void) {
            door.onGuest = onGuest;
          },
          close: () => door.close(),
        }),
    };
  }

  /** One direction of a wire, which keeps its order as TCP does. */
  #way(wire: { isCut: boolean }) {
    const queue: (() => void)[] = [];
    let last = 0;
    return (deliver: () => void) => {
      const now = this.clock.now();
      last = Math.max(last, now + this.delay + this.jitter * this.random.fraction());
      queue.push(deliver);
      this.clock.after(last - now, () => wire.isCut || queue.shift()!());
    };
  }
}
