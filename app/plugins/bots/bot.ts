import { AgentError, type GameStart, type Turn } from "../../../agents/agent.ts";
import { checkScope } from "../../../agents/family.ts";
import type { Placement } from "../../../engine/placement.ts";
import { agentName } from "../calls.ts";
import { Child, type Dialogue } from "../child/child.ts";
import { HAS_GROUPS, shellLaunch } from "../child/process_group.ts";
import type { LoadedAgent } from "../remote.ts";
import { BOT_SCOPE, type ProgramSpec } from "../spec.ts";
import { type ChildOptions, START_UP_MS, Supervisor } from "../child/supervisor.ts";
import { BotView } from "./bot_view.ts";
import { isExtension, readMessage, rulesMessage } from "./messages.ts";
import { ruleOn } from "./referee.ts";

/** A bot may have no move yet when it is first asked. It is then given this long, and asked again. */
const SECOND_CHANCE_MS = 500;
/** How long a bot's log may lag behind its answer, since they come through different pipes. */
const LOG_LAG_MS = 50;
const WAKE_MS = 200;

/** What a bot is allowed. */
export interface BotOptions extends ChildOptions, Pick<Dialogue, "repeat"> {
  readonly thinkMs: number;
}

/** An agent that is a program speaking the Tetris Bot Protocol. It is started to learn its name. */
export async function botAgent(spec: ProgramSpec, options: BotOptions): Promise<LoadedAgent> {
  const bot = new Bot(spec, options);
  const name = await bot.introduce();
  return {
    name,
    isTimed: true,
    start: (game) => {
      checkScope(BOT_SCOPE, game.rules, `${name} cannot play`);
      return bot.start(game);
    },
    choose: (turn) => bot.choose(turn),
    end: () => bot.end(),
    cpuMs: () => bot.supervisor.cpuMs(),
    close: () => bot.supervisor.close(),
  };
}

/** Runs a bot only on its own turns: the protocol has no clock, and bots think for ever. */
class Bot {
  readonly supervisor: Supervisor;
  #game: GameStart | undefined;
  #view: BotView | undefined;
  /** The `rules` message that the process has accepted. */
  #accepted: string | undefined;
  /** Why the first process gave no name. That is the first game's fault. */
  #silentStart: AgentError | undefined;

  constructor(private readonly spec: ProgramSpec, private readonly options: BotOptions) {
    const launch = { ...shellLaunch(spec), stopsWithUs: true };
    const farewell = JSON.stringify({ type: "quit" });
    const output = {
      onLog: options.onStderr,
      isLog: isExtension,
      farewell,
      repeat: options.repeat,
    };
    this.supervisor = new Supervisor(() => new Child(launch, output));
  }

  async introduce(): Promise<string> {
    try {
      return agentName(await this.supervisor.run((child) => this.#greet(child)), this.spec.text);
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      this.#silentStart = error;
      return agentName(undefined, this.spec.text);
    }
  }

  async start(game: GameStart): Promise<void> {
    await this.end();
    this.#game = game;
  }

  choose(turn: Turn): Promise<Placement> {
    const [game, fault] = [this.#game, this.#silentStart];
    this.#silentStart = undefined;
    if (fault !== undefined) return Promise.reject(fault);
    if (game === undefined) return Promise.reject(new AgentError("was given no start of a game"));
    return this.supervisor.run(async (child, isNew) => {
      if (isNew) await this.#greet(child);
      return await this.#awake(child, () => this.#move(child, turn, game));
    });
  }

  end(): Promise<void> {
    return this.supervisor.endGame((child) => {
      send(child, this.#view?.stop() ?? []);
      this.#view = undefined;
    });
  }

  #greet(child: Child): Promise<unknown> {
    this.#view = this.#accepted = undefined;
    return this.#awake(child, async () => {
      const line = await child.listen(this.options.moveTimeoutMs + START_UP_MS);
      return readMessage(line, "info").name;
    });
  }

  async #move(child: Child, turn: Turn, game: GameStart): Promise<Placement> {
    const rules = JSON.stringify(rulesMessage(game.rules));
    if (rules !== this.#accepted) {
      readMessage(await child.ask(rules, this.options.moveTimeoutMs + START_UP_MS), "ready");
      this.#accepted = rules;
    }
    const view = this.#view ??= new BotView(game.rules);
    send(child, view.update(turn));
    let moves = await this.#suggestions(child, this.options.thinkMs);
    if (moves.length === 0) moves = await this.#suggestions(child, SECOND_CHANCE_MS);
    // A bot that cannot be suspended must not think on.
    if (!HAS_GROUPS) send(child, view.stop());
    const verdict = ruleOn(moves, turn, game);
    view.play(verdict);
    return verdict.placement;
  }

  async #suggestions(child: Child, thinkMs: number): Promise<unknown[]> {
    await child.wait(thinkMs);
    const line = await child.ask(JSON.stringify({ type: "suggest" }), this.options.moveTimeoutMs);
    return readMessage(line, "suggestion").moves;
  }

  /** Lets the bot run while some work is done, and adds the end of its log to any fault. */
  async #awake<T>(child: Child, work: () => Promise<T>): Promise<T> {
    child.resume();
    // Ctrl-Z suspends the bot with us, but `fg` does not reach it.
    const waking = setInterval(() => child.resume(), WAKE_MS);
    try {
      return await work();
    } catch (error) {
      await child.wait(LOG_LAG_MS);
      const words = child.lastWords;
      if (!(error instanceof AgentError) || error.message.includes(words)) throw error;
      throw new AgentError(`${error.message}; its last words: ${words}`);
    } finally {
      clearInterval(waking);
      child.suspend();
    }
  }
}

function send(child: Child, messages: readonly object[]): void {
  for (const message of messages) child.tell(JSON.stringify(message));
}
