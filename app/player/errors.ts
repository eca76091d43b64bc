import { AgentError } from "../../agents/agent.ts";
import { InputError, printable } from "../../engine/errors.ts";
import { StoreError } from "./store.ts";

/** What Chrome, Firefox and Safari say of code that they could not fetch. */
const FAILED_IMPORT = /dynamically imported module: http|Importing a module script failed/;
/** Older browsers try again only after a reload. */
export const NOT_DOWNLOADED =
  "a part of the game could not be downloaded; check the connection, then try again or reload";

/** The message of an error that a player should read and then play on. Any other is thrown again. */
export function messageOf(error: unknown): string {
  if (FAILED_IMPORT.test(String(error))) return NOT_DOWNLOADED;
  if (error instanceof StoreError || error instanceof InputError || error instanceof AgentError) {
    return printable(error.message);
  }
  throw error;
}

/** The cause of an agent's failure. An agent may throw anything. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return FAILED_IMPORT.test(message) ? NOT_DOWNLOADED : printable(message);
}

/** A message, which is written to follow a colon, as it stands on a screen. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

/** The result of some work. An `InputError` from it gets `place` before its message. */
export async function naming<T>(place: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
