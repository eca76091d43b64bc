import type { GameStart, Turn } from "../../../agents/agent.ts";
import type { Placement } from "../../../engine/placement.ts";
import { Child } from "../child/child.ts";
import { shellLaunch } from "../child/process_group.ts";
import { endLine, moveLine, readAnswer, startLine } from "./protocol.ts";
import type { LoadedAgent } from "../remote.ts";
import type { ProgramSpec } from "../spec.ts";
import { type ChildOptions, START_UP_MS, Supervisor } from "../child/supervisor.ts";

/** An agent that is a program speaking JSON lines. It is started when it is first needed. */
export function programAgent(spec: ProgramSpec, options: ChildOptions): LoadedAgent {
  // Python could take the compiled files that it leaves in an entry for those of a resubmission.
  const env = spec.entry === undefined ? undefined : { PYTHONDONTWRITEBYTECODE: "1" };
  const launch = { ...shellLaunch(spec), env };
  const supervisor = new Supervisor(() => new Child(launch, { onLog: options.onStderr }));
  let game: GameStart | undefined;
  let isFirstMove = true;

  const move = async (child: Child, isNew: boolean, turn: Turn): Promise<Placement> => {
    if (game !== undefined && (isNew || isFirstMove)) child.tell(startLine(game));
    isFirstMove = false;
    const timeoutMs = options.moveTimeoutMs + (isNew ? START_UP_MS : 0);
    const hint = isNew ? "; does it flush its output after each answer?" : "";
    return readAnswer(await child.ask(moveLine(turn), timeoutMs, hint), turn);
  };

  /** A program may exit after each game. It is then started again for the next. */
  const firstMove = async (turn: Turn): Promise<Placement> => {
    let reused: Child | undefined;
    try {
      return await supervisor.run((child, isNew) => {
        if (!isNew) reused = child;
        return move(child, isNew, turn);
      });
    } catch (error) {
      if (!reused?.exitedCleanly) throw error;
      return await laterMove(turn);
    }
  };
  const laterMove = (turn: Turn): Promise<Placement> =>
    supervisor.run((child, isNew) => move(child, isNew, turn));

  return {
    name: spec.text,
    start: (start) => void ([game, isFirstMove] = [start, true]),
    choose: (turn) => isFirstMove ? firstMove(turn) : laterMove(turn),
    end: async (result) => {
      if (!isFirstMove) await supervisor.endGame((child) => child.tell(endLine(result)));
    },
    cpuMs: () => supervisor.cpuMs(),
    close: () => supervisor.close(),
  };
}
