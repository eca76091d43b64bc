import * as v from "valibot";
import { orUndefined } from "../../engine/errors.ts";
import { infoOf, readText } from "../formats/read.ts";
import { checkpointOf, MAX_CHECKPOINT_BYTES } from "./files.ts";

const RUN = v.object({ command: v.string() });

/**
 * The words of the command that made the checkpoint of `out`, or else its finished weights.
 * The files' own readers report any damage.
 */
export async function storedCommand(out: string): Promise<string[] | undefined> {
  const path = [checkpointOf({ out }), out].find((path) => infoOf(path)?.isFile);
  if (path === undefined) return undefined;
  const text = await readText(path, MAX_CHECKPOINT_BYTES);
  const run: unknown = orUndefined(() =>
    path === out ? JSON.parse(text).trained : JSON.parse(text)
  );
  return v.is(RUN, run) ? run.command.split(" ") : undefined;
}
