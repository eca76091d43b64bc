import { basename, dirname, extname, isAbsolute, join, sep } from "node:path";
import { InputError, printable } from "../../../engine/errors.ts";
import { shellWord } from "../../cli/words.ts";
import { infoOf, reasonOf, userPath } from "../../formats/read.ts";
import { PYTHON } from "../../plugins/entry.ts";
import { type Entrant, tidyName } from "./labels.ts";

/** What editors, archivers and interpreters leave behind, and what configures a module. */
const CLUTTER = /^[._]|~$|^(node_modules|venv|(deno|package(-lock)?|tsconfig)\.json)$/i;
const MODULE = /\.(m?ts|[cm]?js)$/i;
const WEIGHTS = /\.(json|ya?ml)$/i;
const SCRIPT = /\.py$/i;
/** On a memory stick or a shared drive every file is executable, so the name must fit too. */
const EXECUTABLE = /^[^.]+$|\.(sh|rb|pl|exe|bat|cmd)$/i;
/** Work that cannot run as it is, and what it needs. Its author must not vanish from the ranking. */
const UNREADY = [
  [/\.(zip|7z|rar|tgz|tar(\.\w+)?)$/i, "it is an archive; unpack it"],
  [/\.(m?ts|[cm]?js|py|json|ya?ml)\.txt$/i, "its name ends in .txt; remove that ending"],
  [/\.ipynb$/i, "it is a notebook; export it as a Python script"],
  [/\.(sh|rb|pl)$/i, "it is not marked as executable"],
  [/\.(c|cc|cpp|cs|go|hs|jar|java|jl|kt|m|r|rs)$/i, "it needs an executable file that runs it"],
] as const;
const DOCUMENT = /^(readme|licen[cs]e|makefile)\b/i;
/** Of a folder's several files, the first with one of these names is its agent. */
const MAIN_NAMES = ["agent", "main", "mod", "index"];
/** Unpacking an archive often leaves a folder within a folder. */
const MOST_NESTED = 3;

/** The agents of `--agents`: each file or folder in it, by name. Having none is an `InputError`. */
export function entrantsIn(folder: string): Entrant[] {
  const refuse = (why: string): never => {
    throw new InputError(`--agents ${printable(folder)}: ${why}`);
  };
  if (infoOf(folder)?.isFile) refuse("it is a file; name a folder, or use --agent");
  let paths: string[] = [];
  try {
    paths = entriesOf(folder);
  } catch (error) {
    refuse(reasonOf(error));
  }
  const found = paths.flatMap((path) => entrantAt(path, folder) ?? []);
  if (found.every(({ error }) => error !== undefined)) {
    refuse("it holds no agent: no module, weights file, Python script or executable file");
  }
  return [...Map.groupBy(found, ({ label }) => tidyName(label!)).values()].map(oneOf);
}

/** What `--agents` makes of a file or a folder in a class's folder, if it makes anything of it. */
export function entrantAt(path: string, folder: string = dirname(path)): Entrant | undefined {
  const entry = userPath(path);
  if (isFolder(path)) return { label: basename(entry), folder, entry, ...agentIn(path) };
  if (isAgent(path)) return { label: stemOf(path), folder, entry, source: sourceOf(path) };
  const [ending, error] = UNREADY.find(([ending]) => ending.test(path)) ?? [];
  return ending && { label: basename(path).replace(ending, ""), folder, source: path, error };
}

/** The entrant for all that was handed in under one name. */
function oneOf(namesakes: readonly Entrant[]): Entrant {
  // Once an archive is unpacked or code is built, the original may stay beside it.
  const entries = namesakes.filter(({ entry }) => entry !== undefined);
  if (entries.length < 2) return entries[0] ?? namesakes[0];
  const names = entries.map(({ entry }) => basename(entry!)).join(" and ");
  return { ...entries[0], error: `${names} have one name; keep one, or put them in one folder` };
}

function agentIn(folder: string, depth = 1): Pick<Entrant, "source" | "error"> {
  let paths: string[];
  try {
    paths = entriesOf(folder);
  } catch (error) {
    return { source: folder, error: `its folder cannot be read: ${reasonOf(error)}` };
  }
  const [folders, files] = [paths.filter(isFolder), paths.filter(isAgent)];
  if (files.length === 0) {
    if (folders.length === 1 && depth < MOST_NESTED) return agentIn(folders[0], depth + 1);
    return { source: folder, error: "its folder holds no agent, such as agent.ts or agent.py" };
  }
  // Beside code, a JSON or YAML file is that code's data.
  const code = files.filter((path) => !WEIGHTS.test(path));
  const candidates = code.length > 0 ? code : files;
  const [main, ...others] = MAIN_NAMES
    .map((name) => candidates.filter((path) => stemOf(path).toLowerCase() === name))
    .find((named) => named.length > 0) ?? candidates;
  if (others.length === 0) return { source: sourceOf(main) };
  const names = [main, ...others].map((path) => basename(path)).join(", ");
  return { source: folder, error: `exactly one of its files must be named agent: ${names}` };
}

/** In one order on every machine. */
function entriesOf(folder: string): string[] {
  return [...Deno.readDirSync(userPath(folder))].map(({ name }) => name)
    .filter((name) => !CLUTTER.test(name)).sort().map((name) => join(folder, name));
}

function isFolder(path: string): boolean {
  return infoOf(path)?.isDirectory ?? false;
}

function isAgent(path: string): boolean {
  const [info, name] = [infoOf(path), basename(path)];
  if (!info?.isFile || DOCUMENT.test(name)) return false;
  const mayRun = Deno.build.os === "windows" || ((info.mode ?? 0) & 0o111) !== 0;
  return [MODULE, WEIGHTS, SCRIPT].some((kind) => kind.test(name)) ||
    mayRun && EXECUTABLE.test(name);
}

/** A program runs in its own folder, as it did where it was written. */
function sourceOf(path: string): string {
  if (MODULE.test(path) || WEIGHTS.test(path)) return path;
  const isWindows = Deno.build.os === "windows";
  // The leading dot keeps a name from being taken for an option, or looked for on the PATH.
  const [folder, file] = [dirname(path), basename(path)]
    .map((part) => isAbsolute(part) ? part : `.${sep}${part}`)
    .map((part) => isWindows ? `"${part}"` : shellWord(part));
  const cd = isWindows ? "cd /d" : "cd";
  return `exec:${cd} ${folder} && ${SCRIPT.test(path) ? `${PYTHON} ` : ""}${file}`;
}

function stemOf(path: string): string {
  return basename(path, extname(path));
}
