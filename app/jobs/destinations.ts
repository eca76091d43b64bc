import { sep } from "node:path";
import { InputError, orUndefined, printable } from "../../engine/errors.ts";
import { infoOf, reasonOf, userPath } from "../formats/read.ts";
import { draftOf, realPath } from "../formats/write.ts";

const NO_STREAM = "it takes an ordinary file; only the summary goes to standard output";

/** A file that a command is going to write. */
export interface Destination {
  readonly flag: string;
  readonly path: string | undefined;
  /** The advice to give if the file exists. Without it, an existing file is allowed. */
  readonly ifExists?: string;
}

/**
 * Checks output files before a long run. Throws an `InputError` if one cannot or must not be
 * written.
 * @param inputs Files and folders that the run uses, which are never replaced.
 */
export function checkDestinations(
  destinations: readonly Destination[],
  inputs: readonly string[],
): void {
  const ownInputs = inputs.map((path) => realPath(userPath(path)));
  const taken = new Map(ownInputs.map((path) => [identityOf(path), "an input"]));
  for (const { flag, path, ifExists } of destinations) {
    if (path === undefined) continue;
    const refuse = (why: string): never => {
      throw new InputError(`${flag} ${printable(path)}: ${why}`);
    };
    if (path === "-") refuse(NO_STREAM);
    const target = realPath(userPath(path));
    const [found, identity] = [infoOf(target), identityOf(target)];
    if (found?.isDirectory || /[/\\]$/.test(path)) refuse("it is a folder; name a file");
    if (taken.has(identity)) refuse(`it is the same file as ${taken.get(identity)}`);
    if (found && ownInputs.some((input) => target.startsWith(input + sep))) {
      refuse("it is part of an input");
    }
    taken.set(identity, flag);
    if (found?.isFile && ifExists !== undefined) refuse(`the file exists; ${ifExists}`);
    try {
      if (found === undefined) tryCreating(target);
      else if (found.isFile) Deno.openSync(target, { write: true }).close();
    } catch (error) {
      if (error instanceof Deno.errors.NotCapable) refuse(NO_STREAM);
      refuse(`cannot be written: ${reasonOf(error)}`);
    }
  }
}

/** The same for all names of one file, such as hard links. */
function identityOf(path: string): string {
  const { dev, ino } = infoOf(path) ?? {};
  // Some file systems have no such numbers, and others have some too large to tell apart here.
  return ino && Number.isSafeInteger(ino) ? `${dev}:${ino}` : path;
}

/** It tries a temporary name. An empty file under the real one could be read, or outlive a kill. */
function tryCreating(path: string): void {
  if (orUndefined(() => Deno.lstatSync(path))) throw new Error("it is a link that leads nowhere");
  const draft = draftOf(path);
  Deno.openSync(draft, { write: true, createNew: true }).close();
  Deno.removeSync(draft);
}
