#!/usr/bin/env node
// The installed `stackwell` command. Node runs it, and starts CommonJS sooner than a module.
const { spawn } = require("node:child_process");
const { existsSync, readFileSync } = require("node:fs");
const { join, sep } = require("node:path");
const process = require("node:process");

const ROOT = join(__dirname, "..", "..");
const BUNDLE = join(ROOT, "dist", "program");
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];
/** A Windows console sends these to the child too, and passing one on would kill it outright. */
const CONSOLE_SIGNALS = ["SIGINT", "SIGBREAK", "SIGHUP"];

/**
 * Deno's arguments for a command, which gets the permissions of the task of its name. `deno task`
 * itself would move to the package's folder, and cost a shell's start.
 * @param {string[]} args
 * @returns {string[]}
 */
function denoArguments(args) {
  // An install from git with npm's scripts turned off has only the sources.
  const folder = existsSync(BUNDLE) ? BUNDLE : ROOT;
  const config = join(folder, "deno.json");
  const { tasks } = JSON.parse(readFileSync(config, "utf8"));
  const lines = Object.values(tasks);
  const task = lines.find((line) => line.split(/ main\.[jt]s /)[1] === (args[0] ?? ""));
  const words = (task ?? tasks.start).split(" ");
  const flags = words.filter((word) => word.startsWith("--"))
    .map((flag) => flag.replace(/^--lock=/, (name) => name + folder + sep));
  const script = join(folder, words.find((word) => word.startsWith("main.")));
  return ["run", ...flags, `--config=${config}`, script, ...args];
}

/**
 * Runs a command, and then ends as it did.
 * @param {string[]} args
 * @returns {void}
 */
function launch(args) {
  const child = spawn(findDeno(), denoArguments(args), {
    stdio: "inherit",
    // An INIT_CWD left by some outer npm script is not where this command was typed.
    env: { ...process.env, INIT_CWD: process.cwd(), DENO_NO_UPDATE_CHECK: "1" },
  });
  child.on("error", (error) => {
    console.error(
      `stackwell: cannot start Deno (${error.code}); reinstall with npm's optional dependencies, or put deno on PATH`,
    );
    process.exit(1);
  });
  if (child.pid !== undefined) follow(child);
}

/**
 * Makes this process and the child one to the outside: signals go in, and its ending comes out.
 * @param {import("node:child_process").ChildProcess} child
 * @returns {void}
 */
function follow(child) {
  const isWindows = process.platform === "win32";
  const guard = isWindows ? undefined : startGuard(child.pid);
  for (const signal of isWindows ? CONSOLE_SIGNALS : SIGNALS) {
    process.on(signal, () => isWindows || child.kill(signal));
  }
  child.on("exit", (code, signal) => {
    guard?.kill("SIGKILL");
    if (signal === null) process.exit(code);
    process.removeAllListeners(signal);
    process.exitCode = 1;
    process.kill(process.pid, signal);
  });
}

/**
 * SIGKILL cannot be passed on. It closes this shell's input, though, which then stops the child.
 * @param {number} pid
 * @returns {import("node:child_process").ChildProcess}
 */
function startGuard(pid) {
  const options = { detached: true, stdio: ["pipe", "ignore", "ignore"] };
  return spawn("/bin/sh", ["-c", `read -r line; kill ${pid}`], options).on("error", () => {});
}

/**
 * The Deno that npm installed beside us, even with install scripts off; else the one on PATH.
 * @returns {string}
 */
function findDeno() {
  try {
    return require("deno/install_api.cjs").runInstall();
  } catch {
    return "deno";
  }
}

launch(process.argv.slice(2));
