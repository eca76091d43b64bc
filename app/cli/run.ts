import { InputError, quote } from "../../engine/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { COMMANDS, DEFAULT_COMMAND } from "../commands/registry.ts";
import { ExitCode } from "./exit.ts";
import { print } from "./output.ts";
import { parseArguments } from "./parse.ts";

/** Runs the command that the arguments name, and resolves to the exit code. */
export async function runCommandLine(args: readonly string[]): Promise<number> {
  const [word = DEFAULT_COMMAND, ...rest] = args;
  const name = word.toLowerCase();
  if (["help", "--help", "-h"].includes(name)) {
    return rest.length > 0 ? runCommandLine([rest[0], "--help"]) : show(await overview());
  }
  if (["--version", "-v"].includes(name)) return show(manifest.version);
  if (!Object.hasOwn(COMMANDS, name)) throw await unknownCommand(word);

  const [summary, load] = COMMANDS[name];
  const command = (await load()).default;
  const request = parseArguments(command, rest);
  if (request === "version") return show(manifest.version);
  if (request === "help") return show((await import("./help.ts")).helpFor(name, summary, command));
  return await command.run(request.options, request.operands) ?? ExitCode.success;
}

function show(text: string): number {
  print(text);
  return ExitCode.success;
}

async function overview(): Promise<string> {
  return (await import("./help.ts")).overviewOf(COMMANDS);
}

async function unknownCommand(word: string): Promise<InputError> {
  const { didYouMean } = await import("../player/suggest.ts");
  const problem = word.startsWith("-") ? "a command must come before" : "unknown command";
  return new InputError(`${problem} ${quote(word)}; ${didYouMean(word, Object.keys(COMMANDS))}`);
}
