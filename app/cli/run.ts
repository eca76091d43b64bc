import { InputError, printable, quote } from "../../engine/errors.ts";
import manifest from "../../package.json" with { type: "json" };
import { COMMANDS, DEFAULT_COMMAND } from "../commands/registry.ts";
import { ExitCode, print, printError } from "./output.ts";
import { parseArguments } from "./parse.ts";

/** Errors whose message is all that a user needs. By name, so that none has to be imported. */
const EXPLAINED = ["InputError", "Failure", "AgentError", "StoreError", "NotCapable"];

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

/** Tells the user what went wrong, a line for each cause, and gives the exit code for it. */
export function exitCodeFor(error: unknown): number {
  const { name, message, stack } = error instanceof Error ? error : new Error(String(error));
  const lines = EXPLAINED.includes(name)
    ? message.split("\n")
    : [`unexpected ${name}: ${message.split("\n")[0]} (STACKWELL_DEBUG=1 shows where)`];
  for (const line of lines) printError(`stackwell: ${printable(line)}`);
  if (stack !== undefined && isDebugging()) printError(stack);
  return error instanceof InputError ? ExitCode.badInput : ExitCode.failure;
}

function isDebugging(): boolean {
  const allowed = Deno.permissions.querySync({ name: "env" }).state === "granted";
  return allowed && Boolean(Deno.env.get("STACKWELL_DEBUG"));
}
