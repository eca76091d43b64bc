import { join } from "node:path";
import { formatReplay } from "../formats/format_replay.ts";
import { formatBytes, infoOf } from "../formats/read.ts";
import { orUndefined } from "../../engine/errors.ts";
import { MAX_REPLAY_FRAMES } from "../../engine/replay/recording.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { writeAtomically } from "../formats/write.ts";
import type { ShelvedReplay } from "../player/scores/storage.ts";
import { MAX_REPLAY_BYTES } from "../player/store.ts";

/** The files that we wrote, named by date and time. Any other file is the user's. */
const OWN_NAME = /^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)(\d{3})-[0-9a-f]{8}\.json$/;

/** Writes a replay into the folder, and gives its name. Names sort by date. */
export function addReplay(folder: string, replay: Replay, date: Date): string {
  const text = formatReplay(replay);
  if (replay.result.frames > MAX_REPLAY_FRAMES || text.length > MAX_REPLAY_BYTES) {
    throw new Error(`it is over the limit of a day's play or ${formatBytes(MAX_REPLAY_BYTES)}`);
  }
  const time = date.toISOString().replace("T", "_").replace(/[^\d_]/g, "").replace("_", "-");
  const name = `${time}-${crypto.randomUUID().slice(0, 8)}.json`;
  Deno.mkdirSync(folder, { recursive: true });
  writeAtomically(join(folder, name), text);
  return name;
}

/** The path of a replay that the store names, or null if it is no longer there. */
export function replayPath(folder: string, name: string): string | null {
  const path = join(folder, name);
  return OWN_NAME.test(name) && infoOf(path) !== undefined ? path : null;
}

/** The replays that we wrote, oldest first. */
export function replaysIn(folder: string): ShelvedReplay[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => name).sort().flatMap((name) => {
    const date = new Date(name.replace(OWN_NAME, "$1-$2-$3T$4:$5:$6.$7Z"));
    if (!OWN_NAME.test(name) || Number.isNaN(date.getTime())) return [];
    return { name, date, bytes: infoOf(join(folder, name))?.size ?? 0 };
  });
}

/** Removes a file that we wrote, if it can. */
export function removeReplay(folder: string, name: string): void {
  if (OWN_NAME.test(name)) orUndefined(() => Deno.removeSync(join(folder, name)));
}
