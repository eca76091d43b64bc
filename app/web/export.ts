import { createHash } from "node:crypto";
import { join } from "node:path";
import * as v from "valibot";
import { InputError, orUndefined, printable } from "../../engine/errors.ts";
import { userPath } from "../formats/read.ts";
import { writeAtomically, writingTo } from "../formats/write.ts";
import type { Pack } from "../player/puzzles/pack.ts";
import type { Bundle } from "./bundle.ts";
import { INSTALL_TAGS, installFiles } from "./install.ts";
import { type PageSetup, SITE_FILES } from "./protocol.ts";

/** Names each file that an export wrote, with a hash of its text. */
const RECORD = "stackwell-export.json";
const RECORD_SCHEMA = v.object({ format: v.literal(1), files: v.record(v.string(), v.string()) });

/** The files of an export, by name. */
export type Site = Readonly<Record<string, string | Uint8Array<ArrayBuffer>>>;
type Hashes = Readonly<Record<string, string>>;

/** The files of a page that needs no server of ours. */
export function siteFiles(bundle: Bundle, setup: PageSetup, pack: Pack): Site {
  const { "site.js": main, [SITE_FILES.worker]: worker, ...shared } = bundle;
  const files = {
    ...shared,
    ...installFiles(),
    "main.js": main,
    [SITE_FILES.setup]: JSON.stringify(setup),
    [SITE_FILES.pack]: JSON.stringify(pack),
  };
  const version = hashOf(JSON.stringify([files, worker]));
  const site = { version, hashes: hashesOf(files) };
  return {
    ...files,
    // Some hosts add to a page or minify it, so the worker knows it by this mark, and not by a hash.
    "index.html": bundle["index.html"].replace("</head>", `  ${INSTALL_TAGS}\n  $&`).replace(
      "</body>",
      `  <data hidden value="${version}"></data>\n  $&`,
    ),
    [SITE_FILES.worker]: `const SITE = ${JSON.stringify(site)};\n${worker}`,
  };
}

/**
 * Writes the files into a folder, in place of an earlier export. If any other file is in their way,
 * throws an `InputError` and changes nothing.
 */
export function writeSite(folder: string, files: Site): void {
  const pathOf = (name: string): string => userPath(join(folder, name));
  const refuse = (why: string): never => {
    throw new InputError(`cannot export to ${printable(folder)}: ${why}`);
  };
  if (orUndefined(() => Deno.statSync(pathOf("")))?.isDirectory === false) {
    refuse("it is not a folder");
  }
  const hashes = hashesOf(files);
  const earlier = recordAt(pathOf(RECORD)) ??
    refuse(`its ${RECORD} is damaged or from a newer Stackwell; choose another folder`);
  // A file that already has its new text is that of an export which was cut short.
  const isOwn = (name: string): boolean => {
    const hash = hashAt(pathOf(name));
    return hash !== undefined && (hash === earlier[name] || hash === hashes[name]);
  };
  const foreign = Object.keys(files).find((name) => exists(pathOf(name)) && !isOwn(name));
  if (foreign) {
    refuse(`its ${foreign} is not as an export left it; move it, or choose another folder`);
  }

  writingTo(folder, () => Deno.mkdirSync(pathOf(""), { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeAtomically(join(folder, name), text);
  writingTo(folder, () => {
    for (const { name } of Array.from(Deno.readDirSync(pathOf("")))) {
      const isOutdated = Object.hasOwn(earlier, name) && !Object.hasOwn(files, name);
      if (isOutdated && isOwn(name)) Deno.removeSync(pathOf(name));
    }
  });
  writeAtomically(
    join(folder, RECORD),
    `${JSON.stringify({ format: 1, files: hashes }, null, 2)}\n`,
  );
}

/** What the last export wrote, which may be nothing. Undefined if its record cannot be read. */
function recordAt(path: string): Hashes | undefined {
  if (!exists(path)) return {};
  return orUndefined(() => v.parse(RECORD_SCHEMA, JSON.parse(textAt(path)!)).files);
}

function exists(path: string): boolean {
  return orUndefined(() => Deno.lstatSync(path)) !== undefined;
}

function hashAt(path: string): string | undefined {
  const text = textAt(path);
  return text === undefined ? undefined : hashOf(text);
}

/** The text of a plain file. A link is never ours, wherever it leads. */
function textAt(path: string): string | undefined {
  const text = orUndefined(() => Deno.lstatSync(path).isFile && Deno.readTextFileSync(path));
  return typeof text === "string" ? text.replace(/^\ufeff/, "") : undefined;
}

function hashesOf(files: Site): Hashes {
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, hashOf(text)]));
}

/**
 * Line ends do not count, since Git may change them. page/offline.js checks these hashes, and reads
 * every file as text, even a picture.
 */
function hashOf(content: string | Uint8Array): string {
  const text = typeof content === "string" ? content : new TextDecoder().decode(content);
  return createHash("sha256").update(text.replaceAll("\r\n", "\n")).digest("hex").slice(0, 16);
}
