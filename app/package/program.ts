// Makes the program that the npm and pip packages carry: the sources and their libraries bundled,
// so that it starts sooner and downloads nothing. Takes the folder to put it in.
import { cpSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import config from "../../deno.json" with { type: "json" };
import { LESSONS, programFile, SCRIPTS } from "../program_files.ts";
import { compilePage, PACKED_PAGE } from "../web/bundle.ts";

const ROOT = fileURLToPath(programFile("./"));
const CHECKOUT_FLAGS = ["--config=deno.json", "--lock=deno.lock"];

/** Writes the bundled program into a folder. */
export async function buildProgram(folder: string): Promise<void> {
  // The library is among the entries so that a user's module shares its classes with our host.
  const entries = [...Object.values(SCRIPTS), ...Object.values(config.imports)];
  const flags = ["--quiet", "--code-splitting", "--external=stackwell:agent", `--outdir=${folder}`];
  await deno("bundle", ...CHECKOUT_FLAGS, ...flags, ...entries);
  for (const file of [LESSONS, "LICENSE"]) cpSync(join(ROOT, file), join(folder, file));
  Deno.writeTextFileSync(join(folder, PACKED_PAGE), JSON.stringify(await compilePage()));
  Deno.writeTextFileSync(join(folder, "deno.json"), JSON.stringify(bundleConfig(), null, 2));
  Deno.writeTextFileSync(join(folder, "LIBRARY_LICENSES"), await libraryLicenses());
}

/** The commands' tasks, from which the launchers take each command's permissions. */
function bundleConfig(): object {
  const tasks = Object.entries(config.tasks)
    .filter(([, line]) => line.includes(" main.ts"))
    .map(([name, line]) => [name, line.replace(/ --lock=\S+/, "").replace("main.ts", "main.js")]);
  const { unstable, nodeModulesDir, lock } = config;
  return { unstable, nodeModulesDir, lock, tasks: Object.fromEntries(tasks) };
}

/** The libraries' licences ask to be passed on with their code. */
async function libraryLicenses(): Promise<string> {
  const info = await deno("info", "--json", ...CHECKOUT_FLAGS, "main.ts");
  const packages: Record<string, { localPath: string }> = JSON.parse(info).npmPackages;
  return Object.entries(packages).map(([name, { localPath }]) => {
    const read = (file: string): string => Deno.readTextFileSync(join(localPath, file));
    const file = [...Deno.readDirSync(localPath)].find(({ name }) => /^licen[cs]e/i.test(name));
    return `${name}\n\n${file ? read(file.name) : JSON.parse(read("package.json")).license ?? ""}`;
  }).join("\n\n");
}

/** Runs `deno` in the checkout, and gives its output. If it fails, so does the build. */
async function deno(...args: string[]): Promise<string> {
  const command = new Deno.Command(Deno.execPath(), { args, cwd: ROOT, stderr: "inherit" });
  const { success, stdout } = await command.output();
  if (!success) Deno.exit(1);
  return new TextDecoder().decode(stdout);
}

if (import.meta.main) await buildProgram(resolve(Deno.args[0]));
