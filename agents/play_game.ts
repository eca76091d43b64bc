import type { Buttons } from "../engine/buttons.ts";
import type { End } from "../engine/end.ts";
import { InputError } from "../engine/errors.ts";
import type { GameEvent, GameView } from "../engine/game.ts";
import { Match } from "../engine/match.ts";
import { ENDLESS } from "../engine/modes/registry.ts";
import { isDuel } from "../engine/modes/versus.ts";
import type { Placement } from "../engine/placement.ts";
import { checkSetup } from "../engine/rules/options.ts";
import { hasAttack, hasFrames } from "../engine/rules/rules.ts";
import type { Setup } from "../engine/setup.ts";
import { TurnGame } from "../engine/turn_game.ts";
import {
  type Agent,
  type BatchAgent,
  type BuiltInAgent,
  DEFAULT_LIMITS,
  type GameStart,
  type Limits,
} from "./agent.ts";
import { oneByOne } from "./batch_agent.ts";
import { checkLimits, refuseMisplacedLimits } from "./limits.ts";
import { type Hand, misdrops } from "./misdrop.ts";
import { Pilot } from "./pilot.ts";
import { checkedChoice, type Decision, failureOf, gameStart, pieceRaters, turnOf } from "./turn.ts";

/** Pieces between two looks at `shouldStop`: a millisecond of the fastest agent's play. */
const BULK_PIECES = 4096;

/** How a game went. Plain data. */
export interface Outcome {
  /** Ended by the rules or the goal, by `maxLines`, by the agent's fault, or by `shouldStop`. */
  readonly end: "over" | "capped" | "failed" | "stopped";
  readonly lines: number;
  /** Under rules without frames, the lines. */
  readonly score: number;
  readonly level: number;
  /** Pieces placed. An agent that failed did so on move `pieces` + 1. */
  readonly pieces: number;
  /** How many singles, doubles, triples and tetrises there were. */
  readonly clears: readonly number[];
  /** Under rules that have garbage: the rows made, before cancelling. */
  readonly attack?: number;
  /** In a mode other than endless: whether its goal was reached, and the frames on its clock. */
  readonly goal?: boolean;
  readonly frames?: number;
  /** The cause, if the agent failed. */
  readonly error?: string;
}

/** Ways to follow a game while it is played. */
export interface Hooks {
  /** Asked many times a second, with the game's figures so far. */
  shouldStop?(progress: { readonly lines: number; readonly placed: number }): boolean;
  /** Under frame rules: told of each frame's buttons and events. */
  onFrame?(buttons: Buttons, events: readonly GameEvent[]): void;
}

/** Plays one whole headless game under any rules. The same arguments give the same outcome. */
export async function playGame(
  agent: Agent | BatchAgent,
  setup: Setup,
  limits: Limits = DEFAULT_LIMITS,
  hooks: Hooks = {},
): Promise<Outcome> {
  checkSetup(setup);
  if (isDuel(setup.mode)) throw new InputError("a duel takes two agents: use playDuel");
  refuseMisplacedLimits(limits, setup);
  return await playPlannedGame(oneByOne(agent), setup, limits, hooks);
}

/** As `playGame`, for a run whose setup and limits were checked when it was planned. */
export async function playPlannedGame(
  agent: Agent,
  setup: Setup,
  limits: Limits,
  hooks: Hooks,
): Promise<Outcome> {
  const { rules } = setup;
  // Both drivers play the same game. Only the slower one goes through every frame.
  return hasFrames(rules) && hooks.onFrame !== undefined
    ? await playFrames(agent, new Match({ ...setup, rules }), limits, hooks)
    : await playTurns(agent, new TurnGame(setup, checkLimits(limits)), hooks);
}

/** Lets the agent's pilot take over a match and play it to its end. */
export function playFrames(
  agent: Agent,
  match: Match,
  limits: Limits,
  { shouldStop, onFrame }: Hooks = {},
): Promise<Outcome> {
  const { game } = match;
  const pilot = Pilot.takeOver(match, agent, limits);
  return outcomeOf(agent, match.setup, game, async () => {
    let askedAt = -1;
    while (match.end === undefined) {
      if (game.placed !== askedAt && shouldStop?.(game)) return "stopped";
      askedAt = game.placed;
      if (match.step()) onFrame?.(match.buttons, match.events);
      else await pilot.thinking;
    }
    return match.end;
  });
}

/** Lets the agent play a game by placements to its end. */
export function playTurns(
  agent: BuiltInAgent,
  game: TurnGame,
  { shouldStop }: Hooks = {},
): Promise<Outcome> {
  const limits = checkLimits(game.limits);
  return outcomeOf(agent, game.setup, game, async () => {
    const start = gameStart(game.setup, limits);
    await agent.start?.(start);
    const frames = hasFrames(game.rules);
    const handOf = frames && limits.misdrop > 0 ? handsByPiece(start, game.setup) : undefined;
    // A misdrop is drawn from the whole list of placements.
    const rater = frames && handOf === undefined ? pieceRaters.get(agent.choose) : undefined;
    while (game.end === undefined) {
      if (shouldStop?.(game)) return "stopped";
      const best = rater && game.best(rater);
      if (best !== undefined) {
        game.place(best);
        continue;
      }
      const played = frames || agent.playBulk === undefined
        ? playTurn(agent, game, handOf?.(game.pieceNumber))
        : agent.playBulk(game, BULK_PIECES, limits.maxLines ?? Infinity);
      if (played instanceof Promise) await played;
    }
    return game.end;
  });
}

/** A game's misdrops, by the number of the piece. Numbers never go down. */
function handsByPiece({ seed, limits }: GameStart, setup: Setup): (piece: number) => Hand {
  const nextHand = misdrops(seed, limits.misdrop, setup.seed);
  let [hand, handed] = [nextHand(), 1];
  return (piece) => {
    for (; handed < piece; handed++) hand = nextHand();
    return hand;
  };
}

/** Asks the agent for a placement and plays it. An agent that answers at once is not awaited. */
export function playTurn(agent: Agent, game: TurnGame, hand?: Hand): Decision | Promise<Decision> {
  const turn = turnOf(game);
  const play = (placement: Placement): Decision => {
    const chosen = checkedChoice(turn, placement);
    game.place(hand?.(chosen, turn.placements) ?? chosen);
    return { turn, placement };
  };
  const answer = agent.choose(turn);
  return answer instanceof Promise ? answer.then(play) : play(answer);
}

/** Runs `play`, and tells the agent how its game ended, once. */
async function outcomeOf(
  agent: Agent,
  { rules, mode = ENDLESS }: Setup,
  game: GameView | TurnGame,
  play: () => Promise<End | "stopped">,
): Promise<Outcome> {
  let end: Outcome["end"] = "failed";
  let error: string | undefined;
  const fail = (cause: unknown): void => {
    error ??= failureOf(cause);
    end = "failed";
  };
  try {
    end = await play();
  } catch (cause) {
    fail(cause);
  }
  const { lines, score, level, placed, clears } = game;
  try {
    await agent.end?.({ lines, score, reason: end === "stopped" ? "capped" : end });
  } catch (cause) {
    fail(cause);
  }
  return {
    end,
    lines,
    score,
    level,
    pieces: placed,
    clears,
    ...error !== undefined && { error },
    ...hasAttack(rules) && { attack: game.attack },
    ...mode.name !== ENDLESS.name && { goal: game.goal, frames: game.clock },
  };
}
