// What a link to the page can hold, after its `#`. Browsers send that part to no server.
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import * as v from "valibot";
import { InputError, orUndefined } from "../../../engine/errors.ts";
import type { Replay } from "../../../engine/replay/replay.ts";
import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { hasFrames, MAX_START_LEVEL } from "../../../engine/rules/rules.ts";
import { fumenLink } from "../../formats/boards/fumen.ts";
import { checkData, wholeNumber } from "../../formats/check.ts";
import { formatReplay } from "../../formats/format_replay.ts";
import { inflate } from "../../formats/inflate.ts";
import { parseReplay } from "../../formats/parse_replay.ts";
import { naming } from "../../player/errors.ts";
import { MAX_REPLAY_BYTES } from "../../player/store.ts";
import type { GivenPosition, Shared, SharedPosition } from "../../ui/sharing.ts";

const VERSION = "1";
/** In characters. Mail and chat programs cut longer links. */
const MAX_LINK_LENGTH = 16_000;

const PLAYABLE = Object.values(RULE_SETS).filter(hasFrames).map(({ name }) => name);
const POSITION = v.object({
  board: v.string(),
  rules: v.optional(v.picklist(PLAYABLE)),
  level: v.optional(v.pipe(v.string(), v.transform(Number), wholeNumber(0, MAX_START_LEVEL))),
});

/** A replay as a link holds it: the text of its file, deflated. */
export async function replayFragment(replay: Replay): Promise<string> {
  const packed = new Blob([formatReplay(replay)]).stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const fragment = `v=${VERSION}&replay=${toBase64url(bytes)}`;
  if (fragment.length <= MAX_LINK_LENGTH) return fragment;
  throw new InputError("this game is too long for one; save it as a file");
}

/** A position as a link holds it: a fumen, with the level, and the rules if they are built in. */
export async function positionFragment(position: SharedPosition): Promise<string> {
  const { board, queue, hold, rules: { name }, level } = position;
  const fumen = (await fumenLink([{ board, pieces: queue, hold }])).replace(/^[^?]*\?/, "");
  const rules = PLAYABLE.includes(name) ? `&rules=${name}` : "";
  return `v=${VERSION}${rules}&level=${level}&board=${encodeURIComponent(fumen)}`;
}

/** What a link holds. An `InputError` says what is wrong with it. */
export function readFragment(fragment: string): Promise<Shared> {
  return naming("this link cannot be opened", parseFragment(fragment));
}

async function parseFragment(fragment: string): Promise<Shared> {
  if (fragment.length > MAX_LINK_LENGTH) {
    throw new InputError(`it is over the limit of ${MAX_LINK_LENGTH} characters`);
  }
  // A fumen's "+" is no space.
  const fields = Object.fromEntries(new URLSearchParams(fragment.replaceAll("+", "%2B")));
  if (fields.v !== VERSION) throw new InputError("it is from a newer Stackwell, or damaged");
  if ("replay" in fields) return { replay: parseReplay(await inflated(fields.replay)) };
  return { position: checkData(POSITION, fields) satisfies GivenPosition };
}

async function inflated(packed: string): Promise<string> {
  // A link at the end of a sentence may take its full stop along.
  const bytes = orUndefined(() => fromBase64url(packed.replace(/[.,;!?)]+$/, "")));
  const file = bytes ? await inflate(bytes, "deflate", MAX_REPLAY_BYTES) : "damaged";
  if (typeof file !== "string") return new TextDecoder().decode(file);
  throw new InputError(
    file === "damaged"
      ? "it is cut short or damaged"
      : `it is over the limit of ${MAX_REPLAY_BYTES / 2 ** 20} MB`,
  );
}
