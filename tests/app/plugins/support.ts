import { dirname, join } from "node:path";
import { DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { playGame } from "../../../agents/play_game.ts";
import { turnOf } from "../../../agents/turn.ts";
import { loadAgent, type LoadedAgent, type LoadOptions } from "../../../app/plugins/load.ts";
import { TurnGame } from "../../../engine/turn_game.ts";
import { research } from "../../../engine/rules/builtin.ts";
import { inScratch } from "../../support/stackwell.ts";

export const SMALL = { ...research, height: 6 };

/** An O on an empty board: nine placements. */
export const sampleTurn = () => turnOf(new TurnGame({ rules: SMALL, pieces: ["O"] }))!;

/** A shell program that runs `onMove` for each move, with the game's index in `$game`. */
export function shellAgent(onMove: string, onEnd = ":"): string {
  return `exec:while read -r line; do case $line in
    *'"start"'*) game=\${line#*game\\":}; game=\${game%%,*};;
    *'"move"'*) ${onMove};;
    *'"end"'*) ${onEnd};;
  esac; done`;
}

export const ANSWER = `echo '{"placement":0}'`;

export function play(agent: LoadedAgent, game = 0) {
  return playGame(agent, { rules: SMALL, game }, { ...DEFAULT_LIMITS, maxLines: 5 });
}

/** Runs `body` with an agent and the lines that it has logged, and closes the agent. */
export async function withAgent<T>(
  spec: string,
  body: (agent: LoadedAgent, log: string[]) => Promise<T>,
  options: LoadOptions = {},
): Promise<T> {
  const log: string[] = [];
  const onStderr = (line: string) => log.push(line);
  const agent = await loadAgent(spec, { moveTimeoutMs: 60_000, onStderr, ...options });
  try {
    return await body(agent, log);
  } finally {
    await agent.close();
  }
}

export function writeFiles(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    Deno.mkdirSync(dirname(join(folder, name)), { recursive: true });
    Deno.writeTextFileSync(join(folder, name), text);
  }
}

/** Runs `body` in a scratch folder that holds these files. */
export function withFiles<T>(files: Record<string, string>, body: (folder: string) => Promise<T>) {
  return inScratch((folder) => {
    writeFiles(folder, files);
    return body(folder);
  });
}

/** Waits until `ps` gives this process such a state: T if it is suspended, nothing if it is gone. */
export async function untilState(pid: number | string, state: RegExp): Promise<void> {
  const look = new Deno.Command("ps", { args: ["-o", "stat=", "-p", String(pid).trim()] });
  for (let tries = 0; !state.test(new TextDecoder().decode((await look.output()).stdout).trim());) {
    if (++tries > 1500) throw new Error(`process ${pid} never came to the state ${state}`);
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** Waits until no live process has this id. */
export const untilGone = (pid: number | string) => untilState(pid, /^Z|^$/);
