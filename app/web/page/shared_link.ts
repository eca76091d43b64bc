// What a link to the page can hold, after its `#`. Browsers send that part to no server.
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import * as v from "valibot";
import { InputError, orUndefined, printable } from "../../../engine/errors.ts";
import type { Replay } from "../../../engine/replay/replay.ts";
import { RULE_SETS } from "../../../engine/rules/builtin.ts";
import { hasFrames, MAX_START_LEVEL } from "../../../engine/rules/rules.ts";
import { fumenLink } from "../../formats/boards/fumen.ts";
import { checkData, wholeNumber } from "../../formats/check.ts";
import { formatReplay } from "../../formats/format_replay.ts";
import { inflate } from "../../formats/inflate.ts";
import { isRecording, MAX_RECORDING_BYTES } from "../../formats/ngf/frames.ts";
import { recordOfNgf } from "../../formats/ngf/record.ts";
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

/** The game in a file that was dropped or picked. An `InputError` says what is wrong with it. */
export async function readFile(file: File): Promise<Shared> {
  const name = printable(file.name);
  const start = await naming(`cannot open ${name}`, bytesOf(file.slice(0, 2)));
  return await (isRecording(file.name, start)
    ? naming(`cannot review ${name}`, recordingIn(file))
    : naming(`cannot replay ${name}`, replayIn(file)));
}

async function replayIn(file: File): Promise<Shared> {
  return { replay: parseReplay(legacyHookDecode(await bytesOf(file, MAX_REPLAY_BYTES))) };
}

async function recordingIn(file: File): Promise<Shared> {
  return { recording: await recordOfNgf(await bytesOf(file, MAX_RECORDING_BYTES)) };
}

async function bytesOf(file: Blob, limit = Infinity): Promise<Uint8Array> {
  if (file.size > limit) throw new InputError(overLimit(limit));
  const bytes = await file.arrayBuffer()
    .catch(() => Promise.reject(new InputError("it is a folder, or cannot be read")));
  return new Uint8Array(bytes);
}

function overLimit(bytes: number): string {
  return `it is over the limit of ${bytes / 2 ** 20} MB`;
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
    file === "damaged" ? "it is cut short or damaged" : overLimit(MAX_REPLAY_BYTES),
  );
}
