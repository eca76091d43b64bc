// npm runs this before it packs, and when it installs from git. It may have only Node to work with.
import { execSync, spawnSync } from "node:child_process";
import { lstatSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath } from "node:url";

const ROOT = realpathSync(fileURLToPath(new URL("../../", import.meta.url)));
const { name, optionalDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const DENO_VERSION = optionalDependencies.deno;

/**
 * Runs a command, and ends this script if it fails.
 * @param {string} command
 * @param {string} cwd
 * @returns {void}
 */
function run(command, cwd) {
  // npm hands its options down to scripts, and these two are not meant for the npm that we start.
  const env = { ...process.env, npm_config_global: "false", npm_config_dry_run: "false" };
  const { status } = spawnSync(command, { cwd, env, shell: true, stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Builds dist/ with the Deno on PATH if that is the right one, and otherwise with npm's.
 * @returns {void}
 */
function build() {
  const { stdout } = spawnSync("deno", ["--version"], { encoding: "utf8" });
  const hasDeno = stdout?.startsWith(`deno ${DENO_VERSION} `);
  const deno = hasDeno ? "deno" : `npx --yes deno@${DENO_VERSION}`;
  // Under node_modules, Deno does not look for a deno.json by itself.
  run(`${deno} task --quiet --config=deno.json build`, ROOT);
}

/**
 * To install from git, npm first runs `npm install` in a temporary clone. With --global, that puts
 * a link to the clone in the place of the package's folder, and the clone is then deleted.
 * @returns {string | undefined} That link, if this script is run by that inner `npm install`.
 */
function linkToClone() {
  const { _PACOTE_NO_PREPARE_: isInClone, npm_config_global: isGlobal } = process.env;
  if (!isInClone || isGlobal !== "true") return undefined;
  const path = join(execSync("npm root --global", { encoding: "utf8" }).trim(), name);
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink && realpathSync(path) === ROOT ? path : undefined;
}

/**
 * Puts the package's folder back, and the Deno that npm had unpacked into it.
 * @param {string} link
 * @returns {void}
 */
function restoreFolder(link) {
  unlinkSync(link);
  mkdirSync(link);
  run(`npm install --prefix . --no-save --no-audit --ignore-scripts deno@${DENO_VERSION}`, link);
}

const link = linkToClone();
// After the inner `npm install`, npm runs this script again to pack the clone.
if (link === undefined) build();
else restoreFolder(link);
