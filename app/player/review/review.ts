import { type Agent, AgentError, type Limits, type Turn } from "../../../agents/agent.ts";
import { coachingStart, turnAtPosition } from "../../../agents/turn.ts";
import type { Mode } from "../../../engine/modes/mode.ts";
import { isRankedByTime } from "../../../engine/modes/registry.ts";
import { sameCells } from "../../../engine/piece.ts";
import { boardAfter, type Placement } from "../../../engine/placement.ts";
import type { Position } from "../../../engine/position.ts";
import type { Setup } from "../../../engine/setup.ts";
import { sum } from "../../../engine/sum.ts";
import type { MoveRecord, RecordedMove } from "../move_record.ts";
import { healthOf, stackOf } from "../stack.ts";
import { type Fault, featOf, gravestFault, kindestGrade } from "./faults.ts";
import {
  accuracyOf,
  AFTERMATH,
  blameOf,
  costOf,
  type Gaps,
  gapsOf,
  isGood,
  isMistake,
  usualSpreadOf,
} from "./grades.ts";
import { outcomeOf } from "./outcome.ts";

/** The moves that are asked about at once, since waking the coach's thread for each is slow. */
const BATCH = 25;

/** A placement, and all that it is judged by. */
export type Move = Pick<RecordedMove, "position" | "opponent" | "played">;

/** A move beside the coach's. */
export interface GradedMove extends Move {
  /** The move that was played, if none is better. */
  readonly advised: Placement;
  /** From 0 for the best move; 1 is as bad as a careless one. */
  readonly cost: number;
  /** The gravest. The best move has none. */
  readonly fault?: Fault;
}

/** A graded move of a game. */
export interface ReviewedMove extends GradedMove, Omit<RecordedMove, keyof Move> {
  /** Its place among the review's moves, from 0. */
  readonly index: number;
}

/** What the coach makes of a game. */
export interface Review {
  readonly record: MoveRecord;
  readonly mode: Mode | undefined;
  readonly moves: readonly ReviewedMove[];
  /** From 0 to 1. */
  readonly accuracy: number;
  /** The mistakes and blunders. Those that started most of the trouble come first. */
  readonly mistakes: readonly ReviewedMove[];
  /** Grades another placement in the position of one of the moves, on this game's scale. */
  gradeTry(move: ReviewedMove, played: Placement): Promise<ReviewedMove>;
}

/** What the coach says of one move, before the game's scale is known. */
interface Rating extends Gaps {
  readonly played: Placement;
  readonly advised: Placement;
  readonly fault?: Fault;
}

/**
 * Has an agent rate every move of a game, as if it were playing under these limits.
 * @param goOn Told of the share that is done, before every few moves; answers whether to carry on.
 */
export async function review(
  record: MoveRecord,
  agent: Agent,
  limits: Limits,
  goOn: (done: number) => boolean = () => true,
): Promise<Review> {
  const { setup, goal, moves } = record;
  await agent.start?.(coachingStart(setup, limits));
  const ratings: Rating[] = [];
  const finish = goal && isRankedByTime(setup.mode) && moves.at(-1);
  while (ratings.length < moves.length && goOn(ratings.length / moves.length)) {
    const batch = moves.slice(ratings.length, ratings.length + BATCH)
      .map((move) =>
        move === finish ? faultless(move.played) : rate(move, agent, limits, setup.mode)
      );
    ratings.push(...await Promise.all(batch));
  }
  const usual = usualSpreadOf(ratings);
  const graded = (index: number, rating: Rating): ReviewedMove => ({
    ...moves[index],
    index,
    ...gradeFor(rating, usual),
  });
  return {
    record,
    mode: setup.mode,
    ...summaryOf(ratings.map((rating, index) => graded(index, rating))),
    gradeTry: async (move, played) =>
      graded(move.index, await rate({ ...move, played }, agent, limits, setup.mode)),
  };
}

/**
 * Grades a move that is no part of a game, on the scale of its own position.
 * @param game What the agent is told that it plays. Its rules may allow more than the position's.
 */
export async function gradeMove(
  move: Move,
  agent: Agent,
  limits: Limits,
  game: Pick<Setup, "rules" | "mode"> = { rules: move.position.rules },
): Promise<GradedMove> {
  await agent.start?.(coachingStart(game, limits));
  return { ...move, ...gradeFor(await rate(move, agent, limits, game.mode), 0) };
}

function gradeFor(rating: Rating, usualSpread: number): Omit<GradedMove, "position"> {
  const { played, advised, fault } = rating;
  return {
    played,
    advised,
    fault,
    cost: costOf(rating, usualSpread, fault && kindestGrade(fault)),
  };
}

function summaryOf(
  moves: readonly ReviewedMove[],
): Pick<Review, "moves" | "accuracy" | "mistakes"> {
  const last = moves.slice(-1).map(({ position, played }) => boardAfter(position.board, played));
  const health = [...moves.map(({ position }) => position.board), ...last].map(healthOf);
  const blame = moves.map(({ index, cost, position, advised }) => {
    const instead = healthOf(boardAfter(position.board, advised));
    return blameOf(cost, health.slice(index, index + 1 + AFTERMATH), instead);
  });
  const mistakes = moves.filter(isMistake).sort((a, b) => blame[b.index] - blame[a.index]);
  return { moves, accuracy: accuracyOf(moves.map(({ cost }) => cost)), mistakes };
}

async function rate(
  move: Move,
  agent: Agent,
  { tapGap }: Limits,
  mode: Mode | undefined,
): Promise<Rating> {
  const { position, opponent } = move;
  const reached = turnAtPosition(position, tapGap, opponent);
  if (reached === undefined) return faultless(move.played);
  // The move may have taken quicker fingers than are assumed, or keys that agents do not use.
  const played = reached.placements.find((other) => isSameMove(other, move.played)) ?? move.played;
  const placements = [...new Set([...reached.placements, played])];
  const ratings = [...await ratingsOf(agent, { ...reached, placements })];
  const [index, best] = [placements.indexOf(played), Math.max(...ratings)];
  const advised = placements[ratings.indexOf(best)];
  const holesAfter = (move: Placement): number =>
    sum(stackOf(boardAfter(position.board, move)).holes);
  // The coach's search spends little time on moves that look poor. If such a move makes no extra
  // hole, it may be better than it looks, so it is rated again by itself.
  const looksPoor = !isGood({ cost: costOf(gapsOf(ratings, index), 0) });
  if (looksPoor && holesAfter(played) <= holesAfter(advised)) {
    const [alone] = await ratingsOf(agent, { ...reached, placements: [played] });
    ratings[index] = Math.min(Math.max(alone, ratings[index]), best);
  }
  const gaps = gapsOf(ratings, index);
  const fault = gaps.loss > 0 && gravestFault(position, played, advised, mode);
  if (!fault || isQuibble(position, played, advised, fault)) {
    return { ...gaps, loss: 0, played, advised: played };
  }
  return { ...gaps, played, advised, fault };
}

/**
 * Whether advice would be useless to a player: only the search prefers it, and it either puts the
 * piece in the same place, or passes up a tetris or a T-spin.
 */
function isQuibble(
  position: Position,
  played: Placement,
  advised: Placement,
  fault: Fault,
): boolean {
  return fault.kind === "planning" &&
    (sameCells(played.cells, advised.cells) || featOf(outcomeOf(position, played)) !== undefined);
}

function faultless(played: Placement): Rating {
  return { played, advised: played, loss: 0, spread: 0 };
}

async function ratingsOf(agent: Agent, turn: Turn): Promise<readonly number[]> {
  const ratings = await agent.rate?.(turn);
  if (ratings === undefined) throw new AgentError(`${agent.name} cannot rate moves`);
  return ratings;
}

/** A listed placement leaves out the fields that its rules do not have. */
function isSameMove(listed: Placement, { cells, useHold, spin }: Placement): boolean {
  return sameCells(listed.cells, cells) && !listed.useHold === !useHold &&
    (listed.spin ?? spin) === spin;
}
