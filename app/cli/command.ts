import type { Placed } from "./where.ts";

/** One option of a command. `app/cli/options.ts` has the usual kinds. */
export interface Option<T> extends Placed {
  /** As help shows it: `--level <n>`, `--json`, `--no-ghost` or `--puzzles [file]`. */
  readonly flag: string;
  readonly help: string;
  /** The value when the option is not given. */
  readonly fallback: T;
  /**
   * Reads one use of the option; `text` is empty where it takes no value.
   * Throws an `InputError` that says what is allowed. The parser adds the flag and the value.
   */
  parse(text: string, earlier: T): T;
}

/** A command's options, under the names that `run` gets their values by. */
export type Options = Readonly<Record<string, Option<unknown>>>;

/** The checked values of some options. */
export type Values<O extends Options> = { readonly [K in keyof O]: O[K]["fallback"] };

/** What a file in `app/commands/` exports by default. */
export interface Command<O extends Options = Options> {
  /** Words after the options, as help shows them, with what each means: `{ "[file]": "…" }`. */
  readonly operands?: Readonly<Record<string, string>>;
  readonly options: O;
  /** Command lines for help, without the program's name. */
  readonly examples: readonly string[];
  /** Resolves to the exit code, or to nothing for success. */
  run(options: Values<O>, operands: readonly string[]): Promise<number | void>;
}

/** Lets the compiler derive the types of `run`'s values from `options`. */
export function defineCommand<O extends Options>(command: Command<O>): Command<O> {
  return command;
}
