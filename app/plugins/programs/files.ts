import { basename, delimiter, dirname, resolve } from "node:path";
import { orUndefined } from "../../../engine/errors.ts";
import { infoOf } from "../../formats/read.ts";
import { isFile, type ProgramSpec } from "../spec.ts";
import { HOME, SUFFIXES } from "./command.ts";
import { importedBy, pythonModule, scriptText } from "./imports.ts";

/** Files that are a program's code, as against its logs and other output. */
const SOURCE_FILE = /\.(py|[cm]?[jt]s|sh|rb|pl|lua|jl|r|php|jar|java|go|exs?|hs|ml|scm|clj|wasm)$/i;
/** How scripts and the executables of Linux, Windows and macOS begin. */
const EXECUTABLE = /^(#!|\x7fELF|MZ|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;
const SHELL_SCRIPT = /^#!.*\b(ba|da|z)?sh\b/;
/** These, and the system's own programs, differ from machine to machine and are not the agent. */
const INTERPRETER =
  /^(python|pypy|py|node|deno|bun|(ba|da|z)?sh|pwsh|ruby|perl|lua(jit)?|julia|rscript|php|java|dotnet|go|cargo|npx|uv|poetry|conda)[\d.]*(\.exe)?$/i;
const SYSTEM_FOLDER = /^(\/usr)?\/s?bin\/|^\w:\\windows\\/i;

const WORD = /(?:"[^"]*"|'[^']*'|\\ |[^\s;&|()<>="'])+/g;

/**
 * The scripts and executables that a command line names, and the local files that those import.
 * Nothing is run, so this is only what can be seen in their text.
 */
export function codeFilesOf({ command, folder }: ProgramSpec): string[] {
  const folders = new Set([folder]);
  const files = new Set(namedIn(command, folders));
  for (const file of [...files]) folders.add(dirname(file));
  for (const file of files) {
    const text = scriptText(file);
    const found = /\.(sh|bat|cmd)$/i.test(file) || SHELL_SCRIPT.test(text)
      ? namedIn(text.replace(/^\s*#.*/gm, ""), folders.add(dirname(file)))
      : importedBy(file, text, folders);
    for (const other of found) files.add(other);
  }
  return [...files];
}

/**
 * The code files among a command line's words. The shell's grammar is not followed: any word that
 * names a folder, as after `cd` or `PYTHONPATH=`, joins the `folders` in which files are looked for.
 */
function namedIn(line: string, folders: Set<string>): string[] {
  const files: string[] = [];
  const words = wordsOf(line);
  /** Whether the next word that is no option is run, whatever its file looks like. */
  let isRun = true;
  for (const [place, word] of words.entries()) {
    const paths = [...folders].flatMap((folder) =>
      SUFFIXES.map((end) => resolve(folder, word + end))
    );
    const folder = paths.find((path) => infoOf(path)?.isDirectory);
    if (folder !== undefined) folders.add(folder);
    if (words[place - 1] === "-m") {
      files.push(...pythonModule(`${word}.__main__`, folders));
    } else if (!INTERPRETER.test(basename(word))) {
      const path = [...paths, ...place === 0 ? onSearchPath(word) : []].find(isFile);
      if (path !== undefined && isCode(path, isRun)) files.push(path);
    }
    isRun = INTERPRETER.test(basename(word)) || isRun && /^-[^-]|^run$/.test(word);
  }
  return files;
}

/** Quoted text counts as one word and also as the words in it, for the sake of `sh -c '…'`. */
function wordsOf(line: string): string[] {
  const plain = line.replace(/\$\(pwd\)|`pwd`|\$\{?PWD\b\}?|%CD%/gi, ".")
    .replace(HOME, "$HOME");
  return (plain.match(WORD) ?? []).flatMap((quoted) => {
    const word = quoted.replace(/"([^"]*)"|'([^']*)'|\\( )/g, "$1$2$3");
    const inner = word !== quoted && /\s/.test(word) ? wordsOf(word) : [];
    return [withVariables(word), ...inner];
  });
}

/**
 * Expands variables. One that only the command itself sets becomes `.`, so the rest of the path is
 * looked for in the folders that the command names.
 */
function withVariables(word: string): string {
  return word.replace(/\$\{?(\w+)\}?|%(\w+)%/g, (_, sh, cmd) => Deno.env.get(sh ?? cmd) ?? ".");
}

function onSearchPath(word: string): string[] {
  return (Deno.env.get("PATH") ?? "").split(delimiter)
    .flatMap((folder) => SUFFIXES.map((end) => resolve(folder, word + end)));
}

function isCode(path: string, isRun: boolean): boolean {
  if (SYSTEM_FOLDER.test(path)) return false;
  if (isRun || SOURCE_FILE.test(path)) return true;
  const start = new Uint8Array(4);
  orUndefined(() => {
    using file = Deno.openSync(path);
    file.readSync(start);
  });
  return EXECUTABLE.test(String.fromCharCode(...start));
}
