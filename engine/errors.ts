/** Input that breaks a rule or a limit. Its message is one line, fit to show as it is. */
export class InputError extends Error {
  override name = "InputError";
}

/** The work could not be done, for a reason that one line explains. */
export class Failure extends Error {
  override name = "Failure";
}

const QUOTED_LENGTH = 60;

/** Shows a user's value in a message: short, on one line, and harmless to a terminal. */
export function quote(value: unknown): string {
  const text = spell(value);
  return printable(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}

function spell(value: unknown): string {
  if (typeof value === "number" || typeof value === "bigint") return String(value);
  try {
    return JSON.stringify(value) ?? "nothing";
  } catch {
    return "a value that nests without end";
  }
}

/** Replaces control characters, and those that reorder or break a line, with a visible mark. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Throws an `InputError` unless the value is a whole number in the range. */
export function checkWhole(name: string, value: number, min = -Infinity, max = Infinity): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  const range = (min > -Infinity ? ` from ${min}` : "") + (max < Infinity ? ` to ${max}` : "");
  throw new InputError(`${name} must be a whole number${range}, not ${quote(value)}`);
}

/** The result of `action`, or undefined if it throws. For failures that need no report. */
export function orUndefined<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
