import { InputError, printable } from "../../engine/errors.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { readText } from "../formats/read.ts";
import { parseReplay } from "../formats/parse_replay.ts";
import { MAX_REPLAY_BYTES } from "../player/store.ts";

/** Reads a replay file and verifies it. An `InputError` names the file and what is wrong. */
export async function readReplayFile(path: string): Promise<Replay> {
  const text = await readText(path, MAX_REPLAY_BYTES);
  try {
    return parseReplay(text);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`cannot replay ${printable(path)}: ${error.message}`);
  }
}
