import { InputError } from "../../engine/errors.ts";
import { didYouMean } from "../player/suggest.ts";
import type { Option } from "./command.ts";

/** The least and the greatest value allowed. */
export interface Range {
  readonly min: number;
  readonly max: number;
}

/** An option whose text `parse` turns into a value. */
export function valued<T>(
  flag: string,
  help: string,
  parse: (text: string) => T,
): Option<T | undefined> {
  return { flag, help, fallback: undefined, parse };
}

/** The option with a value for when it is not given, which help then shows. */
export function withDefault<T>(option: Option<T | undefined>, fallback: T): Option<T> {
  return {
    ...option,
    help: `${option.help} (default: ${fallback})`,
    fallback,
    parse: (text, earlier) => option.parse(text, earlier) ?? fallback,
  };
}

/** An option without a value: true when given, even if it is spelt `--no-…`. */
export function toggle(flag: string, help: string): Option<boolean> {
  return { flag, help, fallback: false, parse: () => true };
}

/** An option that takes any text but the empty one, such as a path. */
export function text(flag: string, help: string): Option<string | undefined> {
  return valued(flag, help, (value) => {
    if (value === "") throw new InputError("must not be empty");
    return value;
  });
}

/** An option that may be given several times. */
export function repeatable(flag: string, help: string): Option<readonly string[]> {
  return { flag, help, fallback: [], parse: (value, earlier) => [...earlier, value] };
}

/** An option that takes a whole number. */
export function integer(flag: string, help: string, range: Range): Option<number | undefined> {
  return valued(flag, help, (value) => parseNumber(value, /^[+-]?\d+$/, "a whole number", range));
}

/** An option that takes a number, with or without a fraction. */
export function decimal(flag: string, help: string, range: Range): Option<number | undefined> {
  const form = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
  return valued(flag, help, (value) => parseNumber(value, form, "a number", range));
}

/** An option that takes one of a few names, in any letter case. */
export function choice<T extends string>(
  flag: string,
  help: string,
  names: readonly T[],
): Option<T | undefined> {
  return valued(flag, `${help}: ${names.join(", ")}`, (value) => {
    const name = names.find((name) => name.toLowerCase() === value.trim().toLowerCase());
    if (name === undefined) throw new InputError(`is unknown; ${didYouMean(value, names)}`);
    return name;
  });
}

function parseNumber(text: string, form: RegExp, noun: string, { min, max }: Range): number {
  const value = Number(text);
  if (form.test(text.trim()) && value >= min && value <= max) return value;
  throw new InputError(`must be ${noun} from ${min} to ${max}`);
}
