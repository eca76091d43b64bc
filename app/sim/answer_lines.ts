import { InputError, printable } from "../../engine/errors.ts";
import { ExitCode, print, printError } from "../cli/output.ts";
import { MAX_DEPTH, nestsDeeperThan, TOO_DEEP } from "../formats/check.ts";
import { readLines } from "../formats/read.ts";
import { isRecord } from "../formats/tidy.ts";
import { folded } from "../player/suggest.ts";

const MAX_LINE_LENGTH = 16 * 1024 * 1024;

/** Works out the result of one request. A bad request is an `InputError`. */
export type Answerer = (request: unknown) => Promise<object>;

/** Answers each JSON line of a file or of standard input, and resolves to the exit code. */
export async function answerLines(operand: string | undefined, answer: Answerer): Promise<number> {
  const path = operand === "-" ? undefined : operand;
  let code: number = ExitCode.success;
  for await (const { number, text } of readLines(path, MAX_LINE_LENGTH)) {
    if (text?.trim() === "") continue;
    const result = await answerLine(text, answer);
    if ("error" in result) {
      printError(`stackwell: ${printable(path ?? "standard input")}:${number}: ${result.error}`);
      code = ExitCode.badInput;
    }
    print(toJson(result));
  }
  return code;
}

/** The result of one line, or its error, with the line's `id`. */
export async function answerLine(text: string | null, answer: Answerer): Promise<object> {
  let id: unknown;
  try {
    const request = parseRequest(text);
    id = idOf(request);
    return { id, ...await answer(request) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { id: id ?? null, error: error.message };
  }
}

function parseRequest(text: string | null): Record<string, unknown> {
  if (text === null) throw new InputError(`the line is over ${MAX_LINE_LENGTH} characters long`);
  let request: unknown;
  try {
    // `trim` also takes the BOM that joining two files leaves in mid-stream.
    request = JSON.parse(text.trim());
  } catch (error) {
    const cause = printable((error as Error).message).slice(0, 100);
    throw new InputError(`the line is not JSON (${cause}); each line holds one whole request`);
  }
  if (isRecord(request)) return request;
  throw new InputError('the line must be an object, such as {"rules":"nes",…}');
}

function idOf(request: Record<string, unknown>): unknown {
  const id = Object.entries(request).find(([key]) => folded(key) === "id")?.[1];
  // Echoing it would overflow the stack.
  if (nestsDeeperThan(MAX_DEPTH, id)) throw new InputError(TOO_DEEP);
  return id;
}

/** JSON leaves the C1 controls as they are, and some terminals obey them. */
function toJson(result: object): string {
  return JSON.stringify(result).replace(
    /[\x7f-\x9f]/g,
    (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
  );
}
