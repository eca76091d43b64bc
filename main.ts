import { exitCodeFor, runCommandLine } from "./app/cli/run.ts";

// Exits outright: a worker in a busy loop or a pending read would keep the process alive.
Deno.exit(await runCommandLine(Deno.args).catch(exitCodeFor));
