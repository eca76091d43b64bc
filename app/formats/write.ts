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

/**
 * Replaces a file in one step: a crash, a kill or a full disk leaves the old one whole. Text that
 * is too large to hold may come in parts.
 */
export function writeAtomically(path: string, data: Uint8Array | Iterable<string>): void {
  const parts = typeof data === "string" || data instanceof Uint8Array ? [data] : data;
  // People link their settings to a folder of dotfiles; a rename would replace the link.
  const target = realPath(userPath(path));
  const draft = `${target}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  writingTo(path, () => {
    try {
      {
        using file = Deno.openSync(draft, { write: true, createNew: true });
        for (const part of parts) writeAll(file, part);
        file.syncSync();
      }
      Deno.renameSync(draft, target);
    } finally {
      if (infoOf(draft)) Deno.removeSync(draft);
    }
  });
}

/** The name of the file that a leftover temporary file was meant to replace, or else `name`. */
export function withoutDraftEnding(name: string): string {
  return name.replace(/\.[0-9a-f]{8}\.tmp$/, "");
}

/** Removes the temporary files that killed writers of a file have left. No other may be at work. */
export function removeDrafts(path: string): void {
  const target = realPath(userPath(path));
  const [folder, own] = [dirname(target), basename(target)];
  for (const { name } of orUndefined(() => [...Deno.readDirSync(folder)]) ?? []) {
    const isDraft = name !== own && withoutDraftEnding(name) === own;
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
