// An entry is what one member of a class hands in: a file, or a folder with all that is in it.
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError, orUndefined, printable } from "../../engine/errors.ts";
import { infoOf } from "../formats/read.ts";
import { codeFilesOf } from "./programs/files.ts";
import type { AgentSpec, FileSpec, ProgramSpec } from "./spec.ts";

/** The Python that runs a class's scripts. */
export const PYTHON: string = Deno.build.os === "windows" ? "python" : "python3";

const MAX_FILES = 100_000;
const MAX_GIGABYTES = 10;
/** What changes when work is merely run or looked at. */
const CACHE = /^(__pycache__|\.git|\.(mypy|pytest|ruff)_cache|\.DS_Store|Thumbs\.db)$/;

/** Compiles the files that it is given, without running them, and prints the first mistake. */
const PYTHON_SYNTAX_CHECK = `
import os, sys
for path in sys.argv[1:]:
    try:
        compile(open(path, "rb").read(), path, "exec")
    except (SyntaxError, ValueError) as error:
        place = "%s:%d" % (os.path.basename(path), getattr(error, "lineno", 0) or 1)
        print("%s: %s (%s)" % (type(error).__name__, getattr(error, "msg", error), place))
        break
`;

/** A file or a symbolic link in an entry. */
export interface EntryFile {
  readonly path: string;
  /** Of what the path leads to, if it leads anywhere. */
  readonly info: Deno.FileInfo | undefined;
}

/** All of an entry but its caches, in one order on every machine. */
export function contentsOf(entry: string): EntryFile[] {
  if (!infoOf(entry)?.isDirectory) return [{ path: entry, info: infoOf(entry) }];
  const files: EntryFile[] = [];
  let bytes = 0;
  for (const { path } of walk(entry, (name) => !CACHE.test(name))) {
    const info = infoOf(path);
    bytes += info?.size ?? 0;
    if (files.push({ path, info }) > MAX_FILES || bytes > MAX_GIGABYTES * 1e9) {
      throw new InputError(`it is over the limit of ${MAX_FILES} files or ${MAX_GIGABYTES} GB`);
    }
  }
  return files;
}

/** Symbolic links are listed, and not followed. */
function* walk(
  folder: string,
  isWanted: (name: string) => boolean,
): Generator<{ path: string; isSymlink: boolean }> {
  const found = [...Deno.readDirSync(folder)].sort((a, b) => a.name < b.name ? -1 : 1);
  for (const { name, isDirectory, isSymlink } of found.filter(({ name }) => isWanted(name))) {
    const path = join(folder, name);
    if (isDirectory) yield* walk(path, isWanted);
    else yield { path, isSymlink };
  }
}

/** Throws an `InputError` for a fault of an entry that loading its agent would not show. */
export async function checkEntry(spec: AgentSpec): Promise<void> {
  if (spec.entry === undefined) return;
  if (spec.kind === "module") await checkConfined(spec, spec.entry);
  if (spec.kind === "program") await checkPython(spec);
}

/** The sandbox limits what a module reads. But Deno follows imports and links without asking. */
async function checkConfined({ path }: FileSpec, entry: string): Promise<void> {
  const isFolder = infoOf(entry)?.isDirectory;
  const imports = await (await import("./modules/imports.ts")).filesImportedBy(path);
  if (imports === undefined) throw new InputError("its imports cannot be listed by deno info");
  const named = (file: string): string => printable(relative(dirname(path), file));
  // A file that is missing now may be there when the games begin, as the result file will.
  const foreign = imports.find((file) => !(infoOf(file) ? leadsInto : isInside)(entry, file));
  if (foreign !== undefined) {
    const advice = isFolder ? "" : "; hand in a folder that holds both";
    throw new InputError(`it imports ${named(foreign)}, which is outside its entry${advice}`);
  }
  for (const { path, isSymlink } of isFolder ? walk(entry, () => true) : []) {
    if (!isSymlink || leadsInto(entry, path)) continue;
    throw new InputError(`its link ${named(path)} leads out of its entry; remove it`);
  }
}

function leadsInto(entry: string, path: string): boolean {
  return orUndefined(() => isInside(Deno.realPathSync(entry), Deno.realPathSync(path))) ?? false;
}

function isInside(entry: string, path: string): boolean {
  const way = relative(entry, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

async function checkPython(spec: ProgramSpec): Promise<void> {
  const files = codeFilesOf(spec);
  // An executable that runs scripts may run them under another version of Python.
  if (!/\.py$/i.test(files[0] ?? "")) return;
  const args = ["-I", "-c", PYTHON_SYNTAX_CHECK, ...files];
  const { stdout } = await Promise.try(() => new Deno.Command(PYTHON, { args }).output())
    .catch(() => Promise.reject(new InputError(`it needs ${PYTHON}, which cannot be started`)));
  const mistake = new TextDecoder().decode(stdout).trim();
  if (mistake !== "") throw new InputError(printable(mistake));
}
