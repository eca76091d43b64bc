// The games in files that a player drops on the page, or picks.
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { InputError, printable } from "../../../engine/errors.ts";
import { isRecording, MAX_RECORDING_BYTES } from "../../formats/ngf/frames.ts";
import { recordOfNgf } from "../../formats/ngf/record.ts";
import { parseReplay } from "../../formats/parse_replay.ts";
import { naming } from "../../player/errors.ts";
import { MAX_REPLAY_BYTES } from "../../player/store.ts";
import type { Shared } from "../../ui/sharing.ts";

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
  if (file.size > limit) throw new InputError(`it is over the limit of ${limit / 2 ** 20} MB`);
  const bytes = await file.arrayBuffer()
    .catch(() => Promise.reject(new InputError("it is a folder, or cannot be read")));
  return new Uint8Array(bytes);
}
