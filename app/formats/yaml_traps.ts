// What people write that YAML misreads, or rejects without saying why.

import * as yaml from "yaml";
import { printable, quote } from "../../engine/errors.ts";
import { KEY_RUN_INTO_VALUE, NEEDS_SPACE } from "./tidy.ts";

/** A problem, on a line that is counted from 1. */
export interface LineMistake {
  readonly line: number;
  readonly message: string;
}

/** What is wrong with a line that YAML cannot read, if it is one of the usual slips. */
export function slipIn(line: string): string | undefined {
  if (line.startsWith("```")) return "a line of ``` belongs to Markdown; remove it";
  const entry = line.replace(/^[\s-]+/, "");
  const [, key, value] = KEY_RUN_INTO_VALUE.exec(entry) ?? [];
  if (key !== undefined) {
    return `${NEEDS_SPACE}: write ${quote(`${key}: ${value.trim()}`)}`;
  }
  const [, before, digits] = /^(\w+: +-) +([\d.]+)\s*$/.exec(entry) ?? [];
  if (digits !== undefined) {
    return `no space may follow a minus sign: write ${quote(before + digits)}`;
  }
  if (/^\w+: [^"'{[#]*: /.test(entry)) {
    return 'the line has a second ": "; give each key its own line, or put the text in quotes';
  }
}

/** Why a text is no YAML, and on which line. */
export function syntaxMistake(
  { code, message, pos }: yaml.YAMLError,
  text: string,
  lines: yaml.LineCounter,
): LineMistake {
  const [first, last] = pos.map((offset) => lines.linePos(offset).line);
  const slips = text.split("\n").slice(first - 1, last).map(slipIn);
  const index = slips.findIndex((slip) => slip !== undefined);
  if (index >= 0) return { line: first + index, message: slips[index]! };
  const known: Partial<Record<yaml.ErrorCode, string>> = {
    MULTIPLE_DOCS: "a second document starts here; the file may hold only one",
    NON_STRING_KEY: "not valid YAML or JSON: a key must be plain text",
  };
  const other = `not valid YAML or JSON: ${printable(message.slice(0, 120))}`;
  return { line: first, message: known[code] ?? other };
}

/** The comments of a text, each with its `#`. */
export function* commentsIn(text: string): Generator<{ line: number; comment: string }> {
  let line = 1;
  let isScalar = false;
  for (const token of new yaml.Lexer().lex(text)) {
    if (!isScalar && token.startsWith("#")) yield { line, comment: token };
    isScalar = token === yaml.CST.SCALAR;
    line += token.split("\n").length - 1;
  }
}

/** The keys whose values are free text, in any of our files. */
const TEXT_KEYS = ["title", "name", "coach", "source"];

/** Why a text is cut short, as `title: Puzzle #1` is. A comment seldom starts with a digit. */
export function cutText({ key, value }: yaml.Pair, source: string): string | undefined {
  if (!TEXT_KEYS.includes(String(key).toLowerCase())) return undefined;
  if (!yaml.isScalar(value) || value.type !== yaml.Scalar.PLAIN) return undefined;
  const [, rest] = /^[ \t]*(#\d.*)/.exec(source.slice(value.range![1])) ?? [];
  return rest && `${key}: YAML drops ${quote(rest)} as a comment; put the whole text in quotes`;
}

/** Two entries of a list that may have been meant as one number, as in `[40, 1,000]`. */
export interface SplitNumber {
  readonly message: string;
  /** Whether it cannot be two numbers, since nobody writes the second as `000`. */
  readonly isCertain: boolean;
}

/** Finds a comma within a number in a list, where the list's other commas have a space after them. */
export function splitNumberIn(list: yaml.YAMLSeq, text: string): SplitNumber | undefined {
  if (!list.flow) return undefined;
  const entries = text.slice(list.range![0] + 1, list.range![1] - 1);
  if (!/^[\d\s.,+-]*$/.test(entries)) return undefined;
  const [certain] = /(?<![\d.])\d{1,3}(?:,0\d\d)+(?![\d.])/.exec(entries) ?? [];
  const likely = entries.includes(", ")
    ? entries.split(/,?\s+/).find((entry) => /^\d+(,\d+|(,\d{3})+)$/.test(entry))
    : undefined;
  const number = certain ?? likely;
  if (number === undefined) return undefined;
  const message = `the comma in ${quote(number)} starts a new entry; write one number ` +
    "without separators and with a point for decimals, or put a space between two";
  return { message, isCertain: certain !== undefined };
}
