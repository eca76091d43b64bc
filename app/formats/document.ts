import stripJsonComments from "strip-json-comments";
import type * as v from "valibot";
import * as yaml from "yaml";
import { InputError, orUndefined, printable } from "../../engine/errors.ts";
import { type Checked, inspect, MAX_DEPTH, TOO_DEEP } from "./check.ts";
import { readText } from "./read.ts";
import { type DataMistake, NUMBER, type Path, THOUSANDS } from "./tidy.ts";
import { cutText, slipIn, type SplitNumber, splitNumberIn, syntaxMistake } from "./yaml_traps.ts";
import { folded } from "../player/suggest.ts";

/** Aliases can make a small file stand for a huge or endless one. */
const MAX_ALIASES = 100;
/** Parsing takes time and memory by the token, and a file of a few megabytes can hold millions. */
const MAX_TOKENS = 200_000;

/** A YAML or JSON file that has been read, and that can say on which line each value stands. */
export class Document {
  /** The content, not yet checked. An empty file holds no keys. */
  readonly data: unknown;
  /** The lists of numbers in which a comma may have been meant as a part of one. */
  readonly splitNumbers: (DataMistake & SplitNumber)[] = [];
  readonly #name: string;
  readonly #lines = new yaml.LineCounter();
  readonly #tree: yaml.Document;

  /** Reads a file that the user named. */
  static async read(path: string, maxBytes: number): Promise<Document> {
    return new Document(await readText(path, maxBytes), path);
  }

  /** Throws an `InputError` if the text is no YAML. */
  constructor(text: string, name: string) {
    this.#name = printable(name);
    // Text copied from a web page has no-break spaces where YAML needs plain ones.
    const source = withoutComments(text.replaceAll("\u00a0", " "));
    if (hasTooManyTokens(source)) {
      throw new InputError(
        `${this.#name}: the file is over the limit of ${MAX_TOKENS} YAML tokens`,
      );
    }
    this.#tree = yaml.parseDocument(source, {
      lineCounter: this.#lines,
      prettyErrors: false,
      stringKeys: true,
      // The library's own check takes quadratic time.
      uniqueKeys: false,
    });
    const [error] = this.#tree.errors;
    if (error?.code === "RESOURCE_EXHAUSTION") this.#refuse(error.pos[0], TOO_DEEP);
    if (error !== undefined) {
      const { line, message } = syntaxMistake(error, source, this.#lines);
      throw new InputError(`${this.#name}:${line}: ${message}`);
    }
    this.#checkTree(source);
    try {
      this.data = this.#tree.toJS({ maxAliasCount: MAX_ALIASES }) ?? {};
    } catch {
      throw new InputError(`${this.#name}: its aliases repeat over ${MAX_ALIASES} times`);
    }
  }

  /** The checked content. The first mistake is an `InputError` with its file, line and key. */
  check<S extends v.GenericSchema>(schema: S): v.InferOutput<S> {
    const checked = this.inspect(schema);
    if (checked.ok) return checked.data;
    throw this.error(checked.mistakes.slice(0, 1));
  }

  /** The checked content, or every mistake in it. */
  inspect<S extends v.GenericSchema>(schema: S): Checked<v.InferOutput<S>> {
    return inspect(schema, this.data);
  }

  /** An error with one line for each mistake, in the order of the file: `rules.yaml:3: …`. */
  error(mistakes: readonly DataMistake[]): InputError {
    const lines = mistakes.map(({ path, message }) => ({ line: this.lineOf(path), message }))
      .sort((a, b) => a.line - b.line)
      .map(({ line, message }) => `${this.#name}:${line}: ${message}`);
    return new InputError([...new Set(lines)].join("\n"));
  }

  /** The line of the value at `path`, or of the nearest thing around it that exists. */
  lineOf(path: Path): number {
    let node: unknown = this.#tree.contents;
    let offset = startOf(node) ?? 0;
    for (const key of path) {
      const pair = yaml.isMap(node) ? pairFor(node, key) : undefined;
      node = yaml.isSeq(node) ? node.items[Number(key)] : pair?.value;
      offset = startOf(pair?.key ?? node) ?? offset;
    }
    return this.#lines.linePos(offset).line;
  }

  #checkTree(source: string): void {
    const { contents } = this.#tree;
    // Where no line has a proper key, the whole file is one long word to YAML.
    const slip = yaml.isScalar(contents) && slipIn(source.slice(startOf(contents)).split("\n")[0]);
    if (slip) this.#refuse(startOf(contents)!, slip);
    let aliases = 0;
    yaml.visit(this.#tree, (_, node, ancestors) => {
      const refuse = (problem: string): never => this.#refuse(startOf(node) ?? 0, problem);
      if (ancestors.length > 2 * MAX_DEPTH) refuse(TOO_DEEP);
      if (yaml.isMap(node)) this.#refuseDoubledKeys(node);
      if (yaml.isSeq(node)) {
        const split = splitNumberIn(node, source);
        if (split) this.splitNumbers.push({ ...split, path: pathTo(node, ancestors) });
      }
      const cut = yaml.isPair(node) && cutText(node, source);
      if (cut) this.#refuse(startOf(node.key) ?? 0, cut);
      if (yaml.isScalar(node) && needsSchema(node)) node.value = node.source;
      if (!yaml.isAlias(node)) return;
      if (++aliases > MAX_ALIASES) refuse(`there are over ${MAX_ALIASES} aliases`);
      const target = node.resolve(this.#tree);
      if (target === undefined) refuse(`no anchor &${printable(node.source)} comes before here`);
      else if (ancestors.includes(target)) refuse("an alias stands inside its own anchor");
    });
  }

  #refuseDoubledKeys(map: yaml.YAMLMap): void {
    const seen = new Set<string>();
    for (const { key } of map.items) {
      const name = String(key);
      if (seen.has(name)) this.#refuse(startOf(key) ?? 0, `"${printable(name)}" is given twice`);
      seen.add(name);
    }
  }

  #refuse(offset: number, problem: string): never {
    throw new InputError(`${this.#name}:${this.#lines.linePos(offset).line}: ${problem}`);
  }
}

/** Blanks the comments of JSON, which YAML would take for values. Other text is left as it is. */
function withoutComments(text: string): string {
  const json = stripJsonComments(text, { trailingCommas: true });
  return json === text || orUndefined(() => JSON.parse(json)) === undefined ? text : json;
}

function hasTooManyTokens(text: string): boolean {
  return !new yaml.Lexer().lex(text).drop(MAX_TOKENS).next().done;
}

/** Only the schema knows whether 007 or 1.10 is a number or a name, and whether 1.125 is in doubt. */
function needsSchema({ value, source = "" }: yaml.Scalar): boolean {
  return NUMBER.test(source) && (String(value) !== source || THOUSANDS.test(source));
}

/** The keys and indexes that lead to a node, from the nodes around it. */
function pathTo(node: unknown, ancestors: readonly unknown[]): Path {
  return ancestors.flatMap((outer, depth): Path => {
    if (yaml.isPair(outer)) return [String(outer.key)];
    return yaml.isSeq(outer) ? [outer.items.indexOf(ancestors[depth + 1] ?? node)] : [];
  });
}

function pairFor({ items }: yaml.YAMLMap, key: string | number): yaml.Pair | undefined {
  return items.find((pair) => String(pair.key) === key) ??
    items.find((pair) => folded(pair.key) === folded(key));
}

function startOf(node: unknown): number | undefined {
  return yaml.isNode(node) ? node.range?.[0] : undefined;
}
