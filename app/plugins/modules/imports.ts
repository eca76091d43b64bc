import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import stripJsonComments from "strip-json-comments";
import config from "../../../deno.json" with { type: "json" };
import { programFile } from "../../program_files.ts";

type Imports = Record<string, string>;

/**
 * The flags with which `deno` resolves a user's module: its project's imports and dependencies,
 * our library under its package name, and the module itself as `stackwell:agent`.
 * Deno's own search for them would refuse our TypeScript when that lies in `node_modules`.
 */
export function resolutionFlags(modulePath: string): string[] {
  const folder = dirname(modulePath);
  const imports = {
    ...packageImports(folder),
    ...denoImports(folder),
    ...libraryImports(),
    "stackwell:agent": pathToFileURL(modulePath).href,
  };
  const map = encodeURIComponent(JSON.stringify({ imports }));
  return ["--no-config", "--node-modules-dir=none", `--import-map=data:application/json,${map}`];
}

/** What `deno info` says of a module and all that it imports. */
interface ModuleGraph {
  readonly roots: readonly string[];
  readonly modules: readonly {
    readonly specifier: string;
    readonly dependencies?: readonly { readonly code?: { readonly specifier?: string } }[];
  }[];
}

/**
 * A module and the local files that it imports, whether they exist or not, but not our library.
 * Undefined if Deno fails.
 */
export async function filesImportedBy(path: string): Promise<string[] | undefined> {
  // Given as a path, `C:\mine.ts` would be read as a URL.
  const args = ["info", "--json", ...resolutionFlags(path), pathToFileURL(path).href];
  const { stdout, success } = await new Deno.Command(Deno.execPath(), { args }).output();
  if (!success) return undefined;
  const { roots, modules }: ModuleGraph = JSON.parse(new TextDecoder().decode(stdout));
  const library = Object.values(libraryImports());
  const reached = new Set(roots);
  for (const url of reached) {
    const imports = modules.find(({ specifier }) => specifier === url)?.dependencies ?? [];
    for (const { code } of imports) {
      if (code?.specifier && !library.includes(code.specifier)) reached.add(code.specifier);
    }
  }
  return [...reached].filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url));
}

function libraryImports(): Imports {
  const entries = Object.entries(config.imports);
  return Object.fromEntries(entries.map(([name, target]) => [name, programFile(target).href]));
}

function packageImports(folder: string): Imports {
  const { dependencies, devDependencies } = nearestJson(folder, "package.json")?.data ?? {};
  const ranges = Object.entries({ ...strings(devDependencies), ...strings(dependencies) });
  return Object.fromEntries(ranges.flatMap(([name, range]) => {
    // A package from a path or from git must not be taken for its namesake in the registry.
    if (/^(?!npm:).*[:/]/.test(range)) return linkedEntry(folder, name);
    const installed = nearestJson(folder, join("node_modules", name, "package.json"))?.data;
    if (installed) return withSubpaths(name, `npm:${installed.name}@${installed.version}`);
    return withSubpaths(name, range.startsWith("npm:") ? range : `npm:${name}@${range}`);
  }));
}

function linkedEntry(folder: string, name: string): string[][] {
  try {
    return [[name, pathToFileURL(createRequire(join(folder, "_")).resolve(name)).href]];
  } catch {
    return [];
  }
}

function denoImports(folder: string): Imports {
  const project = nearestJson(folder, "deno.json", "deno.jsonc");
  if (project === undefined) return {};
  return Object.fromEntries(
    Object.entries(strings(project.data.imports)).flatMap(([name, target]) =>
      /^(npm|jsr):[^/].*[^/]$/.test(target)
        ? withSubpaths(name, target)
        : [[name, URL.parse(target, pathToFileURL(project.path))?.href ?? target]]
    ),
  );
}

/** Entries for a package and for the files inside it. */
function withSubpaths(name: string, target: string): string[][] {
  return [[name, target], [`${name}/`, `${target.replace(":", ":/")}/`]];
}

/** The nearest readable JSON file of one of these names, in the folder or above it. */
function nearestJson(
  folder: string,
  ...names: string[]
): { path: string; data: Record<string, unknown> } | undefined {
  for (const path of names.map((name) => join(folder, name))) {
    try {
      const text = legacyHookDecode(Deno.readFileSync(path));
      return { path, data: { ...JSON.parse(stripJsonComments(text, { trailingCommas: true })) } };
    } catch {
      // If the module needs what this file lists, its import will say so.
    }
  }
  return dirname(folder) === folder ? undefined : nearestJson(dirname(folder), ...names);
}

function strings(table: unknown): Imports {
  const entries = Object.entries(table ?? {});
  return Object.fromEntries(entries.filter(([, value]) => typeof value === "string"));
}
