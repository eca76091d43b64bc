import type { Environment } from "../../../agents/env/environment.ts";
import { InputError, orUndefined } from "../../../engine/errors.ts";
import type { Channel, Message } from "./channel.ts";
import { drawColors, drawText } from "./picture.ts";

/** The version of this protocol. The Python package refuses any other. */
const PROTOCOL = 1;

/**
 * The kinds of request. `step` carries a 64-bit float for each game, and `save` nothing. The rest
 * carry JSON: a seed, a game and a mask for `reset`, a saved state for `restore`, a game's place for `text`
 * and `colors`.
 */
export const RequestKind = {
  reset: 0,
  step: 1,
  save: 2,
  restore: 3,
  text: 4,
  colors: 5,
} as const;

/** The kinds of reply. A refusal is a line of text, and changes nothing. */
export const ReplyKind = { answer: 0, refusal: 1 } as const;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Describes the environment, and then answers requests until the other side goes. */
export function serve(environment: Environment, channel: Channel): void {
  const { arrays, actions } = environment;
  const answer = ({ kind, payload }: Message): Uint8Array => {
    switch (kind) {
      case RequestKind.reset:
        environment.reset(parse(payload));
        return arrays.bytes;
      case RequestKind.step:
        environment.step(new Float64Array(payload.buffer, payload.byteOffset, payload.length >> 3));
        return arrays.bytes;
      case RequestKind.save:
        return json(environment.save());
      case RequestKind.restore:
        environment.restore(parse(payload));
        return arrays.bytes;
      case RequestKind.text:
        return json(drawText(environment.view(parse(payload))));
      case RequestKind.colors:
        return json(drawColors(environment.view(parse(payload))));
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

function json(value: unknown): Uint8Array {
  return encoder.encode(JSON.stringify(value));
}

function parse<T>(payload: Uint8Array): T {
  const value = orUndefined(() => JSON.parse(decoder.decode(payload)));
  if (value !== undefined && value !== null) return value;
  throw new InputError("the data is damaged: it holds no JSON value");
}
