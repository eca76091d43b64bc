import { digest } from "../../engine/digest.ts";
import { InputError } from "../../engine/errors.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { checkReplay } from "./replay_schema.ts";
import { isRecord } from "./tidy.ts";

/** Reads what `formatReplay` wrote, however it has been laid out since. */
export function parseReplay(text: string): Replay {
  const { checksum, ...content } = parseObject(text.trim());
  const replay = checkReplay(content);
  if (checksum === digest(replay)) return replay;
  const fault = checksum === undefined ? "is missing" : "does not match";
  throw new InputError(`it has been edited: its checksum ${fault}`);
}

function parseObject(text: string): Record<string, unknown> {
  if (text === "") throw new InputError("the file is empty");
  if (!text.startsWith("{")) throw new InputError("it is no JSON object, so it is no replay");
  try {
    const data: unknown = JSON.parse(text);
    if (isRecord(data)) return data;
  } catch {
    // The parser's message would quote the file, so ours below replaces it.
  }
  const isWhole = text.split("{").length <= text.split("}").length && text.endsWith("}");
  throw new InputError(isWhole ? "it is damaged: its JSON is not valid" : "the file is cut short");
}
