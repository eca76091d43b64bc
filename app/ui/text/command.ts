import { InputError, quote } from "../../../engine/errors.ts";

/** What a command does: it acts on the session and answers with lines of text. */
export type Handler<Session> = (session: Session) => string[] | Promise<string[]>;

/** One entry of a registry. The parser and `help` know nothing else about a command. */
export interface TextCommand<Session> {
  readonly name: string;
  /** Other words for it. Any start of its name that fits no other command works too. */
  readonly aliases?: readonly string[];
  /** What may follow the name, as help shows it. */
  readonly argument?: string;
  readonly help: string;
  /** Checks what follows the name, and throws an `InputError` before anything is done. */
  read(argument: string): Handler<Session>;
}

/** The `read` of a command that takes nothing after its name. */
export function bare<Session>(handler: Handler<Session>): TextCommand<Session>["read"] {
  return (argument) => {
    if (argument === "") return handler;
    throw new InputError(`takes nothing after it, not ${quote(argument)}`);
  };
}

/** A line for each command: how it is typed, its short forms, and what it does. */
export function commandList<Session>(commands: readonly TextCommand<Session>[]): string[] {
  const usages = commands.map(({ name, argument }) => argument ? `${name} ${argument}` : name);
  const width = Math.max(...usages.map((usage) => usage.length));
  return commands.map(({ aliases, help }, index) =>
    `  ${usages[index].padEnd(width)}  ${help}${aliases ? ` Also: ${aliases.join(", ")}` : ""}`
  );
}
