import { Buffer } from "node:buffer";
import { resolve } from "node:path";
import { InputError, orUndefined, printable } from "../../engine/errors.ts";

const CHUNK_BYTES = 64 * 1024;

/** The absolute form of a path that the user typed. Tasks run in the project's folder, not theirs. */
export function userPath(path: string): string {
  return resolve(Deno.env.get("INIT_CWD") ?? Deno.cwd(), path);
}

/** What is at a path, if anything that we may see. */
export function infoOf(path: string): Deno.FileInfo | undefined {
  return orUndefined(() => Deno.statSync(userPath(path)));
}

/** Why a file could not be opened, read or written, in plain words. */
export function reasonOf(error: unknown): string {
  if (error instanceof Deno.errors.NotFound) return "no such file or folder";
  if (error instanceof Deno.errors.IsADirectory) return "it is a folder";
  if (error instanceof Deno.errors.NotCapable && error.message.includes("--allow-all")) {
    return "Deno keeps programs out of system folders and network shares; " +
      "give a share a drive letter, or use another folder";
  }
  const [cause] = (error instanceof Error ? error.message : String(error)).split(/ \(os error|\n/);
  return cause.charAt(0).toLowerCase() + cause.slice(1);
}

/** A size as limits state it, such as `256 kB` or `16 MB`, in units of 1,024. */
export function formatBytes(bytes: number): string {
  return bytes >= 2 ** 20 ? `${bytes / 2 ** 20} MB` : `${Math.round(bytes / 2 ** 10)} kB`;
}

/** The text of a file that the user named, with `\n` line ends. It is UTF-8 unless a BOM says not. */
export async function readText(path: string, maxBytes: number): Promise<string> {
  return await textOf(await readBytes(path, maxBytes));
}

/** As `readText`, for bytes already read. Its library loads late, to spare `play`'s first frame. */
export async function textOf(bytes: Uint8Array): Promise<string> {
  const { legacyHookDecode } = await import("@exodus/bytes/encoding-lite.js");
  return legacyHookDecode(bytes).replace(/\r\n?/g, "\n");
}

let filesRead: string[] | undefined;

/**
 * The result of `action`, and the files that were read whole meanwhile, such as rule files and those
 * that they extend. Only one such action may run at a time.
 */
export async function withFilesRead<T>(action: () => Promise<T>): Promise<[T, string[]]> {
  const paths = filesRead = [];
  try {
    return [await action(), paths];
  } finally {
    filesRead = undefined;
  }
}

/** The bytes of a file that the user named. */
export async function readBytes(path: string, maxBytes: number): Promise<Uint8Array> {
  filesRead?.push(path);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of readChunks(path)) {
    if ((size += chunk.length) > maxBytes) {
      const limit = formatBytes(maxBytes);
      throw new InputError(`${printable(path)}: the file is over the limit of ${limit}`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** One line of a file, numbered from 1. Past the limit, `text` is null. */
export interface NumberedLine {
  readonly number: number;
  readonly text: string | null;
}

/** The lines of a file, or without a path of standard input, each as soon as it is whole. */
export async function* readLines(
  path: string | undefined,
  maxLength: number,
): AsyncGenerator<NumberedLine> {
  const { getBOMEncoding } = await import("@exodus/bytes/encoding-lite.js");
  let number = 0;
  let pending: string | null = "";
  let afterReturn = false;
  let decoder: TextDecoder | undefined;
  for await (const chunk of readChunks(path)) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    const part = decoder.decode(chunk, { stream: true });
    if (part === "") continue;
    const pieces = (afterReturn ? part.replace(/^\n/, "") : part).split(/\r\n?|\n/);
    afterReturn = part.endsWith("\r");
    for (const [index, piece] of pieces.entries()) {
      if (index > 0) {
        if (pending !== null) yield { number: ++number, text: pending };
        pending = "";
      }
      if (pending === null) continue;
      pending += piece;
      if (pending.length > maxLength) yield { number: ++number, text: pending = null };
    }
  }
  if (pending !== null) pending += decoder?.decode() ?? "";
  if (pending) yield { number: ++number, text: pending };
}

async function* readChunks(path: string | undefined): AsyncGenerator<Uint8Array> {
  try {
    using file = path === undefined ? undefined : await Deno.open(userPath(path));
    while (true) {
      const chunk = new Uint8Array(CHUNK_BYTES);
      const count = await (file ?? Deno.stdin).read(chunk);
      if (count === null) return;
      yield chunk.subarray(0, count);
    }
  } catch (error) {
    throw new InputError(`cannot read ${printable(path ?? "standard input")}: ${reasonOf(error)}`);
  }
}
