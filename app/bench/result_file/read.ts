import * as v from "valibot";
import { InputError, printable } from "../../../engine/errors.ts";
import { checkData } from "../../formats/check.ts";
import { type NumberedLine, readLines } from "../../formats/read.ts";
import { shardName } from "../plan.ts";
import { type GameResult, seatsOf } from "../result_table.ts";
import type { ResultEntry, Results } from "../results.ts";
import { seriesName } from "../series.ts";
import { FORMAT, type Header, LINE_STARTS } from "./format.ts";
import { fromFormat1, withCurrentFingerprints, withStatedGarbage } from "./migrate.ts";
import { gameSchema, HEADER_SCHEMA, outOfTimeSchema } from "./schema.ts";

const MAX_LINE_LENGTH = 2 ** 20;

/** Reads one result file: first its header, then its games. Mistakes are `InputError`s. */
export class ResultReader implements AsyncDisposable {
  readonly #name: string;
  readonly #lines: AsyncGenerator<NumberedLine>;
  #number = 0;
  #torn = false;
  #isMigrated = false;

  constructor(path: string, lines = readLines(path, MAX_LINE_LENGTH)) {
    this.#name = printable(path);
    this.#lines = lines;
  }

  /** Whether the file ended in a line that was only partly written. */
  get torn(): boolean {
    return this.#torn;
  }

  /** Whether the header, once read, has an earlier format. */
  get isMigrated(): boolean {
    return this.#isMigrated;
  }

  /** Undefined if the run was killed before it had written a header. */
  async header(): Promise<Header | undefined> {
    const data = await this.#next(LINE_STARTS.header);
    if (data === undefined) return undefined;
    if (!isHeader(data)) this.#refuse(NO_RESULT_FILE);
    if (typeof data.format === "number" && data.format > FORMAT) {
      this.#refuse(`format ${data.format} is from a newer Stackwell; this one reads ${FORMAT}`);
    }
    if (!("plan" in data)) this.#refuse(NO_RESULT_FILE);
    const { format, plan: stored, shard } = checkData(HEADER_SCHEMA, data, this.#place());
    const plan = withStatedGarbage(withCurrentFingerprints(stored));
    if (format === FORMAT) return { plan, shard };
    this.#isMigrated = true;
    return { plan: fromFormat1(plan), shard };
  }

  /**
   * Reads the later lines into `results`, which may be those of a run with more agents or games.
   * @param admit Gives an entry the agents' numbers in that run, or gives nothing to pass it over.
   */
  async entries(
    { plan, shard }: Header,
    results: Results,
    admit: (entry: ResultEntry) => ResultEntry | undefined = (entry) => entry,
  ): Promise<void> {
    const [game, outOfTime] = [gameSchema(plan), outOfTimeSchema(plan)];
    while (true) {
      const data = await this.#next(LINE_STARTS.game);
      if (data === undefined) return;
      const read = v.is(game, data) || v.is(outOfTime, data) ? data : this.#checkSlowly(game, data);
      if (read.end !== "slow" && read.game % shard.count !== shard.index - 1) {
        this.#refuse(`game ${read.game} is no part of shard ${shardName(shard)}`);
      }
      const entry = admit(read);
      if (entry === undefined) continue;
      if (entry.end !== "slow" && results.tableFor(entry)?.has(entry.game) !== false) {
        const series = seriesName(plan, seatsOf(read as GameResult).map(({ agent }) => agent));
        const fault = results.tableFor(entry) ? "there twice" : "no part of the run";
        this.#refuse(`game ${entry.game} of ${series} is ${fault}`);
      }
      results.add(entry);
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#lines.return(undefined);
  }

  #checkSlowly(schema: v.GenericSchema<GameResult>, data: unknown): GameResult {
    if (isHeader(data)) this.#refuse("a second file starts here; give merge each file by itself");
    return checkData(schema, data, this.#place());
  }

  /** The next line's value, or undefined at the end. */
  async #next(start: string): Promise<unknown> {
    const text = await this.#nextText();
    if (text === undefined) return undefined;
    try {
      return JSON.parse(text);
    } catch {
      const number = this.#number;
      this.#torn = isCutShort(text, start) && await this.#nextText() === undefined;
      if (this.#torn) return undefined;
      this.#number = number;
      this.#refuse(start === LINE_STARTS.header ? NO_RESULT_FILE : "the line is not valid JSON");
    }
  }

  async #nextText(): Promise<string | undefined> {
    while (true) {
      const { done, value: line } = await this.#lines.next();
      if (done) return undefined;
      this.#number = line.number;
      if (line.text === null) this.#refuse(`the line is over ${MAX_LINE_LENGTH} characters long`);
      const text = line.text.trim();
      if (text !== "") return text;
    }
  }

  #place(): string {
    return `${this.#name}:${this.#number}`;
  }

  #refuse(problem: string): never {
    throw new InputError(`${this.#place()}: ${printable(problem)}`);
  }
}

const NO_RESULT_FILE = "this is not a result file, as bench --out writes them";

function isHeader(data: unknown): data is { format: unknown } {
  return typeof data === "object" && data !== null && "format" in data;
}

/** A kill leaves the start of a line; a power cut may also leave zero bytes after it. */
function isCutShort(text: string, start: string): boolean {
  const [written] = text.split("\0", 1);
  if (written === "") return start === LINE_STARTS.game || /^\0+$/.test(text);
  return start.startsWith(written) || written.startsWith(start);
}
