import type { Board } from "../../engine/board.ts";
import { PIECE_KINDS, type PieceKind } from "../../engine/piece.ts";
import { type Placement, samePlacement } from "../../engine/placement.ts";
import type { Drop } from "../../engine/research/drops.ts";
import type { TurnGame } from "../../engine/turn_game.ts";
import type { BuiltInAgent, Reason, Turn } from "../agent.ts";
import { Afterstate, countBits } from "../features/afterstate.ts";
import { type Feature, type Features, UserFeatures } from "../features/user_features.ts";
import { inChunks, type PlayChunk, playDrops } from "../bulk.ts";
import { pieceRaters } from "../turn.ts";
import { type Dropper, PlainDropper } from "./dropper.ts";
import { Evaluator, type Weights } from "./evaluator.ts";
import { type Candidate, indexOfBest, Lookahead } from "./lookahead.ts";
import { MAX_LOOKAHEAD } from "./name.ts";

export type { Weights };

/** Undefined where WebAssembly or its SIMD is missing or forbidden. */
const kernel = await import("./kernel/simd_dropper.ts").catch(() => undefined);

/** Where pieces enter under frame rules: the four middle columns of the top two rows. */
const ENTRANCE = { columns: 0b0001111000, rows: 2 };
const TALLEST_PIECE = 4;

/** How a linear agent thinks. */
export interface LinearOptions<Own extends string = never> {
  /** Whether to use the SIMD kernel where it can run. The moves are the same. Default true. */
  readonly simd?: boolean;
  /** How many pieces to look ahead of the one to place. Default 0. */
  readonly lookahead?: number;
  /** How many of the best-rated moves to follow at each step of that. Default: a few. */
  readonly breadth?: number;
  /** Features of your own, which the weights may then name. */
  readonly features?: Features<Own>;
}

/** An agent that answers at once. */
export interface LinearAgent extends BuiltInAgent {
  choose(turn: Turn): Placement;
  rate(turn: Turn): number[];
  explain(turn: Turn, placement: Placement): Reason[];
  playBulk(game: TurnGame, pieces: number, maxLines: number): void;
}

/** An agent that plays the placement with the highest sum of weight × feature; the first on a tie. */
export function linearAgent<Own extends string = never>(
  name: string,
  weights: Weights<NoInfer<Own>>,
  options: LinearOptions<Own> = {},
): LinearAgent {
  const users = options.features && new UserFeatures(options.features);
  const { choose, rate, explain, playChunk } = linearPlayer(new Evaluator(weights, users), options);
  return { name, choose, rate, explain, playBulk: inChunks(playChunk) };
}

/**
 * An agent that searches ahead with your own rating of an afterstate; higher is better.
 * By default it looks one piece ahead, and follows every move.
 */
export function lookaheadAgent(
  name: string,
  rating: Feature,
  { lookahead = 1, breadth = Infinity }: Pick<LinearOptions, "lookahead" | "breadth"> = {},
): LinearAgent {
  return linearAgent(name, { rating: 1 }, { features: { rating }, lookahead, breadth });
}

/** How a linear agent decides, turn by turn or through many pieces at once. */
export interface LinearPlayer extends Pick<LinearAgent, "choose" | "rate" | "explain"> {
  readonly playChunk: PlayChunk;
  /** One move of such a chunk, given the numbers of the piece and of those on show after it. */
  chooseDrop(before: Afterstate, piece: number, next: ArrayLike<number>): Drop | undefined;
}

/** The player that goes by an evaluator's ratings. */
export function linearPlayer(
  evaluator: Evaluator,
  { simd = true, lookahead = 0, breadth }: Omit<LinearOptions, "features">,
): LinearPlayer {
  if (!Number.isInteger(lookahead) || lookahead < 0 || lookahead > MAX_LOOKAHEAD) {
    throw new RangeError(
      `lookahead must be a whole number from 0 to ${MAX_LOOKAHEAD}, not ${lookahead}`,
    );
  }
  if (breadth !== undefined && !(breadth >= 1)) {
    throw new RangeError(`breadth must be at least 1, not ${breadth}`);
  }
  const dropper: Dropper = (simd && kernel?.simdDropper(evaluator)) || new PlainDropper(evaluator);
  const search = new Lookahead(evaluator, dropper, lookahead, breadth);
  const before = new Afterstate();
  /** Making afterstates would take longer than rating them, so these are used again and again. */
  const afters: Afterstate[] = [];
  const movesOf = (turn: Turn): Candidate[] => {
    before.load(turn.stack);
    const next = [...turn.next].map((kind) => PIECE_KINDS.indexOf(kind as PieceKind));
    // The first hold of a game brings in the next piece.
    const nextIfHeld = turn.hold === null ? next.slice(1) : next;
    return turn.placements.map((placement, index) => {
      const after = (afters[index] ??= new Afterstate()).place(before, placement);
      const penalty = turn.falling === undefined ? 0 : evaluator.loss * squaresInTheWay(after);
      return { after, next: placement.useHold ? nextIfHeld : next, penalty };
    });
  };
  const ratingsOf = (turn: Turn): number[] =>
    lookahead === 0 && isOutOfTheWay(turn) && dropper.rateAll?.(turn.stack, turn.placements) ||
    search.rate(movesOf(turn));
  const choose = (turn: Turn): Placement => turn.placements[indexOfBest(ratingsOf(turn))];
  if (lookahead === 0 && dropper.ratePieces !== undefined) {
    pieceRaters.set(
      choose,
      (board, pieces) =>
        roomOver(board) >= TALLEST_PIECE ? dropper.ratePieces!(board, pieces) : undefined,
    );
  }
  return {
    choose,
    rate: (turn) => ratingsOf(turn).map((rating) => rating / evaluator.scale),
    explain(turn, placement) {
      const [move] = movesOf({ ...turn, placements: [placement] });
      const reasons = reasonsFor(move, evaluator);
      const index = turn.placements.findIndex((other) => samePlacement(other, placement));
      if (lookahead === 0 || index < 0) return reasons;
      const alone = evaluator.rate(move.after) - move.penalty;
      const gain = ratingsOf(turn)[index] - alone;
      return [...reasons, {
        name: "lookahead",
        value: lookahead,
        contribution: gain / evaluator.scale,
      }];
    },
    chooseDrop: (before, piece, next) =>
      lookahead === 0 && dropper instanceof PlainDropper
        ? dropper.choose(before, piece)
        : search.choose(before, piece, next),
    playChunk: lookahead === 0
      ? playAtOnce(dropper)
      : playWithSearch(search, lookahead === 1 && breadth === undefined ? dropper : undefined),
  };
}

function playAtOnce(dropper: Dropper): PlayChunk {
  return (game, moves, lines) => dropper.play(game.board, game.upcoming(moves), lines);
}

/** @param pairs A dropper whose `playPairs` makes this search's moves, where the next piece is known. */
function playWithSearch(search: Lookahead, pairs: Dropper | undefined): PlayChunk {
  return (game, moves, lines) => {
    const { previews } = game.rules;
    const pieces = game.upcoming(moves + previews);
    const quickly = pieces.length > moves
      ? pairs?.playPairs?.(game.board, pieces.subarray(0, moves + 1), lines)
      : undefined;
    return quickly ?? playDrops(
      game.board,
      Math.min(moves, pieces.length),
      lines,
      (stack, move) =>
        search.choose(stack, pieces[move], pieces.subarray(move + 1, move + 1 + previews)),
    );
  };
}

/** The empty rows between the stack and the entrance. */
function roomOver({ height, rows }: Board): number {
  return height - rows.length - ENTRANCE.rows;
}

/** Whether no placement of the turn leaves a square that could end the game. */
function isOutOfTheWay({ stack, placements, falling }: Turn): boolean {
  const free = roomOver(stack);
  if (falling === undefined || free >= TALLEST_PIECE) return true;
  return free >= 0 && placements.every(({ cells }) => cells[0][1] >= ENTRANCE.rows);
}

/** The squares that could end a game under frame rules: in the entrance, or above the well. */
function squaresInTheWay({ rows, top, height }: Afterstate): number {
  let count = 0;
  for (let row = Math.max(height - ENTRANCE.rows, 0); row < top; row++) {
    count += countBits(row < height ? rows[row] & ENTRANCE.columns : rows[row]);
  }
  return count;
}

function reasonsFor({ after, penalty }: Candidate, evaluator: Evaluator): Reason[] {
  const reasons = evaluator.explain(after);
  if (penalty === 0) return reasons;
  return [...reasons, {
    name: "blocksSpawn",
    value: penalty / evaluator.loss,
    contribution: -penalty / evaluator.scale,
  }];
}
