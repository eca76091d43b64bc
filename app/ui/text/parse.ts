import { InputError, quote } from "../../../engine/errors.ts";
import { nearest } from "../../player/suggest.ts";
import type { Handler, TextCommand } from "./command.ts";

/** The longest line, in characters. */
export const MAX_LINE_LENGTH = 1000;

/**
 * Reads a line of commands, parted by commas or semicolons. A `#` begins a comment.
 * One mistake refuses the whole line, with an `InputError`: half a move is worse than none.
 */
export function parseLine<Session>(
  line: string,
  commands: readonly TextCommand<Session>[],
): Handler<Session>[] {
  if (line.length > MAX_LINE_LENGTH) {
    throw new InputError(`That line is longer than ${MAX_LINE_LENGTH} characters`);
  }
  return line.replace(/(^|\s)#.*/s, "")
    .split(/[,;]/)
    .map((part) => part.trim().replace(/\s+/g, " "))
    .filter((part) => part !== "")
    .map((part) => parseCommand(part, commands));
}

function parseCommand<Session>(
  text: string,
  commands: readonly TextCommand<Session>[],
): Handler<Session> {
  const word = commandWord(text, commands);
  const command = findCommand(word, commands);
  try {
    return command.read(text.slice(word.length).trim());
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`"${command.name}" ${error.message}`);
  }
}

/** The first word, or the first two if they are an alias. A count may follow at once: `l3`. */
function commandWord<Session>(text: string, commands: readonly TextCommand<Session>[]): string {
  const [both, first] = /^([^ ][^ \d]*)(?: [^ \d]+)?/.exec(text)!;
  return commands.some(({ aliases }) => aliases?.includes(both.toLowerCase())) ? both : first;
}

function findCommand<Session>(
  word: string,
  commands: readonly TextCommand<Session>[],
): TextCommand<Session> {
  const typed = word.normalize("NFKC").toLowerCase();
  const exact = commands.find(({ name, aliases }) => name === typed || aliases?.includes(typed));
  const fitting = exact ? [exact] : commands.filter(({ name }) => name.startsWith(typed));
  if (fitting.length === 1) return fitting[0];
  if (fitting.length > 1) {
    const names = fitting.map(({ name }) => `"${name}"`).join(" or ");
    throw new InputError(`${quote(word)} could be ${names}`);
  }
  const guess = nearest(typed, commands.flatMap(({ name, aliases = [] }) => [name, ...aliases]));
  const advice = guess ? `Did you mean "${guess}"?` : `Type "help" for the commands`;
  throw new InputError(`I do not know ${quote(word)}. ${advice}`);
}
