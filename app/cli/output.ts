import { Failure } from "../../engine/errors.ts";
import { writeAll } from "../formats/write_all.ts";

/** The program's exit codes. */
export const ExitCode = { success: 0, failure: 1, badInput: 2, interrupted: 130 } as const;

/** Writes a line to standard output. If the reader has gone, the program ends quietly. */
export function print(line = ""): void {
  write(`${line}\n`);
}

/** As `print`, without the line's end. */
export function write(text: string): void {
  if (!writeIfRead(text)) Deno.exit(ExitCode.success);
}

/** Writes to standard output, or answers false if the reader has gone. */
export function writeIfRead(text: string): boolean {
  try {
    writeAll(Deno.stdout, text);
    return true;
  } catch (error) {
    if (error instanceof Deno.errors.BrokenPipe) return false;
    throw new Failure(`cannot write to standard output: ${(error as Error).message}`);
  }
}

/** Tells the user of something that does not stop the command. */
export function warn(message: string): void {
  printError(`stackwell: ${message}`);
}

/** Writes a line to standard error. */
export function printError(line: string): void {
  try {
    writeAll(Deno.stderr, `${line}\n`);
  } catch {
    // There is nowhere left to complain to.
  }
}
