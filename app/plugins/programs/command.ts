import { basename, resolve } from "node:path";
import { InputError, quote } from "../../../engine/errors.ts";
import { infoOf } from "../../formats/read.ts";

const WINDOWS = Deno.build.os === "windows";

/** What the shell may add to a program's name. */
export const SUFFIXES = WINDOWS ? ["", ".exe", ".bat", ".cmd"] : [""];

/** What makes a command line more than one program with plain arguments. */
const SHELL_SYNTAX = WINDOWS ? /[&|()%^'\n]/ : /[;&|(){}$`\\*?[~#!\n]/;
const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/g;
/** A `~` that the shell takes for the home folder. */
export const HOME = /(?<=^|\s)~(?=\/)/g;
/** These take a script's path as their first argument, but for the usual words before it. */
const SCRIPT_RUNNER = /^(python|pypy|py|node|deno|(ba|da|z)?sh|ruby|perl)[\d.]*(\.exe)?$/i;
const BEFORE_SCRIPT = /^(run|-[uBAq]|--quiet|--allow-.*)$/;
const SCRIPT = /^(?!-|\w\w+:)[^<>]+\.(py|[cm]?[jt]s|sh|rb|pl)$/i;

/**
 * Throws an `InputError` if a command's program or script is missing. Only a plain command is judged.
 * What any other runs is known only to the shell, whose complaint is then the first game's fault.
 */
export async function checkCommand(command: string, folder: string): Promise<void> {
  if (SHELL_SYNTAX.test(command.replace(HOME, ""))) return;
  const [program = "", ...rest] = (command.match(WORD) ?? []).map((word) =>
    word.replace(HOME, () => Deno.env.get("HOME") ?? "~").replace(/"([^"]*)"|'([^']*)'/g, "$1$2")
  );
  const script = rest.find((word) => !BEFORE_SCRIPT.test(word)) ?? "";
  if (/[=<>]/.test(program)) return;
  const fault = /[/\\]/.test(program)
    ? faultOfPath(resolve(folder, program))
    : await faultOfName(program, folder);
  if (fault !== undefined) throw new InputError(`agent program ${quote(program)} ${fault}`);
  const runsScript = SCRIPT_RUNNER.test(basename(program)) && SCRIPT.test(script);
  if (runsScript && !infoOf(resolve(folder, script))) {
    throw new InputError(`agent file ${quote(script)} does not exist`);
  }
}

function faultOfPath(path: string): string | undefined {
  const file = SUFFIXES.map((end) => infoOf(path + end)).find((info) => info?.isFile);
  if (file === undefined) return infoOf(path) ? "is a folder" : "does not exist";
  return WINDOWS || file.mode! & 0o111 ? undefined : "is not marked as executable";
}

/** A bare name may also be one of the shell's own commands, which Windows' shell cannot be asked. */
async function faultOfName(name: string, folder: string): Promise<string | undefined> {
  if (WINDOWS) return undefined;
  const lookUp = { args: ["-c", 'command -v -- "$0"', name], cwd: folder };
  if ((await new Deno.Command("/bin/sh", lookUp).output()).success) return undefined;
  const advice = infoOf(resolve(folder, name))?.isFile
    ? `; did you mean ${quote(`./${name}`)}?`
    : "";
  return `is not on the PATH${advice}`;
}
