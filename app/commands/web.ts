import { isAbsolute } from "node:path";
import { printable } from "../../engine/errors.ts";
import { onInterrupt } from "../cli/interrupt.ts";
import { defineCommand, type Values } from "../cli/command.ts";
import { MODE_OPTION, RULE_OPTIONS, SEED_OPTION } from "../cli/game_options.ts";
import { integer, text, toggle, valued } from "../cli/options.ts";
import { ExitCode, print, printError, warn } from "../cli/output.ts";
import { notWith, onlyAll } from "../cli/where.ts";
import { loadPack } from "../formats/pack/load_pack.ts";
import { LocalStore } from "../store/local_store.ts";
import { SCREEN_OPTIONS } from "../terminal/options.ts";
import { applyFlags } from "../terminal/setup.ts";
import { DEFAULT_SETTINGS, type Settings } from "../player/settings.ts";
import { loadBundle } from "../web/bundle.ts";
import { siteFiles, writeSite } from "../web/export.ts";
import { openBrowser } from "../web/open_browser.ts";
import type { PageSetup } from "../web/protocol.ts";
import { serveWeb } from "../web/server.ts";
import { StoreThreads } from "../web/store_threads.ts";
import { programFile, SCRIPTS } from "../program_files.ts";

/** The same each time, since a browser keeps unsaved games under the page's address. */
const USUAL_PORT = 4710;

const { keys, layout, noGhost, palette } = SCREEN_OPTIONS;

const OPTIONS = {
  ...onlyAll({
    port: integer("--port <n>", `the port; 0 takes any free one (default: ${USUAL_PORT})`, {
      min: 0,
      max: 65535,
    }),
    noOpen: toggle("--no-open", "only print the address"),
  }, notWith(["--export"], "the server")),
  export: text("--export <dir>", "write the page as static files for any web site, and stop"),
  puzzles: valued("--puzzles [file]", "begin with puzzles: the lessons, or a pack", (path) => path),
  ...RULE_OPTIONS,
  mode: MODE_OPTION,
  seed: SEED_OPTION,
  ...{ keys, layout, noGhost, palette },
};

export default defineCommand({
  options: OPTIONS,
  examples: ["web", "web --port 8080 --no-open", "web --rules modern", "web --export site"],
  async run(options) {
    if (options.export !== undefined) return await exportTo(options.export, options);
    const store = new LocalStore();
    const service = Object.assign(store, {
      opening: async () => opening(await store.settings(), options),
      puzzles: () => loadPack(options.puzzles || undefined, warn),
    });
    // Each page load reads both again. Reading them now reports any mistake in the terminal.
    await service.opening();
    if (options.puzzles) await service.puzzles();

    const threads = new StoreThreads(programFile(SCRIPTS.storeWorker));
    const server = serveWeb(options.port ?? USUAL_PORT, await loadBundle(), service, threads);
    using interrupt = onInterrupt();
    const address = `http://${server.addr.hostname}:${server.addr.port}/`;
    print(`Stackwell is at ${address} (Ctrl-C stops it)`);
    if (!options.noOpen) void openOrSay(address);
    await new Promise((resolve) => interrupt.signal.addEventListener("abort", resolve));
    return ExitCode.interrupted;
  },
});

/** The page starts from the default settings, so nothing of this user's is published with it. */
async function exportTo(folder: string, options: Values<typeof OPTIONS>): Promise<void> {
  const setup = await opening(DEFAULT_SETTINGS, options);
  const pack = await loadPack(options.puzzles || undefined, warn);
  const rules = isAbsolute(setup.settings.rules) ? "own" : setup.settings.rules;
  const settings = { ...setup.settings, rules };
  writeSite(folder, siteFiles(await loadBundle(), { ...setup, settings }, pack));
  print(`The page is in ${printable(folder)}. Put that folder on any web site.`);
}

async function opening(stored: Settings, options: Values<typeof OPTIONS>): Promise<PageSetup> {
  const terminalLooks = { colors: undefined, ascii: false, bell: false };
  const { settings, rules, seed } = await applyFlags(stored, { ...terminalLooks, ...options }, {
    options: OPTIONS,
  });
  return { settings, rules, seed, puzzles: options.puzzles !== undefined };
}

async function openOrSay(address: string): Promise<void> {
  if (!await openBrowser(address)) {
    printError("No browser could be started; open that address yourself.");
  }
}
