import { InputError, quote } from "../engine/errors.ts";
import { type GameView, NO_WAIT } from "../engine/game.ts";
import type { GameState } from "../engine/lock.ts";
import type { Mode } from "../engine/modes/mode.ts";
import { amountOf, ENDLESS, modeRulesOf } from "../engine/modes/registry.ts";
import { formatBoard, parsePieces } from "../engine/notation.ts";
import type { Piece } from "../engine/piece.ts";
import type { Placement } from "../engine/placement.ts";
import {
  gameAtSpawn,
  placementsOf,
  type Position,
  positionOfGame,
  startingPosition,
} from "../engine/position.ts";
import { Random } from "../engine/random.ts";
import type { PieceRater } from "../engine/reach/best.ts";
import { hasAttack, hasFrames, hasHold, type Rules } from "../engine/rules/rules.ts";
import type { Setup } from "../engine/setup.ts";
import { placementsSeen } from "../engine/steered_game.ts";
import type { TurnGame } from "../engine/turn_game.ts";
import { type Agent, AgentError, type GameStart, type Limits, type Turn } from "./agent.ts";

/** Keeps an agent's random numbers apart from the pieces'. */
const AGENT_STREAM = 1;

/** What an agent is told before the game that `setup` describes. */
export function gameStart(setup: Setup, limits: Limits): GameStart {
  const { rules, mode, seed = 0, game = 0, seat = 0 } = setup;
  const keys = seat === 0 ? [seed, game, AGENT_STREAM] : [seed, game, AGENT_STREAM, seat];
  const start = { game, seed: new Random(...keys).uint32(), rules, limits };
  if (mode === undefined || mode.name === ENDLESS.name) return start;
  return { ...start, mode: modeRulesOf(mode).amount ? { ...mode, amount: amountOf(mode) } : mode };
}

/** As `gameStart`, for an agent that advises or grades a person. */
export function coachingStart(setup: Setup, limits: Limits): GameStart {
  return { ...gameStart(setup, limits), coaching: true };
}

/**
 * For a `choose` that plays the first placement with the highest rating of its squares: a rater that
 * gives the same ratings. It goes by the function, so an agent that wraps `choose` is still asked.
 */
export const pieceRaters = new WeakMap<Agent["choose"], PieceRater>();

/** A decision and the agent's answer to it. */
export interface Decision {
  readonly turn: Turn;
  readonly placement: Placement;
}

/**
 * The decision in a game under frame rules, or undefined if no piece falls or it has no placement.
 * @param previews How many of the next pieces the agent may see.
 */
export function frameTurn(
  game: GameView,
  tapGap: number,
  previews: number = game.next.length,
  opponent?: GameState,
): Turn | undefined {
  if (game.phase.kind !== "falling") return undefined;
  const placements = placementsSeen(game, tapGap, previews);
  if (placements.length === 0) return undefined;
  return turnAt(
    positionOfGame(game, game.next.slice(0, previews)),
    placements,
    game.phase.piece,
    opponent,
  );
}

/** The decision in a game that is played by placements and has not ended. */
export function turnOf(game: TurnGame, opponent?: TurnGame): Turn {
  return turnAt(game.position, game.placements(), game.falling, opponent?.position);
}

/** The decision in a position, or undefined if its piece has no placement. */
export function turnAtPosition(
  position: Position,
  tapGap: number,
  opponent?: GameState,
): Turn | undefined {
  const { rules } = position;
  if (hasFrames(rules)) return frameTurn(gameAtSpawn(position, rules), tapGap, undefined, opponent);
  const placements = placementsOf(position);
  return placements.length === 0 ? undefined : turnAt(position, placements);
}

function turnAt(
  position: Position,
  placements: readonly Placement[],
  falling?: Piece,
  opponent?: GameState,
): Turn {
  const { rules, board, queue, level, lines, score, hold, combo, backToBack } = position;
  let next = "";
  for (let i = 1; i < queue.length; i++) next += queue[i];
  // Built up field by field, because spreading is slow.
  const turn: { -readonly [Key in keyof Turn]?: Turn[Key] } = {
    board: formatBoard(board),
    stack: board,
    piece: queue[0],
    next,
    level,
    lines,
    score,
  };
  if (falling !== undefined) [turn.falling, turn.timing] = [falling, position.timing];
  if (hasHold(rules)) turn.hold = hold;
  if (hasAttack(rules)) {
    [turn.combo, turn.backToBack, turn.attack] = [combo, backToBack, position.attack];
  }
  if (opponent !== undefined) {
    turn.pending = position.pending;
    turn.opponent = { board: formatBoard(opponent.board), pending: opponent.pending };
  }
  turn.placements = placements;
  return turn as Turn;
}

/** The position of a turn, to search ahead from with `advance`. Its attack counts from 0. */
export function positionOf(turn: Turn, rules: Rules, mode?: Mode): Position {
  const { stack: board, hold, combo, backToBack, lines, level, score, pending = 0 } = turn;
  const pieces = parsePieces(turn.piece + turn.next);
  const setup = { rules, mode, board, pieces, hold, combo, backToBack, lines, level, score };
  return { ...startingPosition(setup), pending, timing: NO_WAIT };
}

/** The agent's answer, if it is one of the turn's placements. Otherwise the agent has failed. */
export function checkedChoice(turn: Turn, answer: Placement): Placement {
  if (turn.placements.includes(answer)) return answer;
  throw new AgentError(`answered ${quote(answer)}, which is not one of turn.placements`);
}

/**
 * The cause of an agent's failure, from what it threw. An `InputError` is thrown on: an agent that
 * cannot play these rules at all is the user's mistake, not a lost game.
 */
export function failureOf(thrown: unknown): string {
  if (thrown instanceof InputError) throw thrown;
  return thrown instanceof Error ? thrown.message : String(thrown);
}
