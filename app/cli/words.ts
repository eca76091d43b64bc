import type { Options, Values } from "./command.ts";

/** The words that would give these options these values. */
export function optionWords<O extends Options>(options: O, values: Partial<Values<O>>): string[] {
  return Object.entries(options).flatMap(([key, { flag, fallback }]) => {
    const value = values[key];
    const [name] = flag.split(" ");
    if (value === undefined || value === fallback) return [];
    return value === true ? [name] : [name, String(value ?? "none")];
  });
}

/** A command of ours, quoted for a shell. */
export function commandLine(words: readonly string[]): string {
  return ["stackwell", ...words].map(shellWord).join(" ");
}

/** A word, quoted if a shell would not take it as it is. */
export function shellWord(word: string): string {
  return /^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
