import type { Agent, GameStart, Turn } from "../../../agents/agent.ts";
import { answeredPlacement, faultOf, type Reply, valueOf } from "../calls.ts";
import { Child } from "../child/child.ts";
import { shellLaunch } from "../child/process_group.ts";
import { type ChildOptions, START_UP_MS, Supervisor } from "../child/supervisor.ts";
import type { Batching, LoadedAgent } from "../remote.ts";
import type { ProgramSpec } from "../spec.ts";
import { ArrayMessages } from "./arrays.ts";
import {
  type AskedTurn,
  batchSizeIn,
  endLine,
  moveLine,
  movesLine,
  readAnswer,
  readAnswers,
  startLine,
} from "./protocol.ts";

/** An agent that is a program speaking JSON lines. It is started when it is first needed. */
export function programAgent(spec: ProgramSpec, options: ChildOptions): LoadedAgent {
  const program = new Program(spec, options);
  return {
    ...program.forGame(async (question) => valueOf((await program.send([question]))[0])),
    batching: program,
    cpuMs: () => program.supervisor.cpuMs(),
    close: () => program.supervisor.close(),
  };
}

class Program implements Batching<AskedTurn> {
  readonly supervisor: Supervisor;
  /** The games whose start the running process has been told. */
  #told = new WeakSet<GameStart>();
  /** The turns that it takes in one message, once it has said so. */
  #batchSize: number | undefined;
  /** Its messages, once it has asked for arrays. */
  #arrays: ArrayMessages | undefined;

  constructor(private readonly spec: ProgramSpec, private readonly options: ChildOptions) {
    // Python could take the compiled files that it leaves in an entry for those of a resubmission.
    const env = spec.entry === undefined ? undefined : { PYTHONDONTWRITEBYTECODE: "1" };
    const launch = { ...shellLaunch(spec), env };
    this.supervisor = new Supervisor(() => new Child(launch, { onLog: options.onStderr }));
  }

  most(): number {
    return this.#batchSize ?? 1;
  }

  forGame(ask: (question: AskedTurn) => Promise<unknown>): Agent {
    let game: GameStart | undefined;
    let last: Turn | undefined;
    let move = 0;
    return {
      name: this.spec.text,
      start: (start) => void ([game, last, move] = [{ ...start }, undefined, 0]),
      choose(turn) {
        const lastCleared = turn.lines - (last?.lines ?? 0);
        last = turn;
        return ask({ game, move: move++, lastCleared, turn }) as ReturnType<Agent["choose"]>;
      },
      end: async (result) => {
        const ended = game;
        if (ended === undefined || !this.#told.has(ended)) return;
        const line = endLine(result, this.#batchSize === undefined ? undefined : ended.game);
        await this.supervisor.endGame((child) => this.#told.has(ended) && child.tell(line));
      },
    };
  }

  /** A program may exit after each game. It is then started again for the next. */
  async send(questions: readonly AskedTurn[]): Promise<Reply[]> {
    let reused: Child | undefined;
    const attempt = (): Promise<Reply[]> =>
      this.supervisor.run((child, isNew) => {
        reused = isNew ? undefined : child;
        return this.#ask(child, isNew, questions);
      });
    try {
      return await attempt();
    } catch (error) {
      if (!reused?.exitedCleanly || questions[0].move > 0) throw error;
      return await attempt();
    }
  }

  async #ask(child: Child, isNew: boolean, questions: readonly AskedTurn[]): Promise<Reply[]> {
    if (isNew) this.#told = new WeakSet();
    for (const { game } of questions) {
      if (game === undefined || this.#told.has(game)) continue;
      child.tell(startLine(game));
      this.#told.add(game);
    }
    const timeoutMs = this.options.moveTimeoutMs + (isNew ? START_UP_MS : 0);
    const hint = isNew ? "; does it flush its output after each answer?" : "";
    if (this.#batchSize === undefined) {
      const [{ turn }] = questions;
      const line = await child.ask(moveLine(turn), timeoutMs, hint);
      this.#arrays = ArrayMessages.askedFor(line);
      const value = this.#arrays ?? readAnswer(line, turn);
      this.#batchSize = batchSizeIn(line) ?? (this.#arrays && 1);
      if (this.#arrays === undefined) return [{ value }];
    }
    const arrays = this.#arrays;
    const asked = arrays?.lineFor(questions) ?? movesLine(questions);
    const line = await child.ask(asked, timeoutMs, hint);
    return readAnswers(line, questions.length).map((answer, at) => {
      const question = questions[at];
      try {
        const value = arrays?.placementOf(at, question, answer);
        return { value: value ?? answeredPlacement(question.turn, answer) };
      } catch (error) {
        return faultOf(error);
      }
    });
  }
}
