import { createHash, type Hash } from "node:crypto";
import { fileURLToPath, pathToFileURL } from "node:url";
import { BUILT_IN_AGENTS } from "../../agents/registry.ts";
import { codeFilesOf, plainlyNamedFiles } from "./programs/files.ts";
import { type AgentSpec, isFile } from "./spec.ts";

/**
 * The first release hashed only the names of some built-in agents. Each keeps that fingerprint for
 * as long as it has that release's weights, so that result files from then still resume.
 */
const FIRST_FINGERPRINTS: Readonly<Record<string, string>> = {
  "4e94622d7cffce28": "4f572697dc6bec99",
  "29a8eee38ec9c4e0": "8974d91dc18c38d4",
};

/** A module as `deno info` lists it. */
interface ModuleInfo {
  readonly specifier: string;
  readonly dependencies?: { specifier: string; code?: { specifier?: string } }[];
}

/**
 * A hash of what an agent is made of, to notice when it has changed between two parts of a run.
 * It covers a module's own imports, and the code that a command line names. A program's has two
 * parts, of which the first release stored only the first. Compare them with `isSameAgent`.
 */
export async function fingerprintOf(spec: AgentSpec): Promise<string> {
  const hash = createHash("sha256");
  if (spec.kind === "program") {
    hash.update(spec.isBot ? `tbp:${spec.command}` : spec.command);
    const first = await digestWith(hash, plainlyNamedFiles(spec));
    return `${first}-${await digestWith(createHash("sha256"), codeFilesOf(spec))}`;
  }
  hash.update(`+${spec.lookahead}`);
  if (spec.kind === "builtIn") {
    const model = await BUILT_IN_AGENTS[spec.name].model();
    const weights = model && ("kind" in model ? model.tables : model.weights);
    hash.update(JSON.stringify([spec.name, weights]));
  }
  const fingerprint = await digestWith(hash, await filesOf(spec));
  return FIRST_FINGERPRINTS[fingerprint] ?? fingerprint;
}

/** A hash of a module and its own imports. */
export async function fingerprintOfModule(path: string): Promise<string> {
  return await digestWith(createHash("sha256"), await filesImportedBy(path));
}

/** Whether two fingerprints agree in all the parts that both have. */
export function isSameAgent(one: string, other: string): boolean {
  return one === other || one.startsWith(`${other}-`) || other.startsWith(`${one}-`);
}

async function digestWith(hash: Hash, paths: readonly string[]): Promise<string> {
  for (const path of paths) {
    for await (const chunk of (await Deno.open(path)).readable) hash.update(chunk);
  }
  return hash.digest("hex").slice(0, 16);
}

/** The user's files that an agent is made of. */
export async function filesOf(spec: AgentSpec): Promise<string[]> {
  if (spec.kind === "builtIn") return [];
  if (spec.kind === "program") return [...plainlyNamedFiles(spec), ...codeFilesOf(spec)];
  if (spec.kind === "module") return await filesImportedBy(spec.path);
  return [spec.path, ...spec.features ? await filesImportedBy(spec.features.path) : []];
}

async function filesImportedBy(path: string): Promise<string[]> {
  const { resolutionFlags } = await import("./modules/import_map.ts");
  // Given as a path, `C:\mine.ts` would be read as a URL.
  const args = ["info", "--json", ...resolutionFlags(path), pathToFileURL(path).href];
  const { stdout, success } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (!success) return [path];
  const { roots, modules }: { roots: string[]; modules: ModuleInfo[] } = JSON.parse(
    new TextDecoder().decode(stdout),
  );
  const reached = new Set(roots);
  for (const url of reached) {
    const imports = modules.find(({ specifier }) => specifier === url)?.dependencies ?? [];
    for (const { specifier, code } of imports) {
      const isOwn = code?.specifier?.startsWith("file:") && !/^stackwell(\/|$)/.test(specifier);
      if (isOwn) reached.add(code!.specifier!);
    }
  }
  return [...reached].map((url) => fileURLToPath(url)).filter(isFile);
}
