import { digest } from "../../engine/digest.ts";
import type { Replay } from "../../engine/replay/replay.ts";

// Apart from its reader, whose schemas would delay `play`'s first frame.

/** A replay as its file holds it: JSON, with a line for each field and a checksum at the end. */
export function formatReplay(replay: Replay): string {
  const { version, result, aided, ...rest } = replay;
  const content = { version, result, aided, ...rest };
  const fields = Object.entries({ ...content, checksum: digest(content) })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return `{\n${fields.join(",\n")}\n}\n`;
}
