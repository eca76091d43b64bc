import { orUndefined } from "../../../engine/errors.ts";

/** The most characters in one line of a child's output. */
export const LONGEST_LINE = 1_000_000;

/** Cuts a stream of UTF-8 bytes into lines, holding no more than one line's worth. */
export class LineSplitter {
  readonly #decoder = new TextDecoder();
  #rest = "";

  /** The lines that these bytes complete. Text that outgrows `LONGEST_LINE` comes out as it is. */
  push(bytes: Uint8Array): string[] {
    const lines = this.#decoder.decode(bytes, { stream: true }).split("\n");
    lines[0] = this.#rest + lines[0];
    this.#rest = lines[lines.length - 1].length > LONGEST_LINE ? "" : lines.pop()!;
    return lines;
  }

  /** The last line, if the stream ended without a line break. */
  finish(): string[] {
    const rest = this.#rest + this.#decoder.decode();
    return rest === "" ? [] : [rest];
  }
}

/** The JSON object in a line, if that is what it holds. */
export function parseObject(line: string): object | undefined {
  const value: unknown = orUndefined(() => JSON.parse(line));
  return typeof value === "object" && value !== null ? value : undefined;
}
