import { AgentError } from "../../agents/agent.ts";
import { InputError, printable } from "../../engine/errors.ts";
import { StoreError } from "./store.ts";

/** The message of an error that a player should read and then play on. Any other is thrown again. */
export function messageOf(error: unknown): string {
  if (error instanceof StoreError || error instanceof InputError || error instanceof AgentError) {
    return printable(error.message);
  }
  throw error;
}

/** The cause of an agent's failure. An agent may throw anything. */
export function causeOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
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
