import { WIDTH } from "../../../engine/board.ts";
import { InputError } from "../../../engine/errors.ts";
import { inflate } from "../inflate.ts";

/** The most that a recording may hold, packed or unpacked: about three hours of play. */
export const MAX_RECORDING_BYTES = 16 * 2 ** 20;

const HEIGHT = 20;
const SQUARE_BITS = 2;

/** Where a field starts in a frame, and its width, in bits. */
type Field = readonly [start: number, bits: number];

const VERSION: Field = [0, 3];
const GAME: Field = [8, 16];
const TIME: Field = [24, 28];

interface Layout {
  /** The length of a frame, and where its well starts, in bytes. */
  readonly bytes: number;
  readonly wellStart: number;
  readonly lines: Field;
  readonly level: Field;
  readonly score: Field;
}

const LAYOUTS: Readonly<Partial<Record<number, Layout>>> = {
  1: { bytes: 71, wellStart: 20, score: [52, 21], lines: [73, 9], level: [82, 6] },
  2: { bytes: 72, wellStart: 22, lines: [52, 12], level: [64, 8], score: [72, 24] },
  3: { bytes: 73, wellStart: 23, lines: [52, 12], level: [64, 8], score: [72, 24] },
};

/** What NESTrisChamps read off the screen at one moment. A figure that it could not read is null. */
export interface Frame {
  readonly ms: number;
  readonly lines: number | null;
  readonly level: number | null;
  readonly score: number | null;
  /** The stack and the falling piece, as in a `Board`: one bit mask for each row, floor first. */
  readonly well: readonly number[];
}

/** The frames of an `.ngf` file. A browser may have unpacked it while it downloaded it. */
export async function readFrames(file: Uint8Array): Promise<Frame[]> {
  if (file.length === 0) throw new InputError("the file is empty");
  const bytes = isGzip(file) ? await unpacked(file) : file;
  const version = numberAt(bytes, VERSION);
  const layout = LAYOUTS[version];
  const foreign = "it is no NESTrisChamps recording of version 1, 2 or 3";
  if (layout === undefined) throw new InputError(foreign);
  const frames: Frame[] = [];
  for (let start = 0; start < bytes.length; start += layout.bytes) {
    const frame = bytes.subarray(start, start + layout.bytes);
    const place = `frame ${frames.length + 1}`;
    const isWhole = frame.length === layout.bytes;
    const isSameVersion = numberAt(frame, VERSION) === version;
    const isSameGame = numberAt(frame, GAME) === numberAt(bytes, GAME);
    // Without a header, only the agreement of the first frames shows what a file is.
    if (frames.length < 2 && !(isWhole && isSameVersion && isSameGame)) {
      throw new InputError(foreign);
    }
    if (!isWhole) throw new InputError(`the file is cut short in ${place}`);
    if (!isSameVersion) throw new InputError(`it is damaged at ${place}`);
    if (!isSameGame) throw new InputError(`another game starts at ${place}; give one game a file`);
    frames.push(frameOf(frame, layout));
  }
  return frames;
}

/** Whether a file is meant as a recording, by its name or by its first two bytes. */
export function isRecording(name: string, start: Uint8Array): boolean {
  return isGzip(start) || /\.ngf$/i.test(name);
}

function isGzip([first, second]: Uint8Array): boolean {
  return first === 0x1f && second === 0x8b;
}

async function unpacked(file: Uint8Array): Promise<Uint8Array> {
  const bytes = await inflate(file, "gzip", MAX_RECORDING_BYTES);
  if (typeof bytes !== "string") return bytes;
  throw new InputError(
    bytes === "damaged"
      ? "the file is cut short or damaged: it does not unpack"
      : `it unpacks to over the limit of ${MAX_RECORDING_BYTES / 2 ** 20} MB`,
  );
}

function frameOf(frame: Uint8Array, { wellStart, lines, level, score }: Layout): Frame {
  const figure = (field: Field): number | null => {
    const value = numberAt(frame, field);
    return value === 2 ** field[1] - 1 ? null : value;
  };
  const squares = frame.subarray(wellStart);
  const well = Array<number>(HEIGHT).fill(0);
  for (let square = 0; square < WIDTH * HEIGHT; square++) {
    const colour = squares[square >> 2] >> 6 - SQUARE_BITS * (square & 3) & 3;
    if (colour !== 0) well[HEIGHT - 1 - Math.floor(square / WIDTH)] |= 1 << square % WIDTH;
  }
  const ms = numberAt(frame, TIME);
  return { ms, lines: figure(lines), level: figure(level), score: figure(score), well };
}

/** Fields are packed from the most significant bit. */
function numberAt(bytes: Uint8Array, [start, bits]: Field): number {
  let value = 0;
  for (let bit = start; bit < start + bits; bit++) {
    value = value << 1 | bytes[bit >> 3] >> 7 - (bit & 7) & 1;
  }
  return value;
}
