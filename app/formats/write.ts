import { basename, dirname, join } from "node:path";
import { Failure, orUndefined, printable } from "../../engine/errors.ts";
import { infoOf, reasonOf, userPath } from "./read.ts";
import { writeAll } from "./write_all.ts";

/** Runs `action`. If that fails, throws a `Failure` that names the file and the reason. */
export function writingTo<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw new Failure(`cannot write ${printable(path)}: ${reasonOf(error)}`, { cause: error });
  }
}

/** Why a file that was free when a command began is not written. */
const HAS_APPEARED = "another file has appeared there, and is left as it is";

/**
 * Writes a file in one step: a crash, a kill or a full disk leaves the old one whole. The new one
 * has the old one's mode. Text that is too large to hold may come in parts.
 */
export function writeAtomically(
  path: string,
  data: Uint8Array | Iterable<string>,
  { replace }: { readonly replace: boolean } = { replace: true },
): void {
  const parts = typeof data === "string" || data instanceof Uint8Array ? [data] : data;
  // People link their settings to a folder of dotfiles; a rename would replace the link.
  const target = realPath(userPath(path));
  const draft = draftOf(target);
  const mode = infoOf(target)?.mode ?? undefined;
  writingTo(path, () => {
    try {
      {
        using file = Deno.openSync(draft, { write: true, createNew: true, mode });
        for (const part of parts) writeAll(file, part);
        file.syncSync();
      }
      // The umask may have taken bits away. Some file systems have no modes.
      if (mode !== undefined) orUndefined(() => Deno.chmodSync(draft, mode));
      if (replace) Deno.renameSync(draft, target);
      else putIfFree(draft, target);
    } finally {
      if (infoOf(draft)) Deno.removeSync(draft);
    }
  });
}

/** A new name for a temporary file beside `target`. */
export function draftOf(target: string): string {
  return `${target}.${crypto.randomUUID().slice(0, 8)}.tmp`;
}

/** Unlike a rename, a link fails if its name is taken. Some file systems have no links. */
function putIfFree(draft: string, target: string): void {
  try {
    Deno.linkSync(draft, target);
  } catch {
    if (infoOf(target) !== undefined) throw new Error(HAS_APPEARED);
    Deno.renameSync(draft, target);
  }
}

/** Opens a file to write into bit by bit, and creates it if need be. It changes nothing in it. */
export function openOutput(path: string, { mayExist }: { mayExist: boolean }): Deno.FsFile {
  // A pipe or a device has nothing to lose.
  const isStream = infoOf(path)?.isFile === false;
  const options = { read: !isStream, write: true, create: true, createNew: !mayExist && !isStream };
  return writingTo(path, () => {
    try {
      return Deno.openSync(userPath(path), options);
    } catch (error) {
      throw error instanceof Deno.errors.AlreadyExists ? new Error(HAS_APPEARED) : error;
    }
  });
}

/** Removes the temporary files that killed writers of a file have left. No other may be at work. */
export function removeDrafts(path: string): void {
  const target = realPath(userPath(path));
  const [folder, own] = [dirname(target), basename(target)];
  for (const { name } of orUndefined(() => [...Deno.readDirSync(folder)]) ?? []) {
    const isDraft = /^(.*)\.[0-9a-f]{8}\.tmp$/s.exec(name)?.[1] === own;
    if (isDraft) orUndefined(() => Deno.removeSync(join(folder, name)));
  }
}

/** An absolute path without links, as far as it exists. */
export function realPath(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
  }
}
