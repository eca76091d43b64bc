import { type Agent, AgentError, DEFAULT_LIMITS } from "../../../agents/agent.ts";
import { playGame } from "../../../agents/play_game.ts";
import { checkedChoice } from "../../../agents/turn.ts";
import { PIECE_KINDS } from "../../../engine/piece.ts";
import type { Rules } from "../../../engine/rules/rules.ts";
import { frozen, valueOf } from "../calls.ts";
import type { Batching, LoadedAgent } from "../remote.ts";
import { type Opening, openingsOf, POSITIONS, type TestBoard } from "./positions.ts";

/** What a check works with. */
export interface CheckContext {
  readonly agent: Agent & Pick<LoadedAgent, "isTimed" | "batching">;
  readonly rules: Rules;
  /** Another copy of the agent, which has played nothing yet. */
  fresh(): Promise<CheckContext["agent"]>;
  /** Waits long enough for a program to say something unasked. */
  pause(): Promise<void>;
}

/** One thing that an agent must get right. It throws an `AgentError` that says what is wrong. */
export interface Check {
  readonly name: string;
  /** Whether one rule set is enough. */
  readonly once?: boolean;
  /** Whether there is anything to check. Default true. */
  applies?(context: CheckContext): boolean;
  run(context: CheckContext): Promise<void>;
}

const PIECES_A_GAME = 14;
const GAMES_AT_ONCE = 6;
const NO_RESULT = { lines: 0, score: 0, reason: "capped" } as const;
const [, ROUGH] = POSITIONS;

/** The checks, the most basic first. */
export const CHECKS: readonly Check[] = [
  ...POSITIONS.map(positionCheck),
  { name: "answers only when asked", once: true, run: keepsQuiet },
  { name: "leaves the turn unchanged", once: true, run: leavesTurnAlone },
  { name: "rates every placement", applies: ({ agent }) => "rate" in agent, run: rates },
  { name: "explains its choice", applies: ({ agent }) => "explain" in agent, run: explains },
  { name: "plays one game after another", run: playsGames },
  {
    name: "makes the same moves in the same game",
    once: true,
    applies: ({ agent }) => !agent.isTimed,
    run: repeatsItself,
  },
  {
    name: "makes the same moves among other games",
    applies: ({ agent }) => (agent.batching?.most() ?? 1) > 1,
    run: ignoresOtherGames,
  },
];

function positionCheck(position: TestBoard): Check {
  return {
    name: `plays on ${position.name}`,
    applies: ({ rules }) => openingsOf(position, rules).length > 0,
    run: ({ agent, rules }) =>
      eachOpening(agent, openingsOf(position, rules), async ({ turn }) => {
        checkedChoice(turn, await agent.choose(turn));
      }),
  };
}

/** Opens each game for `body`, and adds the position to any fault. */
async function eachOpening(
  agent: Agent,
  openings: readonly Opening[],
  body: (opening: Opening) => Promise<unknown>,
): Promise<void> {
  for (const opening of openings) {
    try {
      await agent.start?.(opening.start);
      await body(opening);
      await agent.end?.(NO_RESULT);
    } catch (error) {
      if (!(error instanceof AgentError)) throw error;
      const { piece, board } = opening.turn;
      throw new AgentError([`${error.message} (piece ${piece})`, ...board].join("\n"));
    }
  }
}

async function keepsQuiet({ agent, rules, pause }: CheckContext): Promise<void> {
  for (const { start, turn } of openingsOf(ROUGH, rules).slice(0, 2)) {
    await agent.start?.(start);
    await agent.choose(turn);
    await pause();
    await agent.choose(turn);
    await agent.end?.(NO_RESULT);
    await pause();
  }
}

function leavesTurnAlone({ agent, rules }: CheckContext): Promise<void> {
  return eachOpening(agent, openingsOf(ROUGH, rules), async ({ turn }) => {
    await agent.choose(turn);
    try {
      await agent.choose(frozen(structuredClone(turn)));
    } catch (error) {
      const { message } = error as Error;
      throw new AgentError(`on a read-only turn it ${message}; copy a list before changing it`);
    }
  });
}

function rates({ agent, rules }: CheckContext): Promise<void> {
  return eachOpening(agent, openingsOf(ROUGH, rules), async ({ turn }) => await agent.rate?.(turn));
}

function explains({ agent, rules }: CheckContext): Promise<void> {
  return eachOpening(agent, openingsOf(ROUGH, rules), async ({ turn }) => {
    await agent.explain?.(turn, await agent.choose(turn));
  });
}

async function playsGames({ agent, rules }: CheckContext): Promise<void> {
  for (const game of [1, 2]) await movesOf(agent, rules, game);
}

async function repeatsItself({ agent, rules, fresh }: CheckContext): Promise<void> {
  const [first, second] = [await movesOf(agent, rules, 0), await movesOf(await fresh(), rules, 0)];
  const move = first.findIndex((index, move) => index !== second[move]);
  if (move < 0) return;
  throw new AgentError(
    `at move ${move + 1} it chose placement ${first[move]}, and a fresh copy ${second[move]}, ` +
      "so its results cannot be reproduced; at each start, reset its state and seed its " +
      "random numbers from the game's index",
  );
}

/** An agent that takes batches has promised that a choice depends on its own game alone. */
async function ignoresOtherGames({ agent, rules }: CheckContext): Promise<void> {
  const games = Array.from(
    { length: Math.min(GAMES_AT_ONCE, agent.batching!.most()) },
    (_, i) => i,
  );
  const alone: number[][] = [];
  for (const game of games) alone.push(await movesOf(agent, rules, game));
  const ask = together(agent.batching!);
  // In reverse, so that each game also follows other games than it did before.
  const played = games.toReversed().map(async (game) => {
    const moves = await movesOf(agent.batching!.forGame(ask), rules, game);
    const move = alone[game].findIndex((index, move) => index !== moves[move]);
    if (move < 0) return;
    throw new AgentError(
      `at move ${move + 1} of game ${game} it chose placement ${alone[game][move]} alone, and ` +
        `${moves[move]} among other games, so it is not stateless; let it keep nothing from ` +
        "turn to turn, or else let it play one game at a time",
    );
  });
  await Promise.allSettled(played);
  await Promise.all(played);
}

/** Sends the requests of one moment in one call. A `Batcher` would hide a fault by asking again. */
function together(batching: Batching): (request: unknown) => Promise<unknown> {
  let requests: unknown[] = [];
  let replies: ReturnType<Batching["send"]>;
  return async (request) => {
    const index = requests.push(request) - 1;
    if (index === 0) {
      replies = new Promise((resolve) => setTimeout(resolve)).then(() => {
        const sent = requests;
        requests = [];
        return batching.send(sent);
      });
    }
    return valueOf((await replies)[index]);
  };
}

/** Plays a short game, and gives the index of each choice. */
async function movesOf(agent: Agent, rules: Rules, game: number): Promise<number[]> {
  const moves: number[] = [];
  const recorded: Agent = {
    name: agent.name,
    start: (start) => agent.start?.(start),
    end: (result) => agent.end?.(result),
    async choose(turn) {
      const choice = await agent.choose(turn);
      moves.push(turn.placements.indexOf(choice));
      return choice;
    },
  };
  const pieces = Array.from({ length: PIECES_A_GAME }, (_, i) => PIECE_KINDS[(i * 3 + game) % 7]);
  const outcome = await playGame(recorded, { rules, game, pieces }, DEFAULT_LIMITS);
  if (outcome.end === "failed") {
    throw new AgentError(`${outcome.error} (game ${game}, move ${outcome.pieces + 1})`);
  }
  return moves;
}
