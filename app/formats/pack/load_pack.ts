import { dirname, parse, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { Board } from "../../../engine/board.ts";
import { InputError, printable, quote } from "../../../engine/errors.ts";
import { classic } from "../../../engine/rules/builtin.ts";
import { type FrameRules, hasFrames } from "../../../engine/rules/rules.ts";
import { readBoard, RowsError } from "../boards/read_board.ts";
import { Document } from "../document.ts";
import { findRules } from "../find_rules.ts";
import { looksLikePath } from "../rule_names.ts";
import { readText, userPath } from "../read.ts";
import type { DataMistake, Path } from "../tidy.ts";
import { type Pack, type Puzzle, startPuzzle } from "../../player/puzzles/pack.ts";
import { commentsIn, type LineMistake } from "../yaml_traps.ts";
import { LESSONS, programFile } from "../../program_files.ts";
import { linkMistakes } from "./pack_links.ts";
import {
  PACK_SCHEMA,
  type PuzzleDraft,
  QUOTE_ROWS,
  SOUND_PARTS,
  VERSION_SCHEMA,
} from "./pack_schema.ts";

const MAX_BYTES = 256 * 1024;

/** A row, even one a little short. It must have a gap: a line of only `#` is a usual ornament. */
const ROW_WITH_GAP = /^(?=\S{0,9}[._])[#._XGTJZOSLI\d]{8,10}(?![^\s/,\]])/i;

/** Told of what can be read but may not be what was meant. */
type Warn = (message: string) => void;

/** Reads a pack; by default the one that comes with the game. */
export async function loadPack(
  path: string = fileURLToPath(programFile(LESSONS)),
  warn?: Warn,
): Promise<Pack> {
  return await parsePack(await readText(path, MAX_BYTES), path, warn);
}

/** Checks and resolves a pack's text. The `InputError` has a line for each mistake in it. */
export async function parsePack(text: string, path: string, warn?: Warn): Promise<Pack> {
  const lostRows = rowsTakenForComments(text);
  const document = documentOf(text, path, lostRows);
  document.check(VERSION_SCHEMA);
  const whole = document.inspect(PACK_SCHEMA);
  const parts = document.inspect(SOUND_PARTS);
  if (!parts.ok) throw document.error(whole.ok ? parts.mistakes : whole.mistakes);

  const { puzzles: drafts, rules, title = parse(path).name, id = title.toLowerCase() } = parts.data;
  const { order = "exits" } = parts.data;
  const resolver = new Resolver(document, text.split("\n"), path, drafts, warn);
  resolver.report(...whole.ok ? [] : whole.mistakes, ...linkMistakes(drafts, order));
  const usualRules = await resolver.rules(rules, ["rules"], classic);
  const puzzles: (Puzzle | undefined)[] = [];
  for (const index of drafts.keys()) puzzles.push(await resolver.puzzle(index, usualRules));
  resolver.refuseMistakes(lostRows);
  return {
    id,
    title: printable(title),
    order,
    puzzles: puzzles.filter((each) => each !== undefined),
  };
}

function documentOf(text: string, path: string, lostRows: readonly LineMistake[]): Document {
  try {
    return new Document(text, path);
  } catch (error) {
    // A lost row between two others breaks the YAML, whose own message would miss the cause.
    throw lostRows.length > 0 ? errorFor(path, lostRows) : error;
  }
}

/** The first of each run of a board's rows that begin with `#` outside quotes. */
function rowsTakenForComments(text: string): LineMistake[] {
  const rows = [...commentsIn(text)].filter(({ comment }) => ROW_WITH_GAP.test(comment));
  return rows.filter(({ line }, index) => rows[index - 1]?.line !== line - 1)
    .map(({ line, comment }) => ({
      line,
      message: `board: ${quote(comment)} is lost; ${QUOTE_ROWS}`,
    }));
}

function errorFor(path: string, mistakes: readonly LineMistake[]): InputError {
  const lines = mistakes.toSorted((a, b) => a.line - b.line)
    .map(({ line, message }) => `${printable(path)}:${line}: ${message}`);
  return new InputError(lines.join("\n"));
}

/** Turns drafts into puzzles, and goes on past each mistake to find the rest. */
class Resolver {
  readonly #mistakes: LineMistake[] = [];
  readonly #rules = new Map<string, ReturnType<typeof findRules>>();

  constructor(
    private readonly document: Document,
    private readonly lines: readonly string[],
    private readonly path: string,
    private readonly drafts: readonly PuzzleDraft[],
    private readonly warn?: Warn,
  ) {}

  report(...mistakes: readonly DataMistake[]): void {
    for (const { path, message } of mistakes) {
      this.#mistakes.push({ line: this.document.lineOf(path), message });
    }
  }

  refuseMistakes(lostRows: readonly LineMistake[]): void {
    // A board that lost all its rows has been reported as empty, with the same advice.
    const isAdvised = this.#mistakes.some(({ message }) => message.endsWith(QUOTE_ROWS));
    const all = [...this.#mistakes, ...isAdvised ? [] : lostRows];
    if (all.length > 0) throw errorFor(this.path, all);
  }

  async puzzle(index: number, usualRules: FrameRules): Promise<Puzzle | undefined> {
    const draft = this.drafts[index];
    const { id, title, queue, goal } = draft;
    const rules = await this.rules(draft.rules, ["puzzles", index, "rules"], usualRules);
    const board = await this.#board(draft.board ?? "", ["puzzles", index, "board"], rules);
    if (!id || !title || !queue || !goal || !board) return undefined;

    const exits = Object.entries(draft.exits ?? {})
      .map(([name, to]) => ({ name, to: this.drafts.findIndex((other) => other.id === to) }));
    const coach = (draft.coach ?? "").split("\n").map(printable).filter((line) => line !== "");
    const puzzle = { id, title: printable(title), rules, board, queue, goal, coach, exits };
    if (startPuzzle(puzzle).match.end) {
      const message = "board: it leaves the first piece no room";
      this.report({ path: ["puzzles", index, "board"], message });
    }
    return puzzle;
  }

  /** A rule file is looked for beside the pack. */
  async rules(named: string | undefined, at: Path, usual: FrameRules): Promise<FrameRules> {
    if (named === undefined) return usual;
    const wanted = looksLikePath(named) ? resolve(dirname(userPath(this.path)), named) : named;
    return await this.#attempt(at, async () => {
      if (!this.#rules.has(wanted)) this.#rules.set(wanted, findRules(wanted));
      const { rules } = await this.#rules.get(wanted)!;
      if (hasFrames(rules)) return rules;
      throw new InputError(`${quote(named)} has no moves, so only agents can play it`);
    }) ?? usual;
  }

  async #board(text: string, at: Path, rules: FrameRules): Promise<Board | undefined> {
    const line = this.document.lineOf(at);
    const warn = (message: string): void =>
      this.warn?.(`${printable(this.path)}:${line}: board: ${message}`);
    return await this.#attempt(at, async () => {
      try {
        return (await readBoard(text, rules, { warn })).board;
      } catch (error) {
        if (!(error instanceof RowsError)) throw error;
        const rowLines = this.#linesOf(error.rows, line);
        for (const { row, message } of error.mistakes) {
          this.#mistakes.push({ line: rowLines[row], message: `board: ${message}` });
        }
      }
    });
  }

  /** The line of each row. YAML gives only the block's first line, so the rows are searched for. */
  #linesOf(rows: readonly string[], first: number): number[] {
    let line = first;
    let rest = this.#wordsOn(line);
    return rows.map((row) => {
      // A height or a blank line may stand between.
      const ahead = [1, 2].find((more) => this.#wordsOn(line + more).includes(row));
      if (!rest.includes(row) && ahead) rest = this.#wordsOn(line += ahead);
      rest = rest.slice(rest.indexOf(row) + 1);
      return line;
    });
  }

  #wordsOn(line: number): string[] {
    return (this.lines[line - 1] ?? "").split(/[\s"',[\]]+/);
  }

  async #attempt<T>(at: Path, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.report({ path: at, message: `${at.at(-1)}: ${error.message}` });
    }
  }
}
