import { InputError } from "../../../engine/errors.ts";
import { formatBytes } from "../../formats/read.ts";
import { writeAll } from "../../formats/write_all.ts";

/** A kind and a length, as little-endian 32-bit numbers. */
const HEADER_BYTES = 8;
const MAX_REQUEST_BYTES = 256 * 2 ** 20;

/** One message. Its payload is good until the next is read. */
export interface ChannelMessage {
  readonly kind: number;
  readonly payload: Uint8Array;
}

type Source = Pick<Deno.FsFile, "readSync">;
type Sink = Pick<Deno.FsFile, "writeSync">;

/**
 * Messages over a pair of pipes. The two sides take turns, so a read never runs into the next
 * message, and a small message costs one system call.
 */
export class Channel {
  #input = new Uint8Array(4096);
  #inputHeader = new DataView(this.#input.buffer);
  readonly #output = new Uint8Array(8192);
  readonly #outputHeader = new DataView(this.#output.buffer);

  constructor(private readonly source: Source, private readonly sink: Sink) {}

  /** The next message, or undefined once the other side has gone. */
  read(): ChannelMessage | undefined {
    const filled = this.#fill(0, HEADER_BYTES);
    if (filled === undefined) return undefined;
    const kind = this.#inputHeader.getUint32(0, true);
    const end = HEADER_BYTES + this.#inputHeader.getUint32(4, true);
    if (end > MAX_REQUEST_BYTES) {
      throw new InputError(`a request is over the limit of ${formatBytes(MAX_REQUEST_BYTES)}`);
    }
    if (end > this.#input.length) {
      const start = this.#input;
      (this.#input = new Uint8Array(end)).set(start);
      this.#inputHeader = new DataView(this.#input.buffer);
    }
    if (this.#fill(filled, end) === undefined) return undefined;
    return { kind, payload: this.#input.subarray(HEADER_BYTES, end) };
  }

  write(kind: number, payload: Uint8Array): void {
    this.#outputHeader.setUint32(0, kind, true);
    this.#outputHeader.setUint32(4, payload.length, true);
    // Copying a long payload would cost more than a second call does.
    const joined = payload.subarray(0, this.#output.length - HEADER_BYTES);
    this.#output.set(joined, HEADER_BYTES);
    writeAll(this.sink, this.#output.subarray(0, HEADER_BYTES + joined.length));
    writeAll(this.sink, payload.subarray(joined.length));
  }

  #fill(filled: number, wanted: number): number | undefined {
    while (filled < wanted) {
      const count = this.source.readSync(this.#input.subarray(filled));
      if (count === null) return undefined;
      filled += count;
    }
    return filled;
  }
}
