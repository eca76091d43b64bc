import { join } from "node:path";
import { digest } from "../../engine/digest.ts";
import { formatBytes, infoOf } from "../formats/read.ts";
import { orUndefined } from "../../engine/errors.ts";
import { MAX_REPLAY_FRAMES } from "../../engine/replay/recording.ts";
import type { Replay } from "../../engine/replay/replay.ts";
import { withoutDraftEnding, writeAtomically } from "../formats/write.ts";
import { MAX_REPLAY_BYTES, type Score } from "../player/store.ts";

/** The files that we wrote. Any other file is the user's. */
const OWN_NAME = /^\d{8}-\d{9}-[0-9a-f]{8}\.json$/;

/** A replay as its file holds it: JSON, with a line for each field and a checksum at the end. */
export function formatReplay(replay: Replay): string {
  const { version, result, aided, ...rest } = replay;
  const content = { version, result, aided, ...rest };
  const fields = Object.entries({ ...content, checksum: digest(content) })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return `{\n${fields.join(",\n")}\n}\n`;
}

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

/** The replays that we wrote, and any that a crash left half written, newest first. */
export function replaysIn(folder: string): { name: string; bytes: number }[] {
  return Array.from(Deno.readDirSync(folder), ({ name }) => name).filter(isOwn).sort().reverse()
    .map((name) => ({ name, bytes: infoOf(join(folder, name))?.size ?? 0 }));
}

/** Removes a file that we wrote, if it can. */
export function removeReplay(folder: string, name: string): void {
  if (isOwn(name)) orUndefined(() => Deno.removeSync(join(folder, name)));
}

function isOwn(name: string): boolean {
  return OWN_NAME.test(withoutDraftEnding(name));
}

/** What the rows of version 1 lack, as far as the game's replay still tells it. */
export function startAndLength(
  path: string | null,
): Pick<Score, "startLevel" | "frames" | "seconds"> {
  const told = orUndefined(() => {
    const { setup: { level, rules }, result: { frames } }: Replay = JSON.parse(
      Deno.readTextFileSync(path!),
    );
    return { startLevel: level, frames, seconds: frames / rules.framesPerSecond };
  });
  const isSound = told && Object.values(told).every(Number.isFinite);
  return isSound ? told : { startLevel: null, frames: null, seconds: null };
}
