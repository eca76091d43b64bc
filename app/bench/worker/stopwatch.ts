import process from "node:process";
import type { Agent } from "../../../agents/agent.ts";
import { pieceRaters } from "../../../agents/turn.ts";
import type { Board } from "../../../engine/board.ts";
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
  onWait: (ms: number, moves: number) => void,
): Promise<TimedAgent> {
  const before = await player.cpuMs?.();
  const clock = player.waitedMs ?? (() => performance.now());
  let inThread = 0;
  // Reading the CPU clock takes longer than a quick move, so a recent reading is used again.
  let [cpu, readAt] = [0, -Infinity];
  const begin = (): number => {
    const now = clock();
    if (before === undefined && now - readAt >= QUICK_MS) [cpu, readAt] = [threadMs(), now];
    return now;
  };
  const finish = (started: number, moves: number): void => {
    const waited = clock() - started;
    if (before === undefined) inThread += waited < QUICK_MS ? waited : threadMs() - cpu;
    onWait(waited, moves);
  };
  const agent: Agent = {
    name: player.name,
    start: (game) => player.start?.(game),
    end: (result) => player.end?.(result),
    rate: player.rate?.bind(player),
    async choose(turn) {
      const started = begin();
      try {
        // While an answer is awaited, other games may use this thread.
        const answer = player.choose(turn);
        return answer instanceof Promise ? await answer : answer;
      } finally {
        finish(started, 1);
      }
    },
  };
  const rater = pieceRaters.get(player.choose);
  if (rater !== undefined) {
    let lastBoard: Board | undefined;
    pieceRaters.set(agent.choose, (board, pieces) => {
      const started = begin();
      const ratings = rater(board, pieces);
      // With hold, one move rates two pieces on the same board.
      finish(started, board === lastBoard ? 0 : 1);
      lastBoard = board;
      return ratings;
    });
  }
  return {
    agent,
    cpuMs: async () => before === undefined ? inThread : await player.cpuMs!() - before,
  };
}

function threadMs(): number {
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}
