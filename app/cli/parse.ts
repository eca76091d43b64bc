import { parseArgs } from "node:util";
import { InputError, quote } from "../../engine/errors.ts";
import { didYouMean } from "../player/suggest.ts";
import type { Command, Option, Options, Values } from "./command.ts";
import { refuseMisplaced } from "../../engine/where.ts";
import { givenOptions } from "./where.ts";

/** What a command line asks for. */
export type ParsedArguments = "help" | "version" | {
  readonly options: Values<Options>;
  readonly operands: readonly string[];
};

/** An option's flag, taken apart. */
interface Flag {
  readonly key: string;
  readonly option: Option<unknown>;
  readonly value: "required" | "optional" | "none";
}

/** Checks the words after a command's name. A mistake is an `InputError` that says what is allowed. */
export function parseArguments(command: Command, args: readonly string[]): ParsedArguments {
  const flags = flagsOf(command.options);
  const tokens = tokenize(args, flags);
  const given = tokens.flatMap((token) => token.kind === "option" ? [token.name] : []);
  if (given.includes("help") || given.includes("h")) return "help";
  if (given.includes("version")) return "version";

  const options = Object.fromEntries([...flags.values()].map((f) => [f.key, f.option.fallback]));
  const operands: string[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    if (token.kind === "positional") operands.push(token.value);
    if (token.kind !== "option") continue;
    const flag = flags.get(token.name) ?? unknownOption(args[token.index], flags);
    const next = tokens.at(index + 1);
    let text = token.value;
    if (flag.value === "optional" && text === undefined && next?.kind === "positional") {
      text = next.value;
      index++;
    }
    options[flag.key] = readValue(flag, token.rawName, text, options[flag.key]);
  }
  if (operands.length > 0 && command.operands === undefined && flags.has("agent")) {
    throw new InputError(
      `unexpected ${quote(operands[0])}; if it is an agent, put --agent before it`,
    );
  }
  checkOperands(Object.keys(command.operands ?? {}), operands);
  const { given: used, flags: values } = givenOptions(command.options, options);
  refuseMisplaced(used, { flags: values, operands });
  return { options, operands };
}

function flagsOf(options: Options): Map<string, Flag> {
  return new Map(
    Object.entries(options).map(([key, option]) => {
      const [name, placeholder] = option.flag.slice("--".length).split(" ");
      const optional = placeholder?.startsWith("[") ? "optional" : "required";
      return [name, { key, option, value: placeholder === undefined ? "none" : optional }];
    }),
  );
}

function tokenize(
  args: readonly string[],
  flags: ReadonlyMap<string, Flag>,
): NonNullable<ReturnType<typeof parseArgs>["tokens"]> {
  const valued = [...flags].filter(([, { value }]) => value === "required");
  const options = Object.fromEntries(valued.map(([name]) => [name, { type: "string" as const }]));
  // `deno task play -- --level 5`, as npm teaches people to type, hands the `--` on.
  const words = args[0] === "--" ? args.slice(1) : [...args];
  const { tokens } = parseArgs({ args: words, options, strict: false, tokens: true });
  return tokens.map((token) => ({ ...token, index: token.index + args.length - words.length }));
}

function unknownOption(word: string, flags: ReadonlyMap<string, Flag>): never {
  const typed = word.split("=")[0];
  const known = [...flags.keys(), "help"].map((name) => `--${name}`);
  throw new InputError(`unknown option ${quote(typed)}; ${didYouMean(typed, known)}`);
}

function readValue(flag: Flag, name: string, text: string | undefined, earlier: unknown): unknown {
  const { option, value } = flag;
  if (value === "none" && text !== undefined) throw new InputError(`${name} takes no value`);
  if (value === "required" && (text === undefined || /^--\w/.test(text))) {
    throw new InputError(`${name} needs a value: ${option.flag}`);
  }
  try {
    return option.parse(text ?? "", earlier);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${name} ${quote(text)} ${error.message}`);
  }
}

/** @param expected As help shows them: `<needed>`, `[optional]`, and with `...` for many. */
function checkOperands(expected: readonly string[], given: readonly string[]): void {
  const missing = expected.slice(given.length).find((name) => name.startsWith("<"));
  if (missing !== undefined) throw new InputError(`${missing} is missing; --help says more`);
  if (given.length <= expected.length || /\.\.\.|…/.test(expected.at(-1) ?? "")) return;
  const allowed = expected.length === 0 ? "only options" : `${expected.join(" ")} and options`;
  throw new InputError(`unexpected ${quote(given[expected.length])}; allowed: ${allowed}`);
}
