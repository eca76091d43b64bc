import { basename, delimiter, resolve } from "node:path";
import { orUndefined } from "../../../engine/errors.ts";
import { type SimpleCommand, simpleCommands } from "./shell_words.ts";
import { isFile, type ProgramSpec } from "../spec.ts";

const WINDOWS = Deno.build.os === "windows";
const SUFFIXES = WINDOWS ? ["", ".exe", ".bat", ".cmd"] : [""];

/** Files that are a program's code, as against its logs and other output. */
const SOURCE_FILE = /\.(py|[cm]?[jt]s|sh|rb|pl|lua|jl|r|php|jar|java|go|exs?|hs|ml|scm|clj|wasm)$/i;
/** How scripts and the executables of Linux, Windows and macOS begin. */
const EXECUTABLE = /^(#!|\x7fELF|MZ|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;
/** These, and the system's own programs, differ from machine to machine and are not the agent. */
const INTERPRETER =
  /^(python|pypy|py|node|deno|bun|(ba|da|z)?sh|pwsh|ruby|perl|lua(jit)?|julia|rscript|php|java|dotnet|go|cargo|npx|uv|poetry|conda)[\d.]*(\.exe)?$/i;
const SYSTEM_FOLDER = /^(\/usr)?\/s?bin\/|^\w:\\windows\\/i;

/** The scripts and executables that a command line names, however it spells their paths. */
export function codeFilesOf({ command, folder }: ProgramSpec): string[] {
  const shell = { folder, env: Deno.env.toObject(), isCmd: WINDOWS };
  return [...new Set(simpleCommands(command, shell).flatMap(codeFilesIn))];
}

/** The files that the first release's fingerprint covered: only those of a few plain spellings. */
export function plainlyNamedFiles({ command, folder }: ProgramSpec): string[] {
  return [...command.matchAll(/"([^"]*)"|'([^']*)'|[^\s;&|<>]+/g)]
    .map(([word, doubleQuoted, singleQuoted]) => doubleQuoted ?? singleQuoted ?? word)
    .filter((word, place) => SOURCE_FILE.test(word) || place === 0 && word.startsWith("."))
    .map((word) => resolve(folder, word)).filter(isFile);
}

function codeFilesIn({ words, folder }: SimpleCommand): string[] {
  const files: string[] = [];
  /** Whether the next word that is no option is run, whatever its file looks like. */
  let isRun = true;
  for (const [place, word] of words.entries()) {
    const isInterpreter = INTERPRETER.test(basename(word));
    const path = pathsFor(word, words[place - 1], folder).find(isFile);
    const isOwn = path !== undefined && !isInterpreter && !SYSTEM_FOLDER.test(path);
    if (isOwn && (isRun || SOURCE_FILE.test(path) || isExecutable(path))) files.push(path);
    isRun = isInterpreter || isRun && /^-[^-]|^run$/.test(word);
  }
  return files;
}

/** Where a word's file may be, given the word before it. */
function pathsFor(word: string, before: string | undefined, folder: string): string[] {
  if (before === "-m") {
    const module = word.replaceAll(".", "/");
    return [`${module}.py`, `${module}/__main__.py`].map((path) => resolve(folder, path));
  }
  if (before !== undefined && before !== "exec") {
    return [resolve(folder, word.replace(/^--?[\w-]+=/, ""))];
  }
  const searched = word === basename(word) ? (Deno.env.get("PATH") ?? "").split(delimiter) : [""];
  return [...WINDOWS ? [""] : [], ...searched]
    .flatMap((place) => SUFFIXES.map((suffix) => resolve(folder, place, word + suffix)));
}

function isExecutable(path: string): boolean {
  const start = new Uint8Array(4);
  orUndefined(() => {
    using file = Deno.openSync(path);
    file.readSync(start);
  });
  return EXECUTABLE.test(String.fromCharCode(...start));
}
