import { fileURLToPath } from "node:url";
import config from "../../deno.json" with { type: "json" };

/** The checkout's folder, with a separator at its end. */
export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** Arguments for `deno` that run a command with just the permissions that its task grants. */
export function denoArguments(args: readonly string[]): string[] {
  const tasks: Record<string, string> = config.tasks;
  const task = Object.hasOwn(tasks, args[0]) ? tasks[args[0]] : tasks.start;
  const flags = task.split(" ").filter((word) => word.startsWith("--"))
    .map((flag) => flag.replace(/^--lock=/, (name) => name + ROOT));
  return ["run", "--no-prompt", ...flags, `--config=${ROOT}deno.json`, `${ROOT}main.ts`, ...args];
}

interface RunOptions {
  stdin?: string | Uint8Array;
  /** The folder in which the user typed the command. */
  cwd?: string;
  env?: Record<string, string>;
}

/** Starts the program with all three streams piped. */
export function startStackwell(args: readonly string[], { cwd = ROOT, env }: RunOptions = {}) {
  return new Deno.Command(Deno.execPath(), {
    args: denoArguments(args),
    cwd,
    env: { INIT_CWD: cwd, ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
}

/** Runs the program to its end. */
export async function stackwell(args: readonly string[], options: RunOptions = {}) {
  const child = startStackwell(args, options);
  const input = new Blob([(options.stdin ?? "") as BlobPart]).stream();
  // The program may exit without reading all of its input.
  const [output] = await Promise.all([child.output(), input.pipeTo(child.stdin).catch(() => {})]);
  const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);
  return { code: output.code, stdout: decode(output.stdout), stderr: decode(output.stderr) };
}

/** Runs `body` with a new folder, and removes the folder afterwards. */
export async function inScratch<T>(body: (folder: string) => T | Promise<T>): Promise<T> {
  const folder = await Deno.makeTempDir({ prefix: "stackwell-" });
  try {
    return await body(folder);
  } finally {
    await Deno.remove(folder, { recursive: true });
  }
}

/** Resolves once another process has written something to a file. */
export async function untilWritten(path: string): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!(await Deno.stat(path).catch(() => undefined))?.size) {
    if (Date.now() > deadline) throw new Error(`time ran out while waiting for ${path}`);
    await new Promise((resolve) => setTimeout(resolve, 1));
  }
}
