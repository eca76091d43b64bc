import { basename, dirname, join } from "node:path";
import { InputError, orUndefined, printable } from "../../engine/errors.ts";
import { infoOf, userPath } from "../formats/read.ts";
import { realPath } from "../formats/write.ts";

const UNLOCKED: Disposable = { [Symbol.dispose](): void {} };

/**
 * Keeps other runs from writing an output file until the result is disposed, or this process dies.
 * Throws an `InputError` if another run has it.
 *
 * The lock is on an empty file beside the output. On the output itself it would keep readers out
 * on Windows, and be lost whenever the output is replaced.
 */
export function lockOutput(flag: string, path: string): Disposable {
  const target = realPath(userPath(path));
  if (infoOf(target)?.isFile === false) return UNLOCKED;
  const name = join(dirname(target), `.${basename(target)}.lock`);
  while (true) {
    const file = orUndefined(() => Deno.openSync(name, { write: true, create: true }));
    if (file === undefined) return UNLOCKED;
    // Some network file systems have no locks.
    if (orUndefined(() => file.tryLockSync(true)) === false) {
      file.close();
      throw new InputError(`${flag} ${printable(path)}: another run is writing to it`);
    }
    const { ino, size } = file.statSync();
    // A run that has just ended may have removed the file that we opened.
    if (infoOf(name)?.ino !== ino) {
      file.close();
      continue;
    }
    return {
      [Symbol.dispose](): void {
        if (size === 0) orUndefined(() => Deno.removeSync(name));
        // A child process that is starting up shares the file, so closing it may not unlock it.
        orUndefined(() => file.unlockSync());
        file.close();
      },
    };
  }
}
