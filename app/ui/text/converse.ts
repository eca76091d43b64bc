import { InputError, printable } from "../../../engine/errors.ts";
import { bare, commandList, type Handler, type TextCommand } from "./command.ts";
import { parseLine } from "./parse.ts";

/** All that a typed game needs of the outside world. */
export interface TextConsole {
  /** The next line, without its line break, or null when no more will come. Shows any prompt. */
  readLine(): Promise<string | null>;
  /** Shows whole lines, each ending in a line break. */
  write(text: string): void;
}

/** Reads commands and answers them, until `quit` or the end of input. It adds `help` and `quit`. */
export async function converse<Session>(
  console: TextConsole,
  registry: readonly TextCommand<Session>[],
  session: Session,
): Promise<void> {
  const quit: Handler<Session> = () => [];
  const commands: TextCommand<Session>[] = [
    ...registry,
    { name: "help", aliases: ["?", "h"], help: "Show this list.", read: () => help },
    { name: "quit", aliases: ["q", "exit"], help: "Stop playing.", read: bare(quit) },
  ];
  const help = (): string[] => [
    ...commandList(commands),
    'Commas put several on a line: "rotate, left 3, drop". The start of a word is enough.',
  ];

  for (let line = await console.readLine(); line !== null; line = await console.readLine()) {
    try {
      for (const handler of parseLine(line, commands)) {
        if (handler === quit) return;
        say(console, await handler(session));
      }
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      say(console, [error.message.replace(/(?<![.?])$/, ".")]);
    }
  }
}

/** Writes lines that may hold a user's or a file's text. */
export function say(console: TextConsole, lines: readonly string[]): void {
  if (lines.length > 0) console.write(lines.map((line) => `${printable(line)}\n`).join(""));
}
