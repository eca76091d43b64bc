// Where the program finds its own files: among the sources in a checkout, or in the bundle that the
// packages carry. The bundle keeps their paths, with .js in place of .ts.

/** Whether this is the bundle. There this module is in a shared chunk, in the top folder. */
export const IS_BUNDLED = import.meta.url.endsWith(".js");

/** The scripts that start a thread or a process. Each is an entry point of the bundle. */
export const SCRIPTS = {
  main: "main.ts",
  agentWorker: "app/plugins/worker.ts",
  benchWorker: "app/bench/worker.ts",
  estimateWorker: "app/bench/estimate/worker.ts",
  storeWorker: "app/commands/web_worker.ts",
  trainWorker: "app/train/worker.ts",
  agentHost: "app/plugins/modules/host.ts",
  featuresHost: "app/plugins/modules/features/host.ts",
} as const;

/** The puzzles that come with the game. */
export const LESSONS = "app/puzzles/lessons.yaml";

/** The URL of one of the program's files, given its path in a checkout. */
export function programFile(path: string): URL {
  return IS_BUNDLED
    ? new URL(path.replace(/\.ts$/, ".js"), import.meta.url)
    : new URL(path, new URL("../", import.meta.url));
}
