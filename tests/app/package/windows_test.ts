// What can be checked of Windows on another system, by faking the platform.
import assert from "node:assert/strict";
import { COMMANDS } from "../../../app/commands/registry.ts";
import { reasonOf } from "../../../app/formats/read.ts";
import { shellLaunch } from "../../../app/plugins/child/process_group.ts";
import { needsProcesses } from "../../support/needs.ts";
import { denoArguments, ROOT } from "../../support/stackwell.ts";

const ON_WINDOWS = `import process from "node:process";
  Object.defineProperty(process, "platform", { value: "win32" });`;
const DISPLAY = `import { openLiveText } from "${
  import.meta.resolve("../../../app/cli/live_text.ts")
}";
  Deno.stderr.isTerminal = () => true;
  Deno.env.delete("TERM");
  await openLiveText();`;
const asUrl = (source: string) => `data:text/javascript,${encodeURIComponent(source)}`;
const decode = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** The launcher on a faked Windows, with a script in the place of Deno. */
function launch(args: string[], fakeDeno: string) {
  const start = `import child from "node:child_process";
    import { syncBuiltinESMExports } from "node:module";
    const { spawn } = child;
    child.spawn = (_, args, options) => {
      Object.defineProperty(process, "platform", { value: "linux" });
      const fake = spawn("/bin/sh", ["-c", ${JSON.stringify(fakeDeno)}, "deno", ...args], options);
      Object.defineProperty(process, "platform", { value: "win32" });
      setImmediate(() => console.log("the launcher has started"));
      return fake;
    };
    syncBuiltinESMExports();`;
  return new Deno.Command("node", {
    args: ["--import", asUrl(start), `${ROOT}app/package/launcher.cjs`, ...args],
    stdout: "piped",
    stdin: "piped",
  }).spawn();
}

/** The packages that each command may load, now or later. */
async function packagesByCommand(): Promise<Record<string, string[]>> {
  const args = ["info", "--json", "main.ts"];
  const { stdout } = await new Deno.Command(Deno.execPath(), { args, cwd: ROOT }).output();
  const modules: {
    specifier: string;
    dependencies?: { specifier: string; code?: { specifier: string } }[];
  }[] = JSON.parse(decode(stdout)).modules;
  const imports = new Map(modules.map((one) => [one.specifier, one.dependencies ?? []]));
  return Object.fromEntries(
    Object.keys(COMMANDS).map((name) => {
      const reached = new Set([import.meta.resolve(`../../../app/commands/${name}.ts`)]);
      for (const url of reached) {
        for (const { code } of imports.get(url) ?? []) if (code) reached.add(code.specifier);
      }
      const names = [...reached].flatMap((url) => imports.get(url) ?? []);
      return [name, names.map(({ specifier }) => specifier)];
    }),
  );
}

/** Loads a command, and then the progress display if it may come to it, with these flags. */
async function loadOnWindows(name: string, flags: string[], draws: boolean) {
  const drawing = draws ? [`--preload=${asUrl(DISPLAY)}`] : [];
  const faking = [`--preload=${asUrl(ON_WINDOWS)}`, ...drawing];
  const args = ["run", ...faking, ...flags, `${ROOT}main.ts`, name, "--help"];
  const { success, stderr } = await new Deno.Command(Deno.execPath(), { args }).output();
  return success ? "" : decode(stderr);
}

const flagsIn = (words: string[], start = "--") => words.filter((word) => word.startsWith(start));

Deno.test("on Windows every command has the permissions it needs", needsProcesses, async () => {
  const packages = await packagesByCommand();
  assert.ok(packages.bench.includes("log-update"));
  for (const [name, used] of Object.entries(packages)) {
    const draws = used.includes("log-update");
    assert.equal(await loadOnWindows(name, flagsIn(denoArguments([name])), draws), "", name);
  }
});

Deno.test("on Windows the launcher grants each task's permissions", needsProcesses, async () => {
  for (const args of [[], ["play"], ["bench"]]) {
    const child = launch(args, 'printf "%s\\n" "$@"');
    await child.stdin.close();
    const granted = flagsIn(decode((await child.output()).stdout).split("\n"), "--allow");
    assert.deepEqual(granted, flagsIn(denoArguments(args), "--allow"));
  }
});

Deno.test("the faked Windows does ask for the system's release", needsProcesses, async () => {
  const flags = ["--no-prompt", `--config=${ROOT}deno.json`, "--allow-read", "--allow-env"];
  assert.match(await loadOnWindows("rules", flags, true), /osRelease/);
});

Deno.test(
  "on Windows the launcher leaves Ctrl-C to the console",
  needsProcesses,
  async () => {
    const child = launch(["play"], "read -r line; exit 130");
    const output = child.stdout.getReader();
    await output.read();
    child.kill("SIGINT");
    await new Promise((resolve) => setTimeout(resolve, 200));
    await Promise.all([child.stdin.close(), output.cancel()]);
    const { code, signal } = await child.status;
    assert.deepEqual([code, signal], [130, null]);
  },
);

Deno.test("cmd gets a command's quotes as they were typed", () => {
  const { command, isCmdLine } = shellLaunch({ command: '"my bot" "a b"', folder: "." }, true);
  assert.deepEqual([command.join(" "), isCmdLine], ['cmd /d /s /c ""my bot" "a b""', true]);
});

Deno.test("a network share that Deno refuses is named as the cause", () => {
  const refusal = String.raw`Requires all access to "\\a\b", run again with the --allow-all flag`;
  assert.match(reasonOf(new Deno.errors.NotCapable(refusal)), /give a share a drive letter/);
});
