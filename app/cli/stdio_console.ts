import { onEndingSignal } from "../../render/terminal/signals.ts";
import { readLines } from "../formats/read.ts";
import type { TextConsole } from "../ui/text/converse.ts";
import { MAX_LINE_LENGTH } from "../ui/text/parse.ts";
import { ExitCode, writeIfRead } from "./output.ts";

const PROMPT = "> ";

/**
 * Runs a typed game on standard input and output, and resolves to the exit code.
 * Ctrl-C, a hang-up and a closed output end the input and not the program, so the game is saved.
 */
export async function withStdioConsole(
  play: (console: TextConsole) => Promise<void>,
): Promise<number> {
  let exitCode: number = ExitCode.success;
  let isRead = true;
  let endInput = (): void => {};
  const stopListening = onEndingSignal((code) => {
    exitCode = code;
    endInput();
  });

  const prompts = Deno.stdin.isTerminal() && Deno.stdout.isTerminal();
  const lines = readLines(undefined, MAX_LINE_LENGTH);
  const readLine = async (): Promise<string | null> => {
    if (exitCode !== ExitCode.success || !isRead) return null;
    if (prompts) sayUnlessGone(PROMPT);
    const line = await new Promise<string | null>((resolve) => {
      endInput = () => resolve(null);
      // The text of an overlong line is gone, so pass the parser another overlong line to refuse.
      lines.next().then(({ done, value }) => {
        resolve(done ? null : value.text ?? "?".repeat(MAX_LINE_LENGTH + 1));
      }, endInput);
    });
    if (prompts && line === null) sayUnlessGone("\n");
    return line;
  };
  const sayUnlessGone = (text: string): void => {
    try {
      isRead &&= writeIfRead(text);
    } catch (error) {
      // After a hang-up the terminal takes no more text, but the game must still be saved.
      if (!prompts) throw error;
    }
  };

  try {
    await play({ readLine, write: sayUnlessGone });
    return exitCode;
  } finally {
    stopListening();
  }
}
