import { type Agent, AgentError, type Limits, type Turn } from "../../../agents/agent.ts";
import { frameTurn, gameStart } from "../../../agents/turn.ts";
import { fullRows, withCells } from "../../../engine/board.ts";
import { sameCells } from "../../../engine/piece.ts";
import { boardAfter, type Placement } from "../../../engine/placement.ts";
import { type Position, positionOfGame } from "../../../engine/position.ts";
import { type Replay, setupOfReplay } from "../../../engine/replay/replay.ts";
import { sum } from "../../../engine/sum.ts";
import { accuracyOf, AFTERMATH, blameOf, costsOf, type Gaps, gapsOf, isMistake } from "./grades.ts";
import { type PlayedMove, playedMoves } from "./played_moves.ts";
import { healthOf, stackOf } from "./stack.ts";

/** A move of a game beside the coach's. */
export interface ReviewedMove {
  /** Its place among the game's moves, from 0. */
  readonly index: number;
  /** The frame in which its piece appeared. */
  readonly frame: number;
  readonly position: Position;
  readonly played: Placement;
  /** The move that was played, if none is better. */
  readonly advised: Placement;
  /** From 0 for the best move; 1 is as bad as a careless one. */
  readonly cost: number;
}

/** What the coach makes of a game. */
export interface Review {
  readonly moves: readonly ReviewedMove[];
  /** From 0 to 1. */
  readonly accuracy: number;
  /** How the game stood before each move and after the last, from 0 to 1. */
  readonly health: readonly number[];
  /** The mistakes and blunders. Those that started most of the trouble come first. */
  readonly mistakes: readonly ReviewedMove[];
}

type RatedMove = Omit<ReviewedMove, "index" | "cost"> & Gaps;

/**
 * Has an agent rate every move of a game, as if it were playing under these limits.
 * @param goOn Told of the share that is done, before each move; answers whether to carry on.
 */
export async function review(
  replay: Replay,
  agent: Agent,
  limits: Limits,
  goOn: (done: number) => boolean = () => true,
): Promise<Review> {
  await agent.start?.(gameStart(setupOfReplay(replay), limits));
  const rated: RatedMove[] = [];
  for (const move of playedMoves(replay)) {
    if (!goOn(move.before.frame / replay.result.frames)) break;
    // A move that was taken back gives way to the one that replaced it.
    rated.splice(move.before.placed, Infinity, await rate(move, agent, limits.tapGap));
  }
  return graded(rated.slice(0, replay.result.placed));
}

function graded(rated: readonly RatedMove[]): Review {
  const costs = costsOf(rated);
  const moves = rated.map((move, index) => ({ ...move, index, cost: costs[index] }));
  const last = moves.slice(-1).map(({ position, played }) => boardAfter(position.board, played));
  const health = [...moves.map(({ position }) => position.board), ...last].map(healthOf);
  const blame = moves.map(({ index, cost, position, advised }) => {
    const instead = healthOf(boardAfter(position.board, advised));
    return blameOf(cost, health.slice(index, index + 1 + AFTERMATH), instead);
  });
  const mistakes = moves.filter(isMistake).sort((a, b) => blame[b.index] - blame[a.index]);
  return { moves, accuracy: accuracyOf(costs), health, mistakes };
}

async function rate(move: PlayedMove, agent: Agent, tapGap: number): Promise<RatedMove> {
  const { before } = move;
  const reached = frameTurn(before, tapGap);
  const played = placementOf(move, reached);
  const facts = { frame: before.frame, position: positionOfGame(before), played };
  if (reached === undefined) return { ...facts, advised: played, loss: 0, spread: 0 };
  // The move may have taken quicker fingers than are assumed, or keys that agents do not use.
  const placements = [...new Set([...reached.placements, played])];
  const ratings = [...await ratingsOf(agent, { ...reached, placements })];
  const [index, best] = [placements.indexOf(played), Math.max(...ratings)];
  const advised = placements[ratings.indexOf(best)];
  const holesAfter = (move: Placement): number =>
    sum(stackOf(boardAfter(before.board, move)).holes);
  // A search only glances at a move that looks poor. Where no hole bears it out, it must look again.
  if (ratings[index] < best && holesAfter(played) <= holesAfter(advised)) {
    const [alone] = await ratingsOf(agent, { ...reached, placements: [played] });
    ratings[index] = Math.min(Math.max(alone, ratings[index]), best);
  }
  const gaps = gapsOf(ratings, index);
  return { ...facts, advised: gaps.loss > 0 ? advised : played, ...gaps };
}

async function ratingsOf(agent: Agent, turn: Turn): Promise<readonly number[]> {
  const ratings = await agent.rate?.(turn);
  if (ratings === undefined) throw new AgentError(`${agent.name} cannot rate moves`);
  return ratings;
}

/** The move as one of the turn's placements, or else as a new one like them. */
function placementOf({ before, lock, usedHold }: PlayedMove, turn: Turn | undefined): Placement {
  const { cells, spin } = lock;
  const listed = turn?.placements.find((other) =>
    sameCells(other.cells, cells) && !!other.useHold === usedHold && (other.spin ?? spin) === spin
  );
  const cleared = fullRows(withCells(before.board, cells)).length;
  return listed ?? { cells, cleared, spin, useHold: usedHold };
}
