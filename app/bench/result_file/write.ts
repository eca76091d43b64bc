import { InputError, printable } from "../../../engine/errors.ts";
import { printError } from "../../cli/output.ts";
import { openOutput, removeDrafts, writeAtomically, writingTo } from "../../formats/write.ts";
import { writeAll } from "../../formats/write_all.ts";
import { lockOutput } from "../../jobs/lock.ts";
import type { ResultEntry, Results } from "../results.ts";
import { Resumption } from "../resumption.ts";
import { entryLine, type Header, headerLine } from "./format.ts";

const NEWLINE = 0x0a;
const SPACE = 0x20;
const CHARACTERS_A_PART = 256 * 1024;

/** A result file that is open for one run to append to. */
export class ResultWriter implements Disposable {
  readonly #lock: Disposable;
  #file: Deno.FsFile;

  /** Locks the file, opens or creates it, and changes nothing in it yet. */
  constructor(private readonly path: string, mayExist = true) {
    using stack = new DisposableStack();
    stack.use(lockOutput("--out", path));
    this.#file = openOutput(path, { mayExist });
    this.#lock = stack.move();
  }

  /** Empties the file, and starts this run in it. */
  begin(header: Header): void {
    writingTo(this.path, () => {
      if (this.#file.statSync().size > 0) this.#file.truncateSync(0);
      writeAll(this.#file, headerLine(header));
    });
  }

  /** Gets ready to append, and adds to `results` what the run keeps of the file: see `Resumption`. */
  async resume(header: Header, results: Results, tell = printError): Promise<void> {
    const stored = await readStored(this.path, header, results);
    if (stored === undefined) return this.begin(header);
    for (const name of stored.resumption.replaced) {
      tell(printable(`stackwell: ${name} has changed, and plays its games again`));
    }
    if (stored.resumption.isOutdated || stored.isMigrated) return this.#rewrite(header, results);
    if ([this.#byteAt(0), this.#byteAt(1)].some((byte) => byte === 0 || byte >= 0xfe)) {
      refuse(this.path, "it has been saved as UTF-16; save it as UTF-8");
    }
    writingTo(this.path, () => this.#mendEnd(stored.torn));
  }

  append(entries: readonly ResultEntry[]): void {
    writingTo(this.path, () => writeAll(this.#file, entries.map(entryLine).join("")));
  }

  [Symbol.dispose](): void {
    this.#file[Symbol.dispose]();
    this.#lock[Symbol.dispose]();
  }

  #rewrite(header: Header, results: Results): void {
    // Windows does not replace a file that is open.
    this.#file.close();
    removeDrafts(this.path);
    writeAtomically(this.path, partsOf(header, results));
    this.#file = openOutput(this.path, { mayExist: true });
    this.#file.seekSync(0, Deno.SeekMode.End);
  }

  /** Drops a line that was cut short, or else ends the last one. */
  #mendEnd(torn: boolean): void {
    let end = this.#file.statSync().size;
    if (torn) {
      while (end > 0 && this.#byteAt(end - 1) <= SPACE && this.#byteAt(end - 1) > 0) end--;
      while (end > 0 && ![NEWLINE, 0x0d].includes(this.#byteAt(end - 1))) end--;
      this.#file.truncateSync(end);
    }
    if (this.#byteAt(end - 1) !== NEWLINE) writeAll(this.#file, "\n");
  }

  /** Leaves the file's position just after that byte. */
  #byteAt(offset: number): number {
    const byte = new Uint8Array(1);
    this.#file.seekSync(offset, Deno.SeekMode.Start);
    this.#file.readSync(byte);
    return byte[0];
  }
}

async function readStored(
  path: string,
  wanted: Header,
  results: Results,
): Promise<{ resumption: Resumption; torn: boolean; isMigrated: boolean } | undefined> {
  await using reader = new (await import("./read.ts")).ResultReader(path);
  const found = await reader.header();
  if (found === undefined) return undefined;
  const resumption = new Resumption(
    found,
    wanted,
    (why) => refuse(path, `it holds a run with ${why}`),
  );
  await reader.entries(found, results, (entry) => resumption.admit(entry));
  return { resumption, torn: reader.torn, isMigrated: reader.isMigrated };
}

function* partsOf(header: Header, { tables }: Results): Generator<string> {
  let part = headerLine(header);
  for (const table of tables) {
    for (const result of table) {
      part += entryLine(result);
      if (part.length < CHARACTERS_A_PART) continue;
      yield part;
      part = "";
    }
  }
  yield part;
}

function refuse(path: string, problem: string): never {
  throw new InputError(printable(`cannot resume ${path}: ${problem}`));
}
