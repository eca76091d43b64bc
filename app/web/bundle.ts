import { createHash } from "node:crypto";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { Failure, orUndefined, printable } from "../../engine/errors.ts";
import { writeAtomically } from "../formats/write.ts";
import { IS_BUNDLED, programFile } from "../program_files.ts";

/** The page's files, by name. */
export type Bundle = Readonly<Record<string, string>>;

const ROOT = fileURLToPath(programFile("./"));
const PAGE = join(ROOT, "app", "web", "page");
const CACHE = join(ROOT, "dist", "web.json");
/** The name of the page's files in the bundled program, which has no sources to make them from. */
export const PACKED_PAGE = "page.json";

const ENTRIES = ["main.ts", "site.ts", "worker.ts", "page.css"];
const ASSETS = ["index.html", "icon.svg", "offline.js"];
/** All that the page may be made from. */
const SOURCES = ["engine", "agents", "render", "app", "deno.json"];

/** The page's files: those made earlier from the same sources, or else new ones. */
export async function loadBundle(): Promise<Bundle> {
  if (IS_BUNDLED) return JSON.parse(await Deno.readTextFile(programFile(PACKED_PAGE)));
  const sources = fingerprint();
  const cached = readCache();
  if (cached?.sources === sources) return cached.bundle;
  const bundle = await compilePage();
  // The checkout may be read-only. The bundle is then made again next time.
  orUndefined(() => writeCache({ sources, bundle }));
  return bundle;
}

interface Cache {
  readonly sources: string;
  readonly bundle: Bundle;
}

function readCache(): Cache | undefined {
  return orUndefined(() => JSON.parse(Deno.readTextFileSync(CACHE)));
}

function writeCache(cache: Cache): void {
  Deno.mkdirSync(dirname(CACHE), { recursive: true });
  writeAtomically(CACHE, JSON.stringify(cache));
}

/** A hash of the sources' contents. Dates would not do: git changes them. */
function fingerprint(): string {
  const hash = createHash("sha256");
  const add = (path: string): void => {
    if (Deno.statSync(path).isFile) hash.update(Deno.readFileSync(path));
    else for (const name of namesIn(path)) add(join(path, name));
  };
  for (const source of SOURCES) add(join(ROOT, source));
  return hash.digest("hex");
}

/** Splitting the code keeps each agent, and its weights, out of the first load. */
export async function compilePage(): Promise<Bundle> {
  const folder = await Deno.makeTempDir({ prefix: "stackwell-" });
  try {
    const { success, stderr } = await new Deno.Command(Deno.execPath(), {
      args: [
        ...["bundle", "--quiet", "--platform=browser", "--minify", "--code-splitting"],
        ...["--config=deno.json", "--lock=deno.lock", `--outdir=${folder}`],
        ...ENTRIES.map((name) => join(PAGE, name)),
      ],
      cwd: ROOT,
    }).output();
    if (!success) throw new Failure(`cannot build the page: ${firstLine(stderr)}`);
    return { ...textsOf(folder, namesIn(folder)), ...textsOf(PAGE, ASSETS) };
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

function namesIn(folder: string): string[] {
  const names = Array.from(Deno.readDirSync(folder), ({ name }) => name);
  return names.filter((name) => !name.startsWith(".")).sort();
}

function textsOf(folder: string, names: readonly string[]): Bundle {
  return Object.fromEntries(names.map((name) => [name, Deno.readTextFileSync(join(folder, name))]));
}

function firstLine(output: Uint8Array): string {
  return printable(
    stripVTControlCharacters(new TextDecoder().decode(output)).trim().split("\n")[0],
  );
}
