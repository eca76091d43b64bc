// Makes dist/: the library as JavaScript with type declarations, and the bundled program.
import { cpSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { asModule, withPlainImports } from "./plain_modules.ts";
import { buildProgram } from "./program.ts";

const ROOT = fileURLToPath(new URL("../../", import.meta.url));
const DIST = join(ROOT, "dist");

/** Named here, not in deno.json, so that players never download it. */
const COMPILER = "npm:typescript@5.9.3/tsc";
const ENTRY = "app/library.ts";

/** Works on a copy, because the compiler emits nothing for sources under `node_modules`. */
async function compile(): Promise<boolean> {
  const cwd = await Deno.makeTempDir({ prefix: "stackwell-" });
  try {
    for (const name of ["package.json", "engine", "agents", ENTRY]) {
      cpSync(join(ROOT, name), join(cwd, name), { recursive: true });
    }
    const args = [
      ...["run", "--quiet", "--no-config", "--no-lock", "-RWE", COMPILER, ENTRY, "--noCheck"],
      ...["--rootDir", ".", "--outDir", DIST, "--target", "es2023", "--module", "nodenext"],
      ...["--lib", "esnext", "--strict", "--declaration", "--rewriteRelativeImportExtensions"],
    ];
    return (await new Deno.Command(Deno.execPath(), { args, cwd }).spawn().status).success;
  } finally {
    await Deno.remove(cwd, { recursive: true });
  }
}

function* filesIn(folder: string): Generator<string> {
  for (const { name, isDirectory } of [...Deno.readDirSync(folder)]) {
    if (isDirectory) yield* filesIn(join(folder, name));
    else yield join(folder, name);
  }
}

function makePlain(path: string): void {
  if (path.endsWith(".json")) return Deno.removeSync(path);
  const { code, assets } = withPlainImports(Deno.readTextFileSync(path));
  Deno.writeTextFileSync(path, code);
  for (const asset of assets) {
    const built = join(dirname(path), asset);
    const bytes = Deno.readFileSync(join(ROOT, relative(DIST, built)));
    Deno.writeTextFileSync(`${built}.js`, asModule(asset, bytes));
  }
}

rmSync(DIST, { recursive: true, force: true });
if (!await compile()) Deno.exit(1);
[...filesIn(DIST)].forEach(makePlain);
await buildProgram(join(DIST, "program"));
