import stringWidth from "fast-string-width";
import { printable } from "../../engine/errors.ts";

/** Text in which every UTF-16 unit is one column wide, and so needs no slow segmenting. */
const SIMPLE = /^[\x20-\x7e\xb7\xc0-\u02af\u2010-\u2027\u2190-\u2193]*$/;

let segmenter: Intl.Segmenter | undefined;

/** The characters of a text, as a reader would count them. */
export function graphemesOf(text: string): string[] {
  if (SIMPLE.test(text)) return text.split("");
  segmenter ??= new Intl.Segmenter();
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** The columns that a text takes: two for a CJK character or an emoji, none for a mark. */
export function textWidth(text: string): number {
  if (SIMPLE.test(text)) return text.length;
  return graphemesOf(text).reduce((sum, part) => sum + Math.min(stringWidth(part), 2), 0);
}

/** The text without control characters, ending in `…` if it is wider than `width`. */
export function cut(text: string, width: number): string {
  const safe = harmless(text);
  if (textWidth(safe) <= width) return safe;
  return width < 1 ? "" : `${startOf(safe, width - 1)}…`;
}

/** The text without control characters, in lines no wider than `width`. */
export function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  let line = "";
  for (const word of text.split(/[ \t\r\n]+/).map(harmless)) {
    const joined = line === "" ? word : `${line} ${word}`;
    if (textWidth(joined) <= width) {
      line = joined;
      continue;
    }
    if (line !== "") lines.push(line);
    const pieces = broken(word, width);
    line = pieces.pop()!;
    lines.push(...pieces);
  }
  return line === "" ? lines : [...lines, line];
}

function harmless(text: string): string {
  return SIMPLE.test(text) ? text : printable(text);
}

function startOf(text: string, width: number): string {
  const [start] = broken(text, width);
  return textWidth(start) <= width ? start : "";
}

/** Pieces that fit the width, or are a single character. */
function broken(text: string, width: number): string[] {
  const pieces = [""];
  let used = 0;
  for (const part of graphemesOf(text)) {
    const columns = textWidth(part);
    if (used > 0 && used + columns > width) {
      pieces.push("");
      used = 0;
    }
    pieces[pieces.length - 1] += part;
    used += columns;
  }
  return pieces;
}
