import { type Agent, AgentError, DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { checkedChoice, coachingStart, frameTurn } from "../../../agents/turn.ts";
import { InputError } from "../../../engine/errors.ts";
import type { Reachable } from "../../../engine/game.ts";
import { Match } from "../../../engine/match.ts";
import { replayOf } from "../../../engine/replay/replay.ts";
import type { FrameRules } from "../../../engine/rules/rules.ts";
import { untimed } from "../../../engine/rules/untimed.ts";
import { MAX_SEED, type Setup } from "../../../engine/setup.ts";
import { parseName } from "../../player/scores/player_name.ts";
import type { Store } from "../../player/store.ts";
import { messageOf } from "../../player/errors.ts";
import { History } from "../../player/untimed/history.ts";
import { movesTo } from "../../player/untimed/moves.ts";
import { bare, type TextCommand } from "./command.ts";
import { converse, say, type TextConsole } from "./converse.ts";
import { describePieces, describeScore } from "./describe.ts";
import {
  look,
  MOVE_COMMANDS,
  openHistory,
  spellMoves,
  type TypedSession,
} from "./move_commands.ts";

/** What a typed game is played with. */
export interface TypedGameOptions {
  readonly setup: Pick<Setup<FrameRules>, "rules" | "mode" | "seed" | "game" | "level">;
  readonly store: Store;
  /** The name on the score. Default: the last one given. */
  readonly name?: string;
  /** Loads the agent that gives hints. It is called at the first one. */
  coach(): Promise<Agent>;
}

/** Plays by typed commands until `quit` or the end of input, and saves each game. */
export async function playText(console: TextConsole, options: TypedGameOptions): Promise<void> {
  const session = new TypedGame(options);
  say(console, [
    `Stackwell, ${options.setup.rules.name} rules, a piece a turn. Type "help" for the commands.`,
    ...look(session.history.game),
  ]);
  try {
    await converse(console, COMMANDS, session);
  } finally {
    say(console, [describeScore(session.history.game), ...await session.save()]);
  }
}

const COMMANDS: readonly TextCommand<TypedGame>[] = [
  ...MOVE_COMMANDS,
  { name: "hint", help: "Ask the agent for its moves.", read: bare((session) => session.hint()) },
  {
    name: "name",
    argument: "NAME",
    help: "Put a name on this game's score.",
    read: (argument) => {
      const name = parseName(argument);
      return (session) => session.rename(name);
    },
  },
  {
    name: "new",
    aliases: ["restart"],
    help: "Save this game and begin another.",
    read: bare(async (session) => [...await session.save(), ...session.beginNext()]),
  },
];

class TypedGame implements TypedSession {
  history: History;
  #name: string | undefined;
  #agent: Agent | undefined;
  /** Set once the game has been saved as it stands, or that has been tried. */
  #saved: { id?: number } | undefined;
  /** The entry of this game among the aided ones, which each ending after an undo shares. */
  #aidedId: number | undefined;

  constructor(private readonly options: TypedGameOptions) {
    this.#name = options.name;
    this.history = new History(
      new Match({ ...options.setup, rules: untimed(options.setup.rules) }),
    );
  }

  stopped(): string | undefined {
    if (this.history.game.phase.kind !== "over") return undefined;
    return 'The game is over. Type "new", "undo" or "quit".';
  }

  async afterTurn(): Promise<string[]> {
    const { game } = this.history;
    if (game.phase.kind !== "over") return describePieces(game);
    return [
      `Game over. ${describeScore(game)}`,
      ...await this.save(),
      'Type "new", "undo" or "quit".',
    ];
  }

  afterUndo(undone: "moves" | "turn"): void {
    this.history.match.aided ||= undone === "turn";
    this.#saved = undefined;
  }

  beginNext(): string[] {
    const { setup } = this.history.match;
    const game = ((setup.game ?? 0) + 1) % (MAX_SEED + 1);
    this.history = new History(new Match({ ...setup, game }));
    this.#saved = this.#aidedId = undefined;
    return ["A new game.", ...look(this.history.game)];
  }

  async hint(): Promise<string[]> {
    const { match } = openHistory(this);
    const turn = frameTurn(match.game, DEFAULT_LIMITS.tapGap);
    if (turn === undefined) return ["Nothing can be done with this piece but to drop it."];
    try {
      const agent = this.#agent ??= await this.#startAgent();
      const choice = checkedChoice(turn, await agent.choose(turn));
      match.aided = true;
      return [`Try: ${spellMoves(movesTo(choice as Reachable))}`];
    } catch (error) {
      this.#agent = undefined;
      throw error instanceof AgentError ? new InputError(`No hint: ${error.message}`) : error;
    }
  }

  async rename(name: string): Promise<string[]> {
    this.#name = name;
    const id = this.#saved?.id;
    const renamed = id === undefined ? Promise.resolve() : this.options.store.nameScore(id, name);
    return await renamed.then(() => [`You play as ${name}.`], warningOf);
  }

  /** Saves the game unless that is done already, or no piece has been placed. */
  async save(): Promise<string[]> {
    const { game, match } = this.history;
    if (this.#saved !== undefined || game.placed === 0) return [];
    this.#saved = {};
    // Continuing it from the menu would mean a game in real time in which nothing falls.
    const played = { replay: replayOf(match), name: this.#name, abandoned: true };
    return await this.options.store.saveGame({ ...played, continues: this.#aidedId }).then(
      ({ id, warning }) => {
        this.#saved = { id };
        if (played.replay.aided) this.#aidedId = id;
        return ["The score is saved.", ...warning ? [`Warning: ${warning}.`] : []];
      },
      warningOf,
    );
  }

  async #startAgent(): Promise<Agent> {
    const agent = await this.options.coach();
    await agent.start?.(coachingStart(this.options.setup, DEFAULT_LIMITS));
    return agent;
  }
}

function warningOf(error: unknown): string[] {
  const message = messageOf(error);
  return message === "" ? [] : [`Warning: ${message}.`];
}
