import { dirname, resolve } from "node:path";
import * as v from "valibot";
import * as yaml from "yaml";
import { InputError, quote } from "../../engine/errors.ts";
import { Document } from "../formats/document.ts";
import { builtInRules, knownRules, looksLikePath } from "../formats/rule_names.ts";
import { formatUpTo, parsedBy } from "../formats/parsed_by.ts";
import { HANDLING, HANDLING_ALIASES } from "../formats/handling_schema.ts";
import { infoOf, userPath } from "../formats/read.ts";
import { folded } from "../player/suggest.ts";
import { writeAtomically } from "../formats/write.ts";
import { bindKeys } from "../player/keys.ts";
import { DEFAULT_SETTINGS, type Settings } from "../player/settings.ts";
import { SETTINGS } from "../formats/settings_schema.ts";

const FORMAT = 1;
const ALIASES = new Map<string, string>(Object.entries(HANDLING_ALIASES));

const NEW_FILE = `# Stackwell's settings. The menu writes here, and keeps your comments.
# A setting that is left out has its default. Options on the command line win over this file.
format: ${FORMAT}
`;

/** The settings that a file gives. An `InputError` names the file, line and key of each mistake. */
export function parseSettings(text: string, path: string): Partial<Settings> {
  const document = new Document(text, path);
  document.check(v.object({ format: formatUpTo(FORMAT) }));
  const checked = document.inspect(schemaIn(dirname(path)));
  if (!checked.ok) throw document.error(checked.mistakes);
  const given = Object.entries(checked.data).filter(([key, value]) =>
    key !== "format" && value !== null
  );
  const settings: Partial<Settings> = underOwnNames(Object.fromEntries(given), document);
  try {
    bindKeys(settings.layout ?? DEFAULT_SETTINGS.layout, settings.keys);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw document.error([{ path: ["keys"], message: `keys: this ${error.message}` }]);
  }
  return settings;
}

/** Changes some settings in the file and keeps the rest of it. A file with a mistake is left alone. */
export function writeSettings(
  path: string,
  text: string | undefined,
  changes: Partial<Settings>,
): void {
  const before = text ?? NEW_FILE;
  parseSettings(before, path);
  const document = yaml.parseDocument(before, { stringKeys: true }) as yaml.Document;
  if (!yaml.isMap(document.contents)) document.contents = emptyMapFor(document.contents);
  for (const [name, value] of Object.entries(changes)) {
    const isFile = name === "rules" && looksLikePath(String(value));
    put(
      document,
      document.contents as yaml.YAMLMap,
      name,
      isFile ? userPath(String(value)) : value,
    );
  }
  const after = document.toString({ flowCollectionPadding: false, lineWidth: 0 });
  parseSettings(after, path);

  // A rename would replace a read-only file, so check first that the file is writable.
  if (text !== undefined) Deno.openSync(path, { write: true }).close();
  writeAtomically(path, after);
}

function underOwnNames(
  given: Record<string, unknown>,
  document: Document,
): Record<string, unknown> {
  for (const [name, alias] of ALIASES) {
    if (!(alias in given)) continue;
    if (name in given) {
      const message = `${alias} is another name for ${name}; give only one of them`;
      throw document.error([{ path: [alias], message }]);
    }
    given[name] = given[alias];
    delete given[alias];
  }
  return given;
}

/** An empty value counts as none, so every entry may be null. */
function schemaIn(folder: string): v.GenericSchema<unknown, Record<string, unknown>> {
  const rules = v.pipe(v.string(), parsedBy((text: string) => rulesIn(folder, text)));
  const aliases = {
    das: HANDLING.shiftDelay,
    arr: HANDLING.shiftRepeat,
    sdf: HANDLING.softDropFactor,
  };
  const entries = Object.entries<v.GenericSchema>({ ...SETTINGS, ...aliases, rules })
    .map((
      [name, schema],
    ) => [name, schema.type === "nullable" ? v.optional(schema) : v.nullish(schema)]);
  return v.strictObject({ format: formatUpTo(FORMAT), ...Object.fromEntries(entries) });
}

function rulesIn(folder: string, text: string): string {
  const named = builtInRules(text);
  if (named !== undefined) return named.name;
  if (!looksLikePath(text)) {
    throw new InputError(`unknown rules ${quote(text)}; ${knownRules(text)}`);
  }
  const path = resolve(folder, text);
  if (infoOf(path)) return path;
  throw new InputError(`there is no file ${quote(text)}`);
}

/** An empty map for a file that holds only comments, which keeps those comments. */
function emptyMapFor(nothing: yaml.Node | null): yaml.YAMLMap {
  const { comment, commentBefore } = nothing ?? {};
  return Object.assign(new yaml.YAMLMap(), { comment, commentBefore });
}

/** Sets a key under the spelling that the file has for it, with the comments that it has. */
function put(document: yaml.Document, map: yaml.YAMLMap, name: string, value: unknown): void {
  const spellings = [folded(name), ALIASES.get(name)];
  const pairs = map.items.filter(({ key }) => spellings.includes(folded(key)));
  // Of a setting's two names, one may stand in the file with no value.
  const pair = pairs.find(({ value }) => yaml.isScalar(value) && value.value !== null) ??
    pairs.at(0);
  const old = yaml.isNode(pair?.value) ? pair.value : undefined;
  const isTable = typeof value === "object" && value !== null && !Array.isArray(value);
  if (isTable && yaml.isMap(old)) return putAll(document, old, value);

  const node = document.createNode(value);
  yaml.visit(node, { Seq: (_, list) => void (list.flow = true) });
  Object.assign(node, { comment: old?.comment, commentBefore: old?.commentBefore });
  if (pair === undefined) map.add(document.createPair(name, node));
  else pair.value = node;
}

function putAll(document: yaml.Document, map: yaml.YAMLMap, table: object): void {
  const names = Object.keys(table).map(folded);
  if (map.items.length === 0) map.flow = false;
  map.items = map.items.filter(({ key }) => names.includes(folded(key)));
  for (const [name, value] of Object.entries(table)) put(document, map, name, value);
}
