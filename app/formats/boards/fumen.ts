import type { Board } from "../../../engine/board.ts";
import { InputError, orUndefined, quote } from "../../../engine/errors.ts";
import { parsePieces } from "../../../engine/notation.ts";
import { paintedRows } from "../../../engine/replay/own_position.ts";
import type { Diagram, Queue } from "../../player/own_position.ts";

// The library is CommonJS, so it is imported only when needed, to spare `play`'s first frame.
// In the page's bundle it has only a default export.

const VIEWER = "https://fumen.zui.jp/?";
const FIELD_ROWS = 23;

/** The version, then the data up to the first character that can be no part of it. */
const FUMEN = /(\d{3})@([A-Za-z0-9+/?\s]*)/;
/** Fumen's comment for a queue: the held piece, the one in play, and those to come. */
const QUIZ = /^#Q=\[([TJZOSLI]?)\]\(([TJZOSLI]?)\)([TJZOSLI]*)/;

interface Page {
  readonly rows: string[];
  readonly comment: string;
  readonly operation?: { readonly type: string };
}

/** Whether a text is meant as a fumen string or link, be it sound or not. */
export function isFumen(text: string): boolean {
  return /^\W*https?:\/\//i.test(text) || FUMEN.test(unescaped(text));
}

/** The first page of a fumen, bare or anywhere in a link. Its rows stand top first. */
export async function readFumen(text: string): Promise<Queue & { readonly rows: string[] }> {
  const [, version, data] = FUMEN.exec(unescaped(text)) ?? [];
  if (data === undefined) {
    throw new InputError(`${quote(text)} holds no fumen; open it, and copy the link with "115@"`);
  }
  const { decoder } = (await import("tetris-fumen")).default;
  const decoded = (candidate: string): Page[] =>
    decoder.decode(`v${version}@${candidate}`).map(({ field, comment, operation }) => (
      { comment, operation, rows: field.str({ reduced: true, garbage: false }).match(/.+/g) ?? [] }
    ));
  // A space is either where a long string was wrapped, or where other words begin.
  const pages = [data, data.trim().split(/\s/)[0]]
    .map((candidate) => orUndefined(() => decoded(candidate)))
    .find((each) => each?.length);
  if (pages === undefined) {
    throw new InputError(`${quote(text)} is cut short, or is no fumen of version 115 or 110`);
  }
  const filled = pages.findIndex(({ rows }) => rows.length > 0);
  if (filled > 0) {
    throw new InputError(
      `the fumen's first page has no squares, and only that is read; page ${filled + 1} has some`,
    );
  }
  const [{ rows, comment, operation }] = pages;
  const [, hold = "", current = operation?.type ?? "", next = ""] = QUIZ.exec(comment) ?? [];
  return { rows, pieces: parsePieces(current + next), hold: parsePieces(hold)[0] ?? null };
}

/** A link that shows these diagrams, one a page. */
export async function fumenLink(diagrams: readonly Diagram[]): Promise<string> {
  const { encoder, Field } = (await import("tetris-fumen")).default;
  const pages = diagrams.map(({ board, pieces: [current = "", ...next], hold }) => ({
    field: Field.create(marksOf(board)),
    comment: current === "" ? "" : `#Q=[${hold ?? ""}](${current})${next.join("")}`,
  }));
  // The question marks are only places to wrap at, and chat programs cut links there.
  return VIEWER + encoder.encode(pages).replaceAll("?", "");
}

function marksOf(board: Board): string {
  return paintedRows(board).slice(-FIELD_ROWS).join("").replaceAll(".", "_").replaceAll("#", "X");
}

/** A link inside another link has been escaped twice. */
function unescaped(text: string): string {
  return text.replace(/%(?:25)*([0-7][0-9a-f])/gi, (_, code) => {
    return String.fromCharCode(parseInt(code, 16));
  });
}
