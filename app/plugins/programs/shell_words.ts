import { resolve } from "node:path";

/** One simple command: its words as the shell would hand them over, and the folder it runs in. */
export interface SimpleCommand {
  readonly words: readonly string[];
  readonly folder: string;
}

/** What a command line is read with. */
export interface Shell {
  readonly folder: string;
  readonly env: Readonly<Record<string, string | undefined>>;
  /** Whether it is Windows' `cmd`, where a backslash is no escape and a variable is `%NAME%`. */
  readonly isCmd: boolean;
}

const SH_TOKEN = /\d*[<>]+&?|[;&|()\n]|(?:\$\(pwd\)|"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;&|()<>])+/gs;
const CMD_TOKEN = /\d*[<>]+&?|[&|()\n]|(?:"[^"]*"|[^\s&|()<>])+/g;
const SH_PART = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|[^'"\\]+/gs;
const SH_VARIABLE = /\\([$`"\\])|\$\{(\w+)\}|\$(\w+)|\$\(pwd\)|`pwd`/g;

/**
 * The simple commands of a command line, without their redirections. It follows quotes, variables,
 * `~`, `cd` and `sh -c`, and runs nothing, so it knows no patterns and no other substitutions.
 */
export function simpleCommands(line: string, shell: Shell): SimpleCommand[] {
  const commands: SimpleCommand[] = [];
  const env = { ...shell.env, PWD: shell.folder } as Record<string, string | undefined>;
  let words: string[] = [];
  let isRedirected = false;
  for (const token of [...line.match(shell.isCmd ? CMD_TOKEN : SH_TOKEN) ?? [], "\n"]) {
    const folder = env.PWD!;
    if (/^[;&|()\n]$/.test(token)) {
      if (words[0] === "cd") env.PWD = resolve(folder, words.at(-1)!);
      else if (/(^|\/)(ba|da|z)?sh$/.test(words[0]) && /^-\w*c$/.test(words[1])) {
        commands.push(...simpleCommands(words[2] ?? "", { ...shell, env, folder }));
      } else if (words.length > 0) commands.push({ words, folder });
      words = [];
    } else if (/^\d*[<>]/.test(token)) isRedirected = true;
    else if (isRedirected) isRedirected = false;
    else {
      const word = (shell.isCmd ? expandForCmd : expandForSh)(token, env);
      const [, name, value] = words.length === 0 && /^(\w+)=(.*)$/s.exec(word) || [];
      if (name === undefined) words.push(word);
      else env[name] = value;
    }
  }
  return commands;
}

function expandForSh(token: string, env: Shell["env"]): string {
  const expand = (text: string): string =>
    text.replace(
      SH_VARIABLE,
      (_, plain, braced, bare) => plain ?? env[braced ?? bare ?? "PWD"] ?? "",
    );
  return token.replace(/^~(?=\/|$)/, "${HOME}").replace(
    SH_PART,
    (part, single, double, escaped) => single ?? escaped ?? expand(double ?? part),
  );
}

function expandForCmd(token: string, env: Shell["env"]): string {
  const valueOf = (name: string): string | undefined =>
    Object.entries({ ...env, CD: env.PWD }).find(([key]) => key.toUpperCase() === name)?.[1];
  return token.replaceAll('"', "")
    .replace(/%(\w+)%/g, (whole, name) => valueOf(name.toUpperCase()) ?? whole);
}
