import { type Board, fullRows, withCells, withoutFullRows } from "./board.ts";
import { afterScan } from "./nes/clearing.ts";
import { levelAfter } from "./nes/scoring.ts";
import { type Cell, isAboveWell, type PieceKind } from "./piece.ts";
import type { Spin } from "./placement.ts";
import {
  cappedScore,
  type CartridgeRules,
  clearPoints,
  type Rules,
  type StandardRules,
} from "./rules/rules.ts";
import { isDifficult, levelsGained, lockPoints } from "./standard/scoring.ts";
import { attackOf, attackTableOf } from "./versus/attack.ts";
import { garbageRulesOf, mostRising } from "./versus/garbage.ts";

/** The part of a game that a lock reads and changes. */
export interface GameState {
  readonly board: Board;
  /** The pieces in a row, up to the last one, that cleared lines. */
  readonly combo: number;
  /** Whether the last clear was a tetris or a T-spin. */
  readonly backToBack: boolean;
  readonly lines: number;
  readonly level: number;
  /** False in a mode that keeps the level fixed. */
  readonly levelRises: boolean;
  /** Under rules without frames, the lines. */
  readonly score: number;
  /** The garbage rows made so far, and those of them that were left to send after cancelling. */
  readonly attack: number;
  readonly sent: number;
  /** The opponent's garbage rows that have yet to rise. */
  readonly pending: number;
}

/** What came of a lock. */
export interface Locked {
  readonly state: GameState;
  /** The board with the piece on it, before any row has gone, and the `y` of its full rows. */
  readonly filled: Board;
  readonly rows: readonly number[];
  /** Whether the piece locked wholly above the well, which ends the game and clears nothing. */
  readonly lockedOut: boolean;
  /** Whether this clear followed another tetris or T-spin clear, and earned the bonus for it. */
  readonly chained: boolean;
  /** The rows that have left `state.pending`, and must be raised before the next piece appears. */
  readonly rising: number;
}

/** The state of a game or a position, and nothing else of it. */
export function stateOf(game: GameState): GameState {
  const { board, combo, backToBack, lines, level, levelRises, score, attack, sent, pending } = game;
  return { board, combo, backToBack, lines, level, levelRises, score, attack, sent, pending };
}

/** Locks a piece: clears its rows, pays for them and attacks. Drop points are not counted. */
export function lockPiece(
  rules: Rules,
  game: GameState,
  kind: PieceKind,
  cells: readonly Cell[],
  spin: Spin,
): Locked {
  const filled = withCells(game.board, cells, kind);
  const lockedOut = rules.step === "standard" && rules.lockOut && isAboveWell(cells);
  const rows = lockedOut ? [] : fullRows(filled);
  if (rules.step === "standard" && !lockedOut) return standardLock(rules, game, filled, rows, spin);

  const state = rules.step === "standard"
    ? withProgress(game, filled, game.lines, game.level, game.score)
    : rules.step === "placement"
    ? withProgress(game, afterClear(filled, rows), game.lines + rows.length, game.level)
    : cartridgeLock(rules, game, afterScan(filled, kind, cells));
  return { state, filled, rows, lockedOut, chained: false, rising: 0 };
}

/** Most locks clear nothing, and this spares them a second look for full rows. */
function afterClear(filled: Board, full: readonly number[]): Board {
  return full.length === 0 ? filled : withoutFullRows(filled);
}

/** Without a score of their own, rules count the lines. */
function withProgress(
  { combo, backToBack, levelRises, attack, sent, pending }: GameState,
  board: Board,
  lines: number,
  level: number,
  score = lines,
): GameState {
  return { board, combo, backToBack, lines, level, levelRises, score, attack, sent, pending };
}

function cartridgeLock(
  rules: CartridgeRules,
  game: GameState,
  { board, rows }: { readonly board: Board; readonly rows: number },
): GameState {
  const level = game.levelRises ? levelAfter(game.level, game.lines, rows) : game.level;
  const score = cappedScore(rules, game.score + clearPoints(rules, rows, level));
  return withProgress(game, board, game.lines + rows, level, score);
}

function standardLock(
  rules: StandardRules,
  game: GameState,
  filled: Board,
  full: readonly number[],
  spin: Spin,
): Locked {
  const rows = full.length;
  const board = afterClear(filled, full);
  const difficult = rules.bonuses !== null && isDifficult(rows, spin);
  const chained = difficult && game.backToBack;
  const combo = rows > 0 ? game.combo + 1 : 0;
  const lock = { rows, spin, backToBack: chained, combo, perfect: board.rows.length === 0 };
  const attack = rules.bonuses === null ? 0 : attackOf(attackTableOf(rules), lock);
  const cancelled = Math.min(attack, game.pending);
  const rising = Math.min(game.pending - cancelled, mostRising(garbageRulesOf(rules), rows));
  const state = {
    board,
    combo,
    backToBack: rows > 0 ? difficult : game.backToBack,
    lines: game.lines + rows,
    level: game.level + (game.levelRises ? levelsGained(game.lines, rows) : 0),
    levelRises: game.levelRises,
    score: cappedScore(rules, game.score + lockPoints(rules, lock, game.level)),
    attack: game.attack + attack,
    sent: game.sent + attack - cancelled,
    pending: game.pending - cancelled - rising,
  };
  return { state, filled, rows: full, lockedOut: false, chained, rising };
}
