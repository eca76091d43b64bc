import process from "node:process";
import type { Agent } from "../../../agents/agent.ts";
import type { LoadedAgent } from "../../plugins/load.ts";

/** The thread's CPU clock ticks every 10 ms, so a move quicker than this is timed by the wall. */
const QUICK_MS = 1;

/** An agent for one duel, and the CPU time that it has used in it. */
export interface TimedAgent {
  readonly agent: Agent;
  cpuMs(): Promise<number>;
}

/** Times an agent's moves, and tells `onWait` how long each kept the duel waiting. */
export async function timed(
  player: LoadedAgent,
  onWait: (ms: number) => void,
): Promise<TimedAgent> {
  const before = await player.cpuMs?.();
  const clock = player.waitedMs ?? (() => performance.now());
  let inThread = 0;
  const agent: Agent = {
    name: player.name,
    start: (game) => player.start?.(game),
    end: (result) => player.end?.(result),
    rate: player.rate?.bind(player),
    async choose(turn) {
      const [cpu, started] = [before === undefined ? threadMs() : 0, clock()];
      try {
        // While an answer is awaited, other games may use this thread.
        const answer = player.choose(turn);
        return answer instanceof Promise ? await answer : answer;
      } finally {
        const waited = clock() - started;
        if (before === undefined) inThread += waited < QUICK_MS ? waited : threadMs() - cpu;
        onWait(waited);
      }
    },
  };
  return {
    agent,
    cpuMs: async () => before === undefined ? inThread : await player.cpuMs!() - before,
  };
}

function threadMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}
