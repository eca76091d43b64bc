import { systemClock, systemDay } from "../../render/clock.ts";
import { openTerminal } from "../../render/terminal/terminal.ts";
import { printError } from "../cli/output.ts";
import { lazyBoardFormats } from "../formats/boards/lazy.ts";
import { randomSeed } from "../random_seed.ts";
import { runScreens } from "../ui/loop.ts";
import type { Host } from "../ui/host.ts";
import type { Context, Screen } from "../ui/screen.ts";
import { LocalAgents } from "./agents.ts";
import { terminalFriends } from "./friends.ts";

/** What a command prepares before it takes over the terminal. */
export interface TerminalSetup extends Pick<Host, "store" | "settings" | "rules" | "friends"> {
  /** Every game's seed. Default: a new one each time. */
  readonly seed?: number;
  readonly agents?: LocalAgents;
}

/** Runs screens in the terminal, from `first` or the menu. Resolves to the exit code. */
export async function runInTerminal(
  { seed, agents = new LocalAgents(), ...terminal }: TerminalSetup,
  first?: (context: Context) => Screen,
): Promise<number> {
  const frontend = openTerminal();
  const host: Host = {
    friends: terminalFriends(),
    ...terminal,
    frontend,
    agents,
    boards: lazyBoardFormats,
    clock: systemClock,
    today: systemDay,
    newSeed: () => seed ?? randomSeed(),
    readReplay: async (path) => (await import("../store/replay_file.ts")).readReplayFile(path),
    puzzles: async () => (await import("../formats/pack/load_pack.ts")).loadPack(),
  };
  const reports = await runScreens(host, first).finally(() => frontend.close());
  agents.flushLog();
  for (const report of reports) printError(`stackwell: ${report}`);
  return frontend.exitCode;
}
