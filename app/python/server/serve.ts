import type { Environment } from "../../../agents/env/environment.ts";
import { InputError, orUndefined } from "../../../engine/errors.ts";
import { drawPicture } from "../../../render/picture/draw.ts";
import type { Raster } from "../../../render/picture/raster.ts";
import { writeAll } from "../../formats/write_all.ts";
import type { Channel, ChannelMessage } from "./channel.ts";
import { drawText } from "./text.ts";

/** The version of this protocol. The Python package refuses any other. */
const PROTOCOL = 2;

/**
 * The kinds of request. `step` carries a 64-bit float for each game, and `save` nothing. The rest
 * carry JSON: a seed, a game and a mask for `reset`, a saved state for `restore`, and a game's place
 * for `text` and `picture`.
 */
export const RequestKind = {
  reset: 0,
  step: 1,
  save: 2,
  restore: 3,
  text: 4,
  picture: 5,
} as const;

/** The kinds of reply. A refusal is a line of text, and changes nothing. */
export const ReplyKind = { answer: 0, refusal: 1 } as const;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
const NOTHING = new Uint8Array();

/**
 * Describes the environment, and then answers requests until the other side goes.
 * @param shared A file that the other side maps into its memory. The arrays are then written there
 * and not sent, which costs a fifth as much.
 */
export function serve(
  environment: Environment,
  channel: Channel,
  shared?: Pick<Deno.FsFile, "seekSync" | "writeSync">,
): void {
  const { arrays, actions } = environment;
  const shown = (): Uint8Array => {
    if (shared === undefined) return arrays.bytes;
    shared.seekSync(0, Deno.SeekMode.Start);
    writeAll(shared, arrays.bytes);
    return NOTHING;
  };
  const answer = ({ kind, payload }: ChannelMessage): Uint8Array => {
    switch (kind) {
      case RequestKind.reset:
        environment.reset(parse(payload));
        return shown();
      case RequestKind.step:
        environment.step(new Float64Array(payload.buffer, payload.byteOffset, payload.length >> 3));
        return shown();
      case RequestKind.save:
        return json(environment.save());
      case RequestKind.restore:
        environment.restore(parse(payload));
        return shown();
      case RequestKind.text:
        return json(drawText(environment.view(parse(payload))));
      case RequestKind.picture:
        return encodeRaster(drawPicture(environment.view(parse(payload)).sides));
      default:
        throw new InputError(`${kind} is not a kind of request`);
    }
  };

  channel.write(ReplyKind.answer, json({ protocol: PROTOCOL, actions, ...arrays.layout }));
  for (let request = channel.read(); request !== undefined; request = channel.read()) {
    try {
      channel.write(ReplyKind.answer, answer(request));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      channel.write(ReplyKind.refusal, encoder.encode(error.message));
    }
  }
}

/** A line of JSON with the size and the colours, and then a byte for each pixel. */
function encodeRaster({ width, height, colors, pixels }: Raster): Uint8Array {
  const head = encoder.encode(JSON.stringify({ width, height, colors }) + "\n");
  const bytes = new Uint8Array(head.length + pixels.length);
  bytes.set(head);
  bytes.set(pixels, head.length);
  return bytes;
}

function json(value: unknown): Uint8Array {
  return encoder.encode(JSON.stringify(value));
}

function parse<T>(payload: Uint8Array): T {
  const value = orUndefined(() => JSON.parse(decoder.decode(payload)));
  if (value !== undefined && value !== null) return value;
  throw new InputError("the data is damaged: it holds no JSON value");
}
